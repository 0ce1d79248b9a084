"""Starfarer's content: its kinds of entry, their indexes, their checks and the data."""
