"""Ranged attacks, and the wounds that any hit leaves."""
