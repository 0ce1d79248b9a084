"""The routes that only Drifters has."""
