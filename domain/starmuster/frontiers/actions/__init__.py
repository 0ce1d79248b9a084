"""The routes that only Frontiers has, one module each."""
