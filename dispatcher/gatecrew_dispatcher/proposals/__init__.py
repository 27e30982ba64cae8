"""Work that the leader or someone outside asks for. It changes and spends nothing until a person accepts it."""
