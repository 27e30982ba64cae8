"""Runs of a project's checks."""
