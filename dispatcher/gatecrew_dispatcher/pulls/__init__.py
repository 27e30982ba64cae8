"""Delivering an iteration as a pull request, and following what becomes of it."""
