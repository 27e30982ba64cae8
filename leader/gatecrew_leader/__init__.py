"""Writes stage documents, plans and reviews."""
