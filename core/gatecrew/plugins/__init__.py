"""Installed packages that add roles, models and tools. See docs/plug-ins.md."""
