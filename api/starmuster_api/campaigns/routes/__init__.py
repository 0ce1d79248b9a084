"""The stored routes, a module for each resource."""
