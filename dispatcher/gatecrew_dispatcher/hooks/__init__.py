"""Webhooks that forges and CI systems send."""
