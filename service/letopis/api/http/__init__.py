"""The way of a request: its token, rate, decoding and idempotency key, and errors as problems."""
