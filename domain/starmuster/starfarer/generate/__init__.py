"""Makes legal characters that meet a request."""
