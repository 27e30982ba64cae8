"""Files that go with a brief."""
