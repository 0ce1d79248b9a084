"""What every ruleset shares: dice, names, findings, the breakdown and content loading."""
