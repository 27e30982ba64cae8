"""The team's roles."""
