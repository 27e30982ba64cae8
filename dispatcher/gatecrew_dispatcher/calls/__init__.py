"""Roles calling on each other: consults, delegations, and requests that climb the chart."""
