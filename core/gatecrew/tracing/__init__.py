"""OpenTelemetry traces. While they are off, none of its packages is imported."""
