"""Who plays whom. Every method minimises the one cost in `field`, and always seats the whole field."""
