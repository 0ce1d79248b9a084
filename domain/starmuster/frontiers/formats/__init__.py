"""Frontiers characters in other tools' formats."""
