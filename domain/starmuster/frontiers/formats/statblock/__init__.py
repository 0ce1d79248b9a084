"""Reads a Frontiers or Alpha Dawn stat block into a build, with its figures as claims."""
