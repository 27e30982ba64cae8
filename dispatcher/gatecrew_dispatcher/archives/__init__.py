"""Backups of an installation, and exports of one project."""
