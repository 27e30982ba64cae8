"""The `gatecrew` command."""
