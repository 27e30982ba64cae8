"""Limits on spending, reserved before each model call."""
