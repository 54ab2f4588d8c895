"""Telling apps what happens: streams, the feed and webhooks, which all carry the same messages."""
