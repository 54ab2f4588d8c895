"""The pages: a thin door onto the public API."""
