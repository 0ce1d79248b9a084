"""What only Starfarer does. Each module exports one `ACTION`."""
