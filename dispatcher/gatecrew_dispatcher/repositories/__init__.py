"""Each project's bare repository: import, diffs, browsing and cloning."""
