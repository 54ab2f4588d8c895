from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import answer, every_item, example, new_game, play, play_example, problem, signed_in
from tests.support.events import fed, now, seqs, streamed
from tests.support.organiser import Organiser

CASE = example("football-disputed")["disputes"][0]
CONCEDE = {"type": "concede", "seat": "red"}


def places(messages):
    return [(message.get("game") or message["tournament"], message["seq"]) for message in messages]


def test_the_feed_pages_through_the_messages_of_the_streams_in_the_order_of_commits(server):
    organiser, start = signed_in(server, "organiser"), now(server.admin)
    (first, one), (second, two) = new_game(organiser), new_game(organiser)
    for path in (second, first):
        play(organiser, path, [CONCEDE])
    messages = [each for each in fed(organiser, after=start, limit=3) if each.get("game") in (one["id"], two["id"])]
    assert places(messages) == [(one["id"], 1), (two["id"], 1), (two["id"], 2), (one["id"], 2)]
    assert messages[::3] == streamed(organiser, first) == fed(organiser, game=one["id"])


def test_the_end_of_the_feed_gives_a_cursor_from_which_a_reader_can_wait(server):
    path, game = new_game(server.admin)
    [item] = every_item(server.admin, "/v1/feed", game=game["id"])
    end = answer(server.admin.get("/v1/feed", params={"game": game["id"], "after": item["cursor"]}), 200)
    assert (end["items"], end["next"]) == ([], None)
    with ThreadPoolExecutor() as thread:
        wanted = {"game": game["id"], "after": end["cursor"], "wait": 30, "types": "game.finished"}
        waiting = thread.submit(server.client(server.admin_token).get, "/v1/feed", params=wanted)
        play(server.admin, path, [{"type": "confirm", "seat": "red"}, CONCEDE])
        assert [item["message"]["seq"] for item in answer(waiting.result(), 200)["items"]] == [3]


def test_a_token_is_fed_what_it_reaches_and_what_is_public(server):
    mine, theirs, start = signed_in(server, "organiser"), signed_in(server, "organiser"), now(server.admin)
    (_, private), (_, public) = new_game(mine), new_game(mine, public=True)
    cup = Organiser(mine, players=2)
    [table] = cup.post("/rounds", mission="football")["tables"]
    made = {private["id"], public["id"], cup.id, table["game"]}

    def streams(client, **wanted):
        # The service may still be entering results in the tournament of an earlier test.
        return {stream for stream, _ in places(fed(client, after=start, **wanted))} & made

    assert streams(mine) == streams(server.admin) == made
    assert streams(theirs) == streams(server.client()) == {public["id"]}
    assert streams(theirs, game=private["id"]) == streams(theirs, tournament=cup.id) == set()
    assert streams(server.client(private["tokens"]["red"])) == {private["id"], public["id"]}
    assert streams(server.client(cup.tokens["p1"]), tournament=cup.id) == {cup.id, table["game"]}


@pytest.mark.parametrize("cursor", ["x", "-1", "1.zz", "1" * 19, "١"])
def test_what_is_no_cursor_is_refused(server, cursor):
    assert problem(server.admin.get("/v1/feed", params={"after": cursor}), 400, "malformed")["field"] == "after"


@pytest.mark.parametrize("cursor", ["1.000000000000", "9" * 18])
def test_a_cursor_from_a_history_that_the_log_does_not_have_is_not_followed(server, cursor):
    new_game(server.admin)
    problem(server.admin.get("/v1/feed", params={"after": cursor}), 409, "cursor-lost")


def test_a_correction_is_explicit_and_brings_the_new_score(server):
    path, game = play_example(server.admin, "football-disputed")
    dispute = answer(server.admin.post(f"{path}/disputes", json=CASE["dispute"]), 201)
    answer(server.admin.post(f"{path}/disputes/{dispute['id']}/verdict", json=CASE["verdict"]), 201)
    *_, ended, disputed, corrected = fed(server.admin, game=game["id"])
    assert (ended["type"], ended["score"]) == ("game.finished", {"red": 2, "blue": 1})
    assert (disputed["type"], disputed["provisional"]) == ("dispute.opened", True)
    assert corrected["topics"] == ["game.corrected", "dispute.decided", "game.finished", "game.scored"]
    assert (corrected["score"], corrected["outcome"]["winner"]) == ({"red": 1, "blue": 1}, None)
    assert fed(server.admin, game=game["id"], types="game.finished") == [ended, corrected]


@pytest.mark.parametrize("by_a_judge", [False, True])
@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ({"type": "forfeit"}, "forfeit"),
        ({"type": "call_time"}, "time"),
        ({"type": "abandon"}, "abandonment"),
        ({"type": "enter_result", "score": {"red": 1, "blue": 0}}, "result"),
    ],
)
def test_every_way_to_end_is_announced(server, action, reason, by_a_judge):
    path, game = new_game(server.admin)
    action = action | {"seat": "red"}
    if by_a_judge:
        answer(server.admin.post(f"{path}/corrections", json={"reason": "Late.", "remedies": [action]}), 201)
    else:
        play(server.admin, path, [action])
    [ending] = fed(server.admin, game=game["id"], types="game.finished")
    assert (ending["seq"], ending["status"], ending["outcome"]["reason"]) == (2, "finished", reason)


def test_a_result_is_announced_when_it_is_confirmed_and_when_it_is_taken_back(server):
    path, game = new_game(server.admin)
    play(server.admin, path, [CONCEDE, *({"type": "confirm", "seat": seat} for seat in ("red", "blue"))])
    rewind = {"reason": "A slip.", "remedies": [{"type": "rewind", "to": 1}]}
    answer(server.admin.post(f"{path}/corrections", json=rewind), 201)
    messages = fed(server.admin, game=game["id"])
    assert [message["topics"] for message in messages] == [
        ["game.opened"],
        ["game.finished", "game.played"],
        ["game.noted"],
        ["game.confirmed"],
        ["game.corrected", "game.reopened"],
    ]
    assert (messages[1]["outcome"]["reason"], messages[-1]["outcome"]) == ("concession", None)


def test_an_import_and_a_fork_are_told_under_their_own_ids_as_unranked(server):
    path, _ = play_example(server.admin, "football", until=3)
    imported = answer(server.admin.post("/v1/games/import", content=server.admin.get(f"{path}/export").content), 201)
    forked = answer(server.admin.post(f"{path}/forks"), 201)
    for game, expected in ((imported, [1, 2, 3, 4]), (forked, [1])):
        messages = fed(server.admin, game=game["id"])
        assert seqs(messages) == expected
        assert {(message["game"], message["ranked"]) for message in messages} == {(game["id"], False)}
