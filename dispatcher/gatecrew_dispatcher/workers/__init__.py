"""The processes that do jobs, and the routes that they call."""
