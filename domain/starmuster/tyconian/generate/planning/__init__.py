"""Finds a life that meets constraints before any die is rolled."""
