"""The backups that a service makes by itself, and what its owner sees of them."""
