"""Frontiers content: its kinds of entry, their checks and indexes, and the built-in data."""
