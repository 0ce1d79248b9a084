"""Finds the cheapest legal way for a character to hold what is asked of it."""
