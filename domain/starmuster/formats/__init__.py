"""Stat blocks, sheets and virtual tabletop formats: the parts that rulesets share."""
