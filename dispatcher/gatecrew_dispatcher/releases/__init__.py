"""Tags and delivery packages."""
