"""What every route shares: problems, middleware, bodies, streams and the schema."""
