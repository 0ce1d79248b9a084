"""The JSON shapes."""
