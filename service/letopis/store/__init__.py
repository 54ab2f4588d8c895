"""PostgreSQL: tables, the log, projectors, the feed and the private cluster."""
