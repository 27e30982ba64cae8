"""The one agent loop, used by the leader and by every role."""
