"""SKILL.md folders: the uploaded ones of an organisation, and those in a repository."""
