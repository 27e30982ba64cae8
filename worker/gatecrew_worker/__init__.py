"""Runs agents and checks in sandboxed git workspaces."""
