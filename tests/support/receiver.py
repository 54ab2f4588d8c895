"""Webhook receivers on loopback, and a service that may reach them.

A receiver outlives every service that knows its port, so that no retry can reach whatever takes the port next.
"""

import json
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from tests.support.api import answer
from tests.support.server import Server

LOOPBACK = {"LETOPIS_WEBHOOK_NETWORKS": "127.0.0.1/32"}


def eventually(probe):
    """The first true thing that `probe` gives."""
    give_up = time.monotonic() + 60
    while not (found := probe()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return found


class Receiver:
    """Keeps every request to its URL, and answers with the status that `respond` gives for the request."""

    def __init__(self, url):
        self.url = url
        self.requests = []
        self.respond = lambda request: 204
        self.retry_after = None

    def subscribe(self, client, **more):
        """Makes a webhook, and gives its path and its secret."""
        webhook = answer(client.post("/v1/webhooks", json={"url": self.url, **more}), 201)
        return f"/v1/webhooks/{webhook['id']}", webhook["secret"]

    def messages(self, count=0):
        """All that have come, once there are `count` of them."""
        eventually(lambda: len(self.requests) >= count)
        return [request.event["data"] for request in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server.receivers[self.path.partition("?")[0]]
        body = self.rfile.read(int(self.headers["content-length"]))
        request = SimpleNamespace(headers=dict(self.headers), body=body, event=json.loads(body))
        receiver.requests.append(request)
        self.send_response(receiver.respond(request))
        self.send_header("location", receiver.url)
        if receiver.retry_after:
            self.send_header("retry-after", receiver.retry_after)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def new_receiver():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as listener:
        listener.receivers = {}
        threading.Thread(target=listener.serve_forever, args=[0.05], daemon=True).start()

        def new():
            path = f"/{len(listener.receivers)}"
            return listener.receivers.setdefault(path, Receiver(f"http://127.0.0.1:{listener.server_port}{path}"))

        yield new
        listener.shutdown()


@pytest.fixture
def receiver(new_receiver):
    return new_receiver()


@pytest.fixture(scope="session")
def lan_server(postgres, new_receiver, tmp_path_factory):
    """A shared service whose operator allows webhooks to loopback."""
    with closing(
        Server(tmp_path_factory.mktemp("server"), database_url=postgres.create_database(), env=LOOPBACK)
    ) as server:
        yield server.start()
