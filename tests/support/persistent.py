"""Clients that carry on whatever goes wrong, and afterwards check that all they were told was kept, once."""

import hashlib
import json
import threading
import time
from contextlib import suppress
from itertools import count
from uuid import uuid4

import httpx

from tests.support.api import answer, every_item
from tests.support.faults import FOOTBALL
from tests.support.photos import opened, picture


class Persistent(threading.Thread):
    """Does its `work` again and again, repeating each request under its key until it is answered.

    `done` has what each go gave, for `check`. `surprises` lists the answers that no request may get.
    """

    def __init__(self, server):
        super().__init__(daemon=True)
        self.done = []
        self.answered = self.retried = self.turned_away = 0
        self.surprises = []
        self.hang_up = threading.Event()
        self.finish = threading.Event()
        self.client = server.client(server.admin_token)

    def run(self):
        while not self.finish.is_set():
            self.done.append(self.work())

    def check_all(self):
        """Gives the ids of the games and tournaments that it made."""
        assert self.surprises == [] and self.done
        return [stream for each in self.done for stream in self.check(*each)]

    def post(self, path, body=None, content=None):
        headers = {"Idempotency-Key": str(uuid4())}
        while True:
            # A request that is sent and not waited for, as when a phone leaves the Wi-Fi.
            timeout = httpx.Timeout(60, read=0.001) if self.hang_up.is_set() else 60
            self.hang_up.clear()
            with suppress(httpx.TransportError):
                response = self.client.post(path, json=body, content=content, headers=headers, timeout=timeout)
                if response.status_code in (200, 201, 422):
                    self.answered += 1
                    return response.json()
                if response.status_code == 503:
                    self.turned_away += 1
                else:
                    self.surprises.append(response.text)
            self.retried += 1
            time.sleep(0.02)

    def assert_receipts_are_the_log(self, game, answers):
        *lines, _seal = self.client.get(f"/v1/games/{game}/export").content.splitlines()
        digests = [hashlib.sha256(line).hexdigest() for line in lines]
        assert [json.loads(line)["prev"] for line in lines[1:]] == digests[:-1]
        assert [each["receipt"]["hash"] for each in answers] == digests[1:]


class Player(Persistent):
    """Plays the Football example, an action at a time."""

    def work(self):
        game = self.post("/v1/games", FOOTBALL["game"])["id"]
        return game, self.play(f"/v1/games/{game}/actions")

    def play(self, path):
        return [_receipt_of(self.post(path, action)) for action in FOOTBALL["actions"]]

    def check(self, game, answers):
        assert len(answers) == len(FOOTBALL["actions"])
        self.assert_receipts_are_the_log(game, answers)
        assert self.client.get(f"/v1/games/{game}").json()["score"] == {"red": 2, "blue": 1}
        return [game]


class BatchPlayer(Player):
    """Plays it as a phone empties its queue: four actions at a time, each under a key of its own."""

    def play(self, path):
        answers = []
        while queue := dict(list(enumerate(FOOTBALL["actions"]))[len(answers) :][:4]):
            told = self.post(f"{path}/batch", {"actions": [*queue.values()], "keys": [*map(str, queue)]})
            refusal = (told["stopped"] or {}).get("refusal")
            answers += map(_receipt_of, [*told["results"], *([refusal] if refusal else [])])
        return answers


class Photographer(Persistent):
    """Adds photos to a game, each a pixel wider than the last."""

    widths = range(80, 88)

    def work(self):
        game = self.post("/v1/games", {"mission": "football"})["id"]
        return game, [self.post(f"/v1/games/{game}/photos?seat=red", content=picture((w, 40))) for w in self.widths]

    def check(self, game, answers):
        self.assert_receipts_are_the_log(game, answers)
        photos = every_item(self.client, f"/v1/games/{game}/photos")
        assert [opened(self.client.get(each["picture"]).content).width for each in photos] == [*self.widths]
        return [game]


class Director(Persistent):
    """Runs a tournament of four for two rounds. The first seat wins: by a slip at table 1, and by concession at 2."""

    def work(self):
        id = self.post("/v1/tournaments", {"name": "Cup"})["id"]
        path, tables = f"/v1/tournaments/{id}", []
        for name in ("Anna", "Boris", "Vera", "Gleb"):
            self.post(f"{path}/players", {"name": name})
        for _ in range(2):
            slipped, conceded = self.post(f"{path}/rounds", {"mission": "football"})["tables"]
            scores = dict(zip((player["id"] for player in slipped["players"]), count(1, -1), strict=False))
            self.post(f"{path}/results", {"table": slipped["number"], "scores": scores})
            self.post(f"/v1/games/{conceded['game']}/actions", {"type": "concede", "seat": conceded["seats"][1]})
            tables += [slipped, conceded]
        self.post(f"{path}/finish")
        return id, tables

    def check(self, id, tables):
        path, winners = f"/v1/tournaments/{id}", [table["players"][0]["id"] for table in tables]
        standings = answer(self.client.get(f"{path}/standings"), 200)["items"]
        points = {row["player"]["id"]: row["points"] for row in standings}
        assert points == {player: 3 * winners.count(player) for player in ("p1", "p2", "p3", "p4")}
        export = self.client.get(f"{path}/export").content
        # A dry run audits every chain, and holds each result against its game.
        copy = answer(self.client.post("/v1/tournaments/import?dry_run=true", content=export), 201)
        # The opening, four players and the finish, and for each round its pairing, a slip and a citation.
        assert (copy["status"], copy["round"], copy["seq"]) == ("finished", 2, 6 + 2 * 3)
        return [id, *(table["game"] for table in tables)]


def _receipt_of(answered):
    return {"receipt": answered["receipt"]}
