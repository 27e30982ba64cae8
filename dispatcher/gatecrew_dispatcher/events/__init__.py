"""The append-only log and the live stream."""
