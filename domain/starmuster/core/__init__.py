"""What every ruleset shares: dice, names, findings, the ledger and content loading."""
