"""Each module here exports one `ACTION`."""
