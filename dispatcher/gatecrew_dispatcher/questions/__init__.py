"""Cards with which an agent, or a red line, asks a person."""
