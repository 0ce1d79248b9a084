"""Starfarer characters in other tools' formats."""
