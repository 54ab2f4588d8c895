"""Any game at all: no rules, only the scores that its players report."""
