"""A character's history: listing, comparing and restoring revisions."""
