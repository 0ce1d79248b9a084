"""What only Frontiers does. Each module exports one `ACTION`."""
