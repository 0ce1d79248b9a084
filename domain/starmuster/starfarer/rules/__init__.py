"""Each rule of the game as one named function, and the character that the rules work on."""
