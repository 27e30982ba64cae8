"""A second role criticises each of the leader's documents before a person reads it."""
