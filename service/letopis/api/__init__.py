"""The REST API: a thin door onto the use cases."""
