"""The JSON shapes that Starfarer takes and gives."""
