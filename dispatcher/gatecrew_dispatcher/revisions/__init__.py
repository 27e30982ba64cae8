"""Checked commits that wait for a person."""
