"""A team as one file, to move between installations."""
