"""The tables of the game, loaded from `data/` and from packs."""
