"""Finds the cheapest legal way to hold given scores and skills."""
