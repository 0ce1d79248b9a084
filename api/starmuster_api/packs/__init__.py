"""A campaign's homebrew packs."""
