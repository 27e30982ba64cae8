"""One thing asked for, on its own branch."""
