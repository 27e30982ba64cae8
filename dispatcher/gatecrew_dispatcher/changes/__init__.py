"""Reopening an approved document, and carrying the change through what rests on it."""
