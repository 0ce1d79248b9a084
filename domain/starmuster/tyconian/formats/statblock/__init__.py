"""Reads Tyconian stat blocks."""
