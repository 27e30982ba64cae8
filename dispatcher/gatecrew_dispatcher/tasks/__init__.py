"""Units of work that each land as one commit."""
