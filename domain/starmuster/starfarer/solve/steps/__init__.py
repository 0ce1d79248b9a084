"""The steps that `search` takes, which it lists in their order."""
