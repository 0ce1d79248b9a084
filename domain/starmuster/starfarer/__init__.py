"""Starfarer: point-buy characters, after Alan D. Kohler's Starfarer Player's Guide."""
