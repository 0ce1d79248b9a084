"""Finds the cheapest way to meet a request."""
