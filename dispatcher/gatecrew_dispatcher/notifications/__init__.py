"""What goes out to other systems: signed hooks, and word of what waits for a person."""
