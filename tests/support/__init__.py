"""A real server, a scripted model over HTTP, and a person to drive them."""
