"""Readiness, metrics, the ids in log lines, and how long steps are kept."""
