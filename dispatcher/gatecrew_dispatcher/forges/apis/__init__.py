"""Each forge's REST API, as a `Forge`."""
