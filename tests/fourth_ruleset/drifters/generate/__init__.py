"""Makes a character from a seed."""
