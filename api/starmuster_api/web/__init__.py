"""How operations are served: routing, problems, limits, logs and the schema."""
