"""Tokens that expire when the test says so, and not by a clock that it would have to outrun."""

from tests.support.postgres import as_owner, sql

FAR_OFF = "2999-01-01T00:00:00Z"


def expire(server, id):
    """Brings the expiry that a token was issued with forward to now."""
    bring_forward = "UPDATE tokens SET expires_at = now() WHERE id = %s AND expires_at = %s RETURNING 1"
    assert sql(as_owner(server.database_url), bring_forward, id, FAR_OFF)
