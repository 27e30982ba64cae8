"""Reaching the server, and what is remembered between commands."""
