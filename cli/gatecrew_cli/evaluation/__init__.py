"""Measuring a model on small jobs whose tests it never sees."""
