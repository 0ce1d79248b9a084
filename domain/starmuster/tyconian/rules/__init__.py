"""The rules of the game, each stated once, and the lifepath that applies them in order."""
