"""A whole campaign out as one file, and in again."""
