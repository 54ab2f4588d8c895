"""Which Infiltration counter is real stays a secret from the opponent until it is revealed."""

import re
import zlib
from base64 import b64decode
from hashlib import sha256

from letopis.api.routes import operations
from tests.support.api import answer, every_item, example, new_game, play, signed_in
from tests.support.events import fed, streamed

SPY = {"units": [{"models": [{"id": "R1"}]}, {"models": [{"id": "R2", "deployment": "infiltrate"}]}]}
NOISE = re.compile(r"\b[0-9a-f]{64,128}\b|[0-9a-f]{8}-[0-9a-f-]{27}|\d{4}-\d\d-\d\dT[\d:.]+Z|\d\d:\d\d")
PACKED = re.compile(r'(?<=id="replay">)[^<]*')


def unpacked(found):
    return zlib.decompress(b64decode(found[0])).decode()


def infiltrated(server, real, receiver=None):
    """A game in which red's R2 is counter number `real` of three. Gives its path, and red's and blue's clients."""
    path, game = new_game(server.admin, seats=[{"seat": "red", "roster": SPY}, {"seat": "blue"}])
    if receiver:
        receiver.subscribe(server.admin, game=game["id"])
    actions = example("football-no-positions")["actions"]
    play(server.admin, path, actions[: [action["type"] for action in actions].index("end_deployment")])
    red, blue = (server.client(game["tokens"][seat]) for seat in ("red", "blue"))
    hide = {"type": "infiltrate", "seat": "red", "model": "R2", "counters": [None] * 3, "real": real}
    stands, again = play(red, path, [hide, hide])
    assert (stands["refused"], again["refused"]) == (False, True)
    return path, red, blue


def everything_about(client, path):
    """Every read of the game that the API has, with what differs between any two games blanked out."""
    reads = [
        operation.path.replace("/v1/games/{game_id}", path)
        for operation in operations()
        if operation.method == "GET"
        and list(operation.path_types) == ["game_id"]
        and "text/event-stream" not in operation.produces
    ]
    assert {path, f"{path}/log", f"{path}/rulings", f"{path}/export"} <= set(reads)
    return [NOISE.sub("", PACKED.sub(unpacked, client.get(read).text)) for read in reads]


def test_the_opponent_reads_the_same_whichever_counter_is_real(server):
    (first, _, blue_of_first), (second, _, blue_of_second) = infiltrated(server, 1), infiltrated(server, 3)
    assert everything_about(blue_of_first, first) == everything_about(blue_of_second, second)


def test_streams_the_feed_and_webhooks_tell_the_same_whichever_counter_is_real(lan_server, new_receiver):
    def told(real):
        receiver = new_receiver()
        path, _, blue = infiltrated(lan_server, real, receiver)
        messages = streamed(blue, path)
        assert messages[-2]["entry"]["body"]["action"]["type"] == "infiltrate"
        assert fed(blue, game=messages[0]["game"]) == messages
        assert receiver.messages(len(messages) - 1) == messages[1:]
        return NOISE.sub("", str(messages))

    assert told(1) == told(3)


def test_the_opponent_cannot_try_the_counters_in_a_dry_run(server):
    path, _, blue = infiltrated(server, 2)

    def guess(seat, counter):
        reveal = {"type": "reveal", "seat": seat, "model": "R2", "counter": counter}
        response = blue.post(f"{path}/actions?dry_run=true", json=reveal)
        return response.status_code, [ruling["clause"] for ruling in response.json().get("rulings", ())]

    assert guess("red", 2) == (403, [])
    assert guess("blue", 1) == guess("blue", 2) == guess("blue", 3)


def test_whoever_imports_the_game_cannot_try_the_counters_in_a_preview(server):
    path, _, blue = infiltrated(server, 2)
    play(server.admin, path, [{"type": "end_deployment", "seat": seat} for seat in ("blue", "red")])
    importer = signed_in(server, "organiser")
    copy = answer(importer.post("/v1/games/import", content=blue.get(f"{path}/export").content), 201)
    last = answer(blue.get(path), 200)["seq"]

    def conflicts(client, game, counter):
        reveal = {"type": "reveal", "seat": "red", "model": "R2", "counter": counter}
        draft = {"remedies": [{"type": "insert", "after": last, "action": reveal}]}
        return answer(client.post(f"{game}/corrections/preview", json=draft), 200)["conflict_count"]

    assert [conflicts(server.admin, path, counter) for counter in (1, 2, 3)] == [1, 0, 1]
    assert [conflicts(importer, f"/v1/games/{copy['id']}", counter) for counter in (1, 2, 3)] == [1, 1, 1]


def test_a_reveal_is_checked_against_what_was_logged(server):
    path, red, blue = infiltrated(server, 2)
    for seat in ("blue", "red"):
        answer(server.admin.post(f"{path}/actions", json={"type": "end_deployment", "seat": seat}), 201)
    lie, truth = play(red, path, [{"type": "reveal", "seat": "red", "model": "R2", "counter": n} for n in (1, 2)])
    assert ([ruling["clause"] for ruling in lie["rulings"]], truth["refused"]) == (["G15"], False)

    logged = [entry["body"]["action"] for entry in every_item(blue, f"{path}/log")[1:]]
    commitment = next(action["commitment"] for action in logged if action["type"] == "infiltrate")
    assert sha256(f"{logged[-1]['salt']}:2".encode()).hexdigest() == commitment
    assert sha256(f"{logged[-2]['salt']}:2".encode()).hexdigest() != commitment


def test_a_real_counter_that_is_not_among_the_counters_is_named_as_the_fault(server):
    path, _ = new_game(server.admin)
    hide = {"type": "infiltrate", "seat": "red", "model": "R2", "counters": [None] * 2, "real": 3}
    assert answer(server.admin.post(f"{path}/actions", json=hide), 400)["field"] == "real"
