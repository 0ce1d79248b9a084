"""The catalogs and tables, and their checks."""
