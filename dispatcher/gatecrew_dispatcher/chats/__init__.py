"""Conversations with the leader, each private to its author."""
