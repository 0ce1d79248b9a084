"""Tyconian: a lifepath of schools, occupations and terms, checked by replay."""
