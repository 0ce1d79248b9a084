"""A campaign's members and their keys."""
