"""What the three games' text stat blocks share, for writing them and for reading them."""
