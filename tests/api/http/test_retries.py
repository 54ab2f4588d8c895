"""Idempotency keys, offline queues, and processes that share one database."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.api import answer, every_item, new_game, play, play_example, problem
from tests.support.server import Server

RED_ROLLS = {"type": "roll", "seat": "red", "faces": [8]}
BLUE_ROLLS = {"type": "roll", "seat": "blue", "faces": [3]}
IMPOSSIBLE = BLUE_ROLLS | {"faces": [11]}


@pytest.fixture(scope="module")
def twin(server, tmp_path_factory):
    """A second process of the same service."""
    shared = {"database_url": server.database_url, "key_dir": server.key_dir, "admin_token": server.admin_token}
    twin = Server(tmp_path_factory.mktemp("twin"), **shared)
    try:
        yield twin.start()
    finally:
        twin.close()


def keyed(key, **headers):
    return {"Idempotency-Key": key, **headers}


def last_seq(client, path):
    return answer(client.get(path), 200)["seq"]


def test_a_retry_gets_the_first_answer_even_after_the_service_was_killed(twin):
    def post(path, body, key):
        response = twin.client(twin.admin_token).post(path, json=body, headers=keyed(key, **{"If-Match": '"1.1"'}))
        return response.status_code, response.json()

    opened = post("/v1/games", {"mission": "football"}, "restart")
    path = f"/v1/games/{opened[1]['id']}"
    requests = [(f"{path}/actions", IMPOSSIBLE, "refused"), (f"{path}/actions", RED_ROLLS, "restart")]
    first = [post(*request) for request in requests]
    assert [status for status, _ in first] == [422, 201]
    play(twin.admin, path, [BLUE_ROLLS])

    twin.kill()
    twin.start()
    assert post("/v1/games", {"mission": "football"}, "restart") == opened
    assert [post(*request) for request in requests] == first
    assert last_seq(twin.admin, path) == 4


def test_a_key_belongs_to_its_token_and_to_its_first_request(server):
    path, game = new_game(server.admin)
    red, blue = (server.client(game["tokens"][seat]) for seat in ("red", "blue"))
    answer(red.post(f"{path}/actions", json=RED_ROLLS, headers=keyed("1")), 201)
    problem(red.post(f"{path}/actions", json=RED_ROLLS | {"faces": [9]}, headers=keyed("1")), 409, "key-reused")
    answer(blue.post(f"{path}/actions?dry_run=true", json=BLUE_ROLLS, headers=keyed("1")), 201)
    assert answer(blue.post(f"{path}/actions", json=BLUE_ROLLS, headers=keyed("1")), 201)["seq"] == 3
    too_long = red.post(f"{path}/actions", json=RED_ROLLS, headers=keyed("k" * 256))
    assert problem(too_long, 400, "malformed")["field"] == "Idempotency-Key"


def test_a_post_that_writes_no_entry_keeps_its_key_too(server, twin):
    def post(service, sheet):
        return service.admin.post("/v1/rosters?mission=football", content=sheet, headers=keyed("roster"))

    first = post(server, "name,level\nScout,30\n")
    assert first.is_success, first.text
    assert post(twin, "name,level\nScout,30\n").content == first.content
    problem(post(twin, "name,level\nKnight,50\n"), 409, "key-reused")


def test_a_queue_says_where_it_stopped_and_may_be_sent_again_mended(server):
    path, _ = new_game(server.admin)

    def upload(**queue):
        body = {"actions": list(queue.values()), "keys": list(queue)}
        return answer(server.admin.post(f"{path}/actions/batch", json=body), 200)

    alone = answer(server.admin.post(f"{path}/actions", json=RED_ROLLS, headers=keyed("a")), 201)
    concession = {"type": "concede", "seat": "red"}
    first = upload(a=RED_ROLLS, b=IMPOSSIBLE, c=concession)
    assert (first["results"], first["stopped"]["index"]) == ([alone], 1)
    assert first["stopped"]["problem"]["type"] == "urn:letopis:problem:action-refusal"
    assert [ruling["clause"] for ruling in first["stopped"]["refusal"]["rulings"]] == ["G05"]
    assert upload(a=RED_ROLLS, b=IMPOSSIBLE, c=concession) == first
    assert upload(a=RED_ROLLS, b=BLUE_ROLLS)["stopped"]["problem"]["type"] == "urn:letopis:problem:key-reused"

    mended = upload(a=RED_ROLLS, b2=BLUE_ROLLS, c=concession)
    assert ([result["seq"] for result in mended["results"]], mended["stopped"]) == ([2, 4, 5], None)


def test_a_batch_under_one_key_is_written_once_and_stops_at_another_seats_action(server):
    path, game = new_game(server.admin)
    red = server.client(game["tokens"]["red"])

    def post(*actions):
        return red.post(f"{path}/actions/batch", json={"actions": actions}, headers=keyed("whole"))

    first = answer(post(RED_ROLLS, BLUE_ROLLS), 200)
    assert (first["stopped"]["index"], first["stopped"]["problem"]["status"]) == (1, 403)
    assert answer(post(RED_ROLLS, BLUE_ROLLS), 200) == first
    problem(post(RED_ROLLS), 409, "key-reused")
    assert last_seq(red, path) == 2


@pytest.mark.parametrize("stale_at_first", [False, True])
def test_a_batch_under_one_key_is_answered_again_after_play_has_gone_on(server, twin, stale_at_first):
    path, _ = new_game(server.admin)

    def post(service, **headers):
        body = {"actions": [RED_ROLLS, IMPOSSIBLE, BLUE_ROLLS]}
        client = service.client(server.admin_token)
        return client.post(f"{path}/actions/batch", json=body, headers=keyed("whole") | headers)

    if stale_at_first:
        assert post(server, **{"If-Match": '"9"'}).status_code == 412
    first = answer(post(server), 200)
    assert ([result["seq"] for result in first["results"]], first["stopped"]["refusal"]["seq"]) == ([2], 3)
    answer(server.admin.post(f"{path}/actions", json=BLUE_ROLLS), 201)
    assert answer(post(twin), 200) == first
    assert last_seq(server.admin, path) == 4


def test_twenty_writers_racing_through_two_processes_lose_and_double_nothing(server, twin):
    path, _ = new_game(server.admin)

    def write(writer):
        """Each sends its own actions, and one that all share, by turns to each process."""
        clients = [service.client(server.admin_token) for service in (server, twin)]
        told = []
        for turn, note in enumerate([f"{writer}.{n}" for n in range(3)] + ["shared"]):
            action = {"type": "adjust_score", "seat": "red", "points": 1, "note": note}
            response = clients[(writer + turn) % 2].post(f"{path}/actions", json=action, headers=keyed(note))
            told.append((answer(response, 201)["seq"], note))
        return told

    with ThreadPoolExecutor(20) as pool:
        told = {each for answers in pool.map(write, range(20)) for each in answers}

    log = every_item(twin.admin, f"{path}/log")
    assert [entry["prev"] for entry in log[1:]] == [entry["hash"] for entry in log[:-1]]
    assert [(entry["seq"], *entry["texts"].values()) for entry in log[1:]] == sorted(told)
    for service in (server, twin):
        assert answer(service.admin.get(path), 200)["score"] == {"red": 61, "blue": 0}


def test_a_process_that_is_behind_decides_on_the_game_as_it_really_is(server, twin):
    path, _ = new_game(server.admin)
    play(twin.admin, path, [RED_ROLLS])
    answer(server.admin.post(f"{path}/actions", json=BLUE_ROLLS, headers={"If-Match": '"2.2"'}), 201)
    problem(twin.admin.post(f"{path}/actions", json=BLUE_ROLLS, headers={"If-Match": '"2.2"'}), 412, "stale")
    assert answer(twin.admin.get(path), 200) == answer(server.admin.get(path), 200)


def test_a_token_revoked_through_one_process_is_refused_by_the_other(server, twin):
    issued = answer(server.admin.post("/v1/tokens", json={"role": "app"}), 201)
    app = twin.client(issued["token"])
    answer(app.get("/v1/tokens/self"), 200)
    assert server.admin.delete(f"/v1/tokens/{issued['id']}").status_code == 204
    assert "revoked" in problem(app.get("/v1/tokens/self"), 401, "unauthorized")["detail"]


def test_a_rebuild_gives_the_same_rows_from_the_log_alone(server, twin):
    path, game = play_example(twin.admin, "leaders")
    play(server.admin, path, [{"type": "grant_undo", "seat": "red", "to": 5}])
    server.admin.get("/v1/games")

    def rows(database):
        queries = ("SELECT g::text FROM games g WHERE id = %s", "SELECT r::text FROM rulings r WHERE game = %s")
        return [sorted(database.execute(query, [game["id"]])) for query in queries]

    with psycopg.connect(server.database_url, autocommit=True) as database:
        before = rows(database)
        database.execute("UPDATE games SET status = 'lost' WHERE id = %s", [game["id"]])
        database.execute("DELETE FROM rulings WHERE game = %s", [game["id"]])
        assert server.run("rebuild").returncode == 0
        assert all(before)
        assert rows(database) == before
