"""MCP servers, whose tools an admin grants to roles."""
