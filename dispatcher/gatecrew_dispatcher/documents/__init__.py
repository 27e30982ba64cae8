"""Immutable versions of what a stage produced."""
