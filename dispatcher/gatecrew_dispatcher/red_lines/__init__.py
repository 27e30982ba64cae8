"""What no agent does in a project without asking."""
