"""Queued work, its leases and its steps."""
