"""Bounds that keep every life finite, whatever the dice and content. None is a game rule."""

MAX_TERMS = 50  # In one occupation; the last has no re-enlistment roll.
MAX_STEPS = 500
MAX_ENHANCEMENT_ROLLS = 60
MAX_AGE = 1000
MAX_YEARS_AT_ONCE = 100
MAX_CASCADE_DEPTH = 8
MAX_ENTRIES = {"cascades": 200, "occupations": 60, "schools": 30, "roles": 200}
