"""Campaigns, their house rules, and what every write to one goes through."""
