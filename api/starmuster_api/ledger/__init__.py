"""Play: the events of a stored character, with who recorded each."""
