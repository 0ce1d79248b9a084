"""Finds the cheapest legal build that reaches some skill levels."""
