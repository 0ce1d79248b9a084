"""Checks a build against the rules and derives its sheet."""
