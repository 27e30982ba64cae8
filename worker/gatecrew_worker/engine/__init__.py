"""An outside coding agent in the place of the built-in one. See docs/tools.md."""
