"""Checks and prices a build, applies its events in play and works out its sheet."""
