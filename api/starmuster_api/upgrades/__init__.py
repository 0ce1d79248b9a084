"""Moving characters to the campaign's present content, packs and house rules."""
