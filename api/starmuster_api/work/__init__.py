"""Runs the rules: on the event loop while they are quick, and otherwise in a process pool."""
