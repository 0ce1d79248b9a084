"""Makes characters: dice at their true odds, a role to steer choices, and plans for constraints."""
