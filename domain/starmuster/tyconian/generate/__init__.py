"""Makes characters: seeded dice, with a role or a player making the choices."""
