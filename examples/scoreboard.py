"""A live scoreboard that needs nothing but Python: python examples/scoreboard.py GAME_ID

It prints the score whenever it changes, until the game is over. With --stay it waits for verdicts too.
LETOPIS_URL names the service, and a private game needs LETOPIS_TOKEN.
"""

import argparse
import json
import os
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def messages(game, token):
    """Every message of a game, once and in order, however often the connection breaks.

    With each comes whether it is old: whether the game had already gone beyond it when the connection was made.
    """
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    while True:
        try:
            with urlopen(Request(game, headers=headers), timeout=30) as answer:
                latest = json.load(answer)["seq"]
            # A heartbeat comes every ten seconds, so a longer silence is a dead connection.
            with urlopen(Request(f"{game}/stream", headers=headers), timeout=30) as stream:
                for line in stream:
                    if line.startswith(b"data:") and line.endswith(b"\n"):
                        message = json.loads(line.removeprefix(b"data:"))
                        yield message, message["seq"] < latest
                        headers["Last-Event-ID"] = str(message["seq"])
        except HTTPError as refusal:
            if refusal.code < 500 and refusal.code != 429:
                sys.exit(json.load(refusal)["detail"])
        except (OSError, HTTPException) as error:
            print(f"Reconnecting: {error}", file=sys.stderr)
        time.sleep(1)


def board(message):
    names = {seat["seat"]: seat["player"] or seat["seat"] for seat in message["seats"]}
    score = ", ".join(f"{names[seat]} {points}" for seat, points in message["score"].items())
    if outcome := message["outcome"]:
        return f"{score}: {names.get(outcome['winner'], 'nobody')} wins ({outcome['reason']})"
    return score


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="the game's id")
    parser.add_argument("--stay", action="store_true", help="go on after the game ends")
    arguments = parser.parse_args()
    service = os.environ.get("LETOPIS_URL", "http://127.0.0.1:8000").rstrip("/")

    shown = None
    for message, old in messages(f"{service}/v1/games/{arguments.game}", os.environ.get("LETOPIS_TOKEN")):
        if board(message) != shown:
            shown = board(message)
            print("Corrected: " * ("game.corrected" in message["topics"]) + shown, flush=True)
        # An old ending may have been corrected or undone since.
        if message["outcome"] and not old and not arguments.stay:
            return


if __name__ == "__main__":
    main()
