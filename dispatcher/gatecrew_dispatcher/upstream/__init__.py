"""Following the user's own repository."""
