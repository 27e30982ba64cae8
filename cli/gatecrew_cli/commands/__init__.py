"""The top-level commands. Their summaries are in `catalogue`; a docstring here adds detail to the help."""
