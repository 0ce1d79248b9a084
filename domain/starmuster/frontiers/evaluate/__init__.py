"""Checks and prices a build, and derives its sheet."""
