"""Idempotency-Key: a repeated call gets the first one's answer, and does nothing."""
