"""Stored characters: saving, finding, describing and deleting them."""
