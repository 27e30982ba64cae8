"""The eight stages and their gates."""
