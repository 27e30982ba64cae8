"""Words for an agent that is at work."""
