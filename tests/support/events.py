"""Reading streams and the feed as a client does."""

import json
from contextlib import contextmanager
from itertools import islice

from tests.support.api import answer, every_item


class Events:
    """The messages of an open stream."""

    def __init__(self, response):
        self.lines = _lines(response)

    def __iter__(self):
        event_id = None
        for line in self.lines:
            name, _, value = line.partition(": ")
            if name == "id":
                event_id = int(value)
            elif name == "data":
                message = json.loads(value)
                assert message["seq"] == event_id
                yield message

    def take(self, count):
        messages = list(islice(self, count))
        assert len(messages) == count, "the stream ended early"
        return messages


def _lines(response):
    rest = b""
    for chunk in response.iter_bytes():
        *whole, rest = (rest + chunk).split(b"\n")
        yield from (line.decode() for line in whole)


@contextmanager
def listening(client, url, **options):
    with client.stream("GET", url, **options) as response:
        assert response.status_code == 200, response.read()
        assert response.headers["content-type"].startswith("text/event-stream")
        yield Events(response)


def streamed(client, path):
    """Every message that a game or a tournament has so far."""
    with listening(client, f"{path}/stream") as events:
        return events.take(client.get(path).json()["seq"])


def seqs(messages):
    return [message["seq"] for message in messages]


def fed(client, **wanted):
    """The messages of the feed, to its end."""
    return [item["message"] for item in every_item(client, "/v1/feed", **wanted)]


def now(client):
    """The cursor at the feed's end."""
    return answer(client.get("/v1/feed?after=now"), 200)["cursor"]
