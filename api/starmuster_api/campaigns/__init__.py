"""Stored campaigns: who may do what, and what each change does. No game rule and no SQL."""
