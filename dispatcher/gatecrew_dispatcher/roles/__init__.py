"""The org chart: roles, their places and what they work with."""
