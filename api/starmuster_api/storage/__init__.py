"""The database. It knows no rule of any game and nothing about who may do what.

SQLModel takes longer to import than the rest of the service, so `store`, `location` and
`migrations` do without it, and the other modules are imported when first used.
"""
