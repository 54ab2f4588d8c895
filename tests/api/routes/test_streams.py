import re
from contextlib import ExitStack

import pytest

from tests.support.api import answer, every_item, example, new_game, play, play_example, problem, signed_in
from tests.support.events import listening, seqs, streamed
from tests.support.organiser import Organiser, end_game
from tests.support.receiver import eventually
from tests.support.tokens import FAR_OFF, expire

ACTIONS = example("football")["actions"]
CONCEDE = {"type": "concede", "seat": "red"}


def test_a_stream_tells_every_entry_with_the_score_as_it_then_stood(server):
    path, _ = play_example(server.admin, "football")
    messages, log = streamed(server.admin, path), every_item(server.admin, f"{path}/log")
    assert [(m["seq"], m["hash"], m["entry"]["body"], m["rulings"]) for m in messages] == [
        (entry["seq"], entry["hash"], entry["body"], entry["rulings"]) for entry in log
    ]
    shared = ("revision", "status", "turn", "score", "outcome", "seats")
    for message in messages[::-7]:
        then = answer(server.admin.get(path, params={"at": message["seq"]}), 200)
        assert [message[name] for name in shared] == [then[name] for name in shared]
    assert {message["type"] for message in messages} == {"game.opened", "game.played", "game.refused", "game.finished"}


def test_a_stream_resumes_after_the_header_or_else_the_query(server):
    path, _ = play_example(server.admin, "football", until=5)
    with listening(server.admin, f"{path}/stream?after=2") as events:
        assert seqs(events.take(4)) == [3, 4, 5, 6]
    with listening(server.admin, f"{path}/stream?after=2", headers={"Last-Event-ID": "5"}) as events:
        play(server.admin, path, [CONCEDE])
        assert seqs(events.take(2)) == [6, 7]


@pytest.mark.parametrize("last", ["x", "-1", "1.5", "2", "9" * 30])
def test_a_place_that_the_log_does_not_have_is_refused(server, last):
    path, _ = new_game(server.admin)
    refusal = problem(server.admin.get(f"{path}/stream", headers={"Last-Event-ID": last}), 400, "malformed")
    assert "Last-Event-ID" in refusal["detail"]


def test_only_readers_open_a_stream(server):
    (private, game), (public, _) = new_game(server.admin), new_game(server.admin, public=True)
    stranger = signed_in(server, "organiser")
    problem(server.client().get(f"{private}/stream"), 401, "unauthorized")
    problem(stranger.get(f"{private}/stream"), 404, "not-found")
    problem(stranger.post(f"{private}/stream/tickets"), 404, "not-found")
    problem(server.admin.get(f"/v1/tournaments/{game['id']}/stream"), 404, "not-found")
    assert seqs(streamed(server.client(), public)) == [1]


def test_a_head_request_is_answered_and_frees_its_connection(server):
    path, _ = new_game(server.admin)
    client = server.client(server.admin_token)
    assert client.head(f"{path}/stream").status_code == 200
    assert client.get(path, timeout=10).status_code == 200


def test_a_client_that_hangs_up_is_forgotten(server):
    def open_streams():
        return float(re.search(r"^letopis_open_streams (.*)", server.admin.get("/metrics").text, re.MULTILINE)[1])

    path, _ = new_game(server.admin)
    with listening(server.admin, f"{path}/stream") as events:
        events.take(1)
        assert open_streams() >= 1
    eventually(lambda: open_streams() == 0)


def test_a_ticket_opens_its_own_stream_and_nothing_else(server):
    (path, game), (other, _) = new_game(server.admin), new_game(server.admin)
    red, browser = server.client(game["tokens"]["red"]), server.client()
    ticket = answer(red.post(f"{path}/stream/tickets"), 201)
    with listening(browser, ticket["url"] + "&language=ru") as events:
        play(red, path, [CONCEDE])
        worded = events.take(2)[1]["rulings"]
    assert worded == answer(red.get(f"{path}/log", headers={"Accept-Language": "ru"}), 200)["items"][1]["rulings"]
    token_id, expiry, signature = ticket["ticket"].split(".")
    for url, shown in [
        (f"{other}/stream", ticket["ticket"]),
        (path, ticket["ticket"]),
        (f"{path}/stream", f"{token_id}.{int(expiry) + 1}.{signature}"),
        (f"{path}/stream", game["tokens"]["red"]),
        (f"{path}/stream", "билет"),
    ]:
        problem(browser.get(url, params={"ticket": shown}), 401, "unauthorized")
    assert signature not in server.log()


def test_a_stream_ends_when_its_token_is_revoked_or_expires(server):
    path, game = new_game(server.admin)
    revoked = signed_in(server, "app", game=game["id"])
    url = answer(revoked.post(f"{path}/stream/tickets"), 201)["url"]
    with (
        listening(revoked, f"{path}/stream?after=1") as direct,
        listening(server.client(), url + "&after=1") as ticketed,
    ):
        revoked.delete(f"/v1/tokens/{revoked.get('/v1/tokens/self').json()['id']}").raise_for_status()
        play(server.admin, path, [CONCEDE])
        assert list(direct) == list(ticketed) == []
    problem(server.client().get(url), 401, "unauthorized")

    expiring = signed_in(server, "app", expires_at=FAR_OFF)
    with listening(expiring, f"{path}/stream") as events:
        assert seqs(events.take(2)) == [1, 2]
        expire(server, answer(expiring.get("/v1/tokens/self"), 200)["id"])
        assert list(events) == []


def test_a_tournament_announces_its_round_and_a_result_that_comes_from_a_game(server):
    organiser = Organiser(server.admin, players=2)
    with listening(server.admin, f"{organiser.path}/stream") as events:
        [table] = organiser.post("/rounds", mission="football")["tables"]
        end_game(server.admin, table, 3, 1)
        messages = events.take(4)
    kinds = ["opened", "players_changed", "round_published", "results_changed"]
    assert [message["type"] for message in messages] == [f"tournament.{kind}" for kind in kinds]
    assert set(messages[1]["texts"].values()) == {"Player 1", "Player 2"}


def test_an_erased_name_is_not_told_to_a_new_listener_while_an_old_one_stays(server):
    path, _ = new_game(server.admin, seats=[{"seat": "red", "player": "Аня"}, {"seat": "blue"}])
    with listening(server.admin, f"{path}/stream") as old:
        assert old.take(1)[0]["seats"][0]["player"] == "Аня"
        server.admin.post(f"{path}/erasures", json={"person": "red"}).raise_for_status()
        messages = streamed(server.admin, path)
    assert "Аня" not in str(messages)
    assert messages[-1]["type"] == "game.erased"


def test_streams_hear_another_process_hold_no_connection_and_end_at_shutdown(server, start_server):
    other = start_server(like=server)
    path, _ = new_game(server.admin, **example("football")["game"] | {"public": True})
    with ExitStack() as stack:
        client = other.client()
        # More streams than the pool has connections.
        crowd = [stack.enter_context(listening(client, f"{path}/stream")) for _ in range(25)]
        play(server.admin, path, ACTIONS[:5])
        assert all(seqs(events.take(6)) == [1, 2, 3, 4, 5, 6] for events in crowd)
        play(other.admin, path, ACTIONS[5:6])
        assert all(seqs(events.take(1)) == [7] for events in crowd)
        other.stop()
        # An answer that was cut off, not ended, would raise here.
        assert all(list(events) == [] for events in crowd)
    assert '"level":"error"' not in other.log()
