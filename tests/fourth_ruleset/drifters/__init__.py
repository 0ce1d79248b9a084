"""Drifters: a small point-buy game that shows how a ruleset is added."""
