"""Commands of two words, such as `project list`. Each module has one `group`."""
