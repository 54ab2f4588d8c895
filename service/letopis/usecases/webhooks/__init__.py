"""Webhooks: who subscribes to what, and how messages are queued, signed and sent."""
