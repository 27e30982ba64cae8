"""A checked commit, running in a sandbox for the project's members to try. See docs/preview.md."""
