"""Reads a pasted Starfarer stat block into a build, with its figures as claims."""
