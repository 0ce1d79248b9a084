"""The operations that only Starfarer has, one to a module."""
