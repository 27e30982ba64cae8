"""Jobs as the leader and the workers see them."""
