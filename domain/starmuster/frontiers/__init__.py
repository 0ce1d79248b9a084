"""Frontiers: Andrew's house rules for Star Frontiers, on the Alpha Dawn base game."""
