"""Finds a legal life that holds what a request or a sheet asks for."""
