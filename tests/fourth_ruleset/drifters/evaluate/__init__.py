"""Checks and prices a build."""
