"""Exact odds of a planned life. Chances are counted in whole ways, and divided once at the end."""
