"""Work that a project asks for at set times."""
