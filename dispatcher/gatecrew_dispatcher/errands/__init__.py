"""The dispatcher's own queued work: what talks to another service, and needs no model and no workspace."""
