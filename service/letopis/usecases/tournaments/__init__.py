"""Running a tournament and keeping its records."""
