"""One search over documents and tasks."""
