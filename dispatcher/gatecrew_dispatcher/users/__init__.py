"""Accounts, sign-in and API tokens."""
