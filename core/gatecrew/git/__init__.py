"""Git, run so that nothing in a repository or a workspace can configure it."""
