"""Organisations as tenants of one installation."""
