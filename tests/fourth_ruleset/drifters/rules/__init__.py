"""Each rule as one function."""
