"""Checks a sheet that comes with no history."""
