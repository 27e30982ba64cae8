"""Gatecrew as an MCP server and as an A2A agent. Each SDK is imported by its first request."""
