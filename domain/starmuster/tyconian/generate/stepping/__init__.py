"""A life played one choice at a time."""
