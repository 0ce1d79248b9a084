"""Tyconian's own routes, one module each."""
