"""The JSON shapes that Tyconian takes and gives."""
