"""Providers, models, and which role uses which."""
