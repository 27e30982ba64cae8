"""Work that someone outside asks for. It changes and spends nothing until a person accepts it."""
