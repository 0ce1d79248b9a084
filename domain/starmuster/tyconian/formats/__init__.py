"""Tyconian characters in other tools' formats."""
