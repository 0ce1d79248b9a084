"""Meets a request for scores, skills or a base, which the dice alone would seldom meet."""
