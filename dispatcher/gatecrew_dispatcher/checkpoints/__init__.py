"""Passed gates, and rolling back to them."""
