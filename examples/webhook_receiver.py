"""A webhook receiver that prints results: LETOPIS_WEBHOOK_SECRET=whsec_... python examples/webhook_receiver.py

It needs `pip install standardwebhooks`.
"""

import argparse
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

secret = os.environ.get("LETOPIS_WEBHOOK_SECRET") or sys.exit("Set LETOPIS_WEBHOOK_SECRET to the webhook's `secret`.")
webhook = Webhook(secret)
handled = set()
"""Delivery is at least once. A real receiver stores these ids in the transaction that acts on the message."""


def handle(message):
    if message["kind"] == "game" and {"game.finished", "game.corrected"} & set(message["topics"]):
        score = ", ".join(f"{seat} {points}" for seat, points in message["score"].items())
        print(f"{message['type']} {message['game']}: {score}", flush=True)


class Receiver(BaseHTTPRequestHandler):
    timeout = 10

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            event = webhook.verify(body, dict(self.headers))
        except (WebhookVerificationError, ValueError):
            self.send_error(401)
            return
        if event["id"] not in handled:
            handle(event["data"])
            handled.add(event["id"])
        self.send_response(204)
        self.end_headers()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=9000)
    arguments = parser.parse_args()
    with HTTPServer((arguments.host, arguments.port), Receiver) as server:
        print(f"Listening on http://{arguments.host}:{server.server_port}/", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
