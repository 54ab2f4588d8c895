"""Batches that commit once, and brief answers. Keys and retries across processes are in `http/test_retries.py`."""

from itertools import product

import msgspec
import pytest

from letopis.record.signatures import KeyList, Receipt
from tests.contract.document import ROUTES
from tests.support.api import answer, every_item, example, new_game, play, problem, signed_in
from tests.support.postgres import sql

BRIEF = {"Prefer": "return=minimal"}
RED_ROLLS = {"type": "roll", "seat": "red", "faces": [8]}
BLUE_ROLLS = {"type": "roll", "seat": "blue", "faces": [3]}
IMPOSSIBLE = BLUE_ROLLS | {"faces": [11]}
STANDING = {"seq", "revision", "refused", "game_status", "provisional", "score", "outcome"}


def point(note):
    return {"type": "adjust_score", "seat": "red", "points": 1, "note": note}


def upload(client, path, queue, headers=None):
    body = {"actions": list(queue.values()), "keys": list(queue)}
    response = client.post(f"{path}/actions/batch", json=body, headers=headers)
    ROUTES["post_action_batch"].check(response)
    return answer(response, 200)


def commits(server, game):
    """The entries after the first, grouped by the transaction that wrote them."""
    query = "SELECT array_agg(seq ORDER BY seq) FROM entries WHERE stream = %s AND seq > 1 GROUP BY xmin::text"
    return sorted(seqs for (seqs,) in sql(server.database_url, query, game["id"]))


def test_batches_answer_and_record_what_single_posts_do(server):
    file = example("football")
    (alone, _), (together, _) = (new_game(server.admin, **file["game"]) for _ in range(2))
    expected, answers = play(server.admin, alone, file["actions"]), []
    while rest := dict(list(enumerate(file["actions"]))[len(answers) :]):
        told = upload(server.admin, together, {str(key): action for key, action in rest.items()})
        answers += [*told["results"], *([told["stopped"]["refusal"]] if told["stopped"] else [])]

    same = [*STANDING, "events", "rulings", "pending"]
    assert [[each[name] for name in same] for each in answers] == [[each[name] for name in same] for each in expected]
    log, other = (every_item(server.admin, f"{path}/log") for path in (together, alone))
    assert [each["receipt"]["hash"] for each in answers] == [entry["hash"] for entry in log[1:]]
    assert [(entry["actor"], entry["body"]["type"], *entry["texts"].values()) for entry in log] == [
        (entry["actor"], entry["body"]["type"], *entry["texts"].values()) for entry in other
    ]
    assert answer(server.admin.get(f"{together}/audit"), 200)["ok"]


def test_a_batch_is_one_commit_as_far_as_its_refusal(server):
    path, game = new_game(server.admin)
    told = upload(server.admin, path, {"a": RED_ROLLS, "b": point("b"), "c": IMPOSSIBLE, "d": BLUE_ROLLS})
    assert (told["stopped"]["index"], commits(server, game)) == (2, [[2, 3, 4]])


def test_a_key_that_is_taken_in_the_middle_of_a_queue_is_passed_over(server):
    path, game = new_game(server.admin)
    alone = answer(server.admin.post(f"{path}/actions", json=point("c"), headers={"Idempotency-Key": "c"}), 201)
    told = upload(server.admin, path, {key: point(key) for key in "abcde"})
    assert [result["seq"] for result in told["results"]] == [3, 4, 2, 5, 6]
    assert (told["results"][2], commits(server, game)) == (alone, [[2], [3, 4], [5, 6]])
    again = server.admin.post(f"{path}/actions", json=point("d"), headers={"Idempotency-Key": "d"})
    assert answer(again, 201) == told["results"][3]


def test_a_batch_for_a_game_out_of_reach_fails_as_a_whole(server):
    path, _ = new_game(server.admin)
    stranger = signed_in(server, "organiser")
    for headers, actions in product(({}, {"Idempotency-Key": "free"}), ([], [RED_ROLLS], [BLUE_ROLLS])):
        problem(stranger.post(f"{path}/actions/batch", json={"actions": actions}, headers=headers), 404, "not-found")


def test_a_brief_answer_has_the_status_and_the_receipt_of_the_full_one(server):
    path, _ = new_game(server.admin)
    for key, action, status, more in (("a", RED_ROLLS, 201, set()), ("b", IMPOSSIBLE, 422, {"rulings"})):
        brief, full = (
            server.admin.post(f"{path}/actions", json=action, headers={"Idempotency-Key": key, **prefer})
            for prefer in (BRIEF, {})
        )
        ROUTES["post_action"].check(brief)
        left_out = {"events", "pending", "rulings"} - more
        assert answer(brief, status) == {name: it for name, it in answer(full, status).items() if name not in left_out}
        assert [each.headers.get("preference-applied") for each in (brief, full)] == ["return=minimal", None]
        assert (brief.headers["vary"], full.headers["vary"]) == ("Prefer", "Prefer")
        assert brief.headers["etag"] == full.headers["etag"]


@pytest.mark.parametrize(
    ("header", "brief"),
    [
        ('respond-async, Return = "minimal"; why=speed, wait=10', True),
        ("return=representation, return=minimal", False),
        ('note="a, return=minimal"', False),
        ("return=minimalist", False),
    ],
)
def test_prefer_is_read_as_rfc_7240_has_it(server, header, brief):
    path, _ = new_game(server.admin)
    told = answer(server.admin.post(f"{path}/actions?dry_run=true", json=RED_ROLLS, headers={"Prefer": header}), 201)
    assert (set(told) == STANDING) == brief


def test_a_brief_batch_has_one_receipt_which_is_for_its_latest_entry(server):
    path, _ = new_game(server.admin)
    queue = {"a": RED_ROLLS, "b": point("b"), "c": IMPOSSIBLE}
    told = upload(server.admin, path, queue, BRIEF)
    assert [set(result) for result in told["results"]] == [STANDING, STANDING]
    refusal = told["stopped"]["refusal"]
    assert (set(refusal), [ruling["clause"] for ruling in refusal["rulings"]]) == (STANDING | {"rulings"}, ["G05"])

    receipt = msgspec.convert(told["receipt"], Receipt)
    assert (receipt.seq, receipt.hash) == (4, every_item(server.admin, f"{path}/log")[-1]["hash"])
    assert receipt.is_signed_by(msgspec.convert(server.admin.get("/v1/keys").json(), KeyList).items)
    assert upload(server.admin, path, queue, BRIEF) == told
    assert upload(server.admin, path, {}, BRIEF) == {"results": [], "stopped": None, "receipt": None}


def test_a_preview_decides_each_action_after_the_last_and_writes_nothing(server):
    path, _ = new_game(server.admin)
    told = answer(server.admin.post(f"{path}/actions/batch/preview", json={"actions": [RED_ROLLS, IMPOSSIBLE]}), 200)
    assert [each["pending"]["prompt"]["seat"] for each in told["results"]] == ["blue"]
    assert (told["stopped"]["index"], told["stopped"]["refusal"]["refused"]) == (1, True)
    assert answer(server.admin.get(path), 200)["seq"] == 1


def test_a_token_that_acts_for_another_seat_is_told_the_players_names(server):
    path, game = new_game(server.admin, seats=[{"seat": "red", "player": "Anna"}, {"seat": "blue", "player": "Boris"}])
    headers = {"Authorization": f"Bearer {game['tokens']['red']}"}
    refusal = server.admin.post(f"{path}/actions", json=BLUE_ROLLS, headers=headers).json()
    assert refusal["detail"] == "This token may not act for Boris: it acts only for Anna."
