"""The cheapest ways to reach skill levels, for `optimize` and for constrained generation."""
