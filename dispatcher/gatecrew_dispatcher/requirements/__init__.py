"""Numbered requirements and what proves them."""
