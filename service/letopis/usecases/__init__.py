"""What the service does, and who may ask for it."""
