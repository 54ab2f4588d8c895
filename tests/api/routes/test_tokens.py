from uuid import uuid4

import psycopg
import pytest

from tests.support.api import answer, every_item, new_game, problem, signed_in
from tests.support.tokens import FAR_OFF, expire


def issue(client, **token):
    return client.post("/v1/tokens", json=token)


def test_a_token_learns_its_own_role_but_never_sees_a_secret_again(server):
    issued = answer(issue(server.admin, role="organiser", name="Клуб «Ладья»"), 201)
    client = server.client(issued.pop("token"))
    assert answer(client.get("/v1/tokens/self"), 200) == issued
    assert every_item(client, "/v1/tokens") == [issued]


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer lt_unknown", "Basic YTpi", b"Bearer \xff"])
def test_without_a_token_that_was_issued_the_answer_is_401(server, header):
    response = server.client().get("/v1/tokens/self", headers={"Authorization": header} if header else {})
    problem(response, 401, "unauthorized")
    assert response.headers["www-authenticate"] == "Bearer"


def test_the_database_holds_no_secret(server):
    issued = answer(server.admin.post("/v1/tokens", json={"role": "app"}, headers={"Idempotency-Key": "kept"}), 201)
    with psycopg.connect(server.database_url) as database:
        rows = database.execute("SELECT t::text FROM tokens t UNION ALL SELECT m::text FROM memos m").fetchall()
    stored = "".join(row for (row,) in rows)
    assert issued["id"] in stored
    assert issued["token"] not in stored
    assert issued["token"].encode().hex() not in stored


@pytest.mark.parametrize(
    ("issuer", "role", "status"),
    [("organiser", "judge", 201), ("organiser", "organiser", 403), ("organiser", "admin", 403), ("judge", "app", 403)],
)
def test_nobody_issues_a_token_as_strong_as_their_own_but_the_admin(server, issuer, role, status):
    assert issue(signed_in(server, issuer), role=role).status_code == status


@pytest.mark.parametrize(
    ("token", "field"),
    [
        ({"role": "king"}, "role"),
        ({"role": "seat", "seat": "red"}, "game"),
        ({"role": "app", "seat": "red"}, "seat"),
        ({"role": "judge", "player": "p1"}, "tournament"),
        ({"role": "app", "game": str(uuid4()), "tournament": str(uuid4())}, "tournament"),
        ({"role": "organiser", "organiser": str(uuid4())}, "organiser"),
        ({"role": "app", "expires_at": "2001-01-01T00:00:00Z"}, "expires_at"),
        ({"role": "app", "expires_at": "2999-01-01T00:00:00"}, "expires_at"),
        ({"role": "app", "expires_at": "9999-12-31T23:59:59-12:00"}, "expires_at"),
    ],
)
def test_a_token_that_makes_no_sense_is_refused_by_its_field(server, token, field):
    assert problem(issue(server.admin, **token), 400, "malformed")["field"] == field


def test_a_lost_seat_token_is_replaced_but_only_for_a_seat_of_the_game(server):
    path, game = new_game(server.admin)
    assert answer(signed_in(server, "seat", game=game["id"], seat="blue").get(path), 200)["own_seats"] == ["blue"]
    assert problem(issue(server.admin, role="seat", game=game["id"], seat="bleu"), 400, "malformed")["field"] == "seat"


def test_a_token_expires(server):
    issued = answer(issue(server.admin, role="app", expires_at=FAR_OFF), 201)
    expire(server, issued["id"])
    client = server.client(issued["token"])
    assert "expired" in problem(client.get("/v1/tokens/self"), 401, "unauthorized")["detail"]


def test_an_organiser_neither_lists_nor_revokes_the_tokens_of_another(server):
    mine, theirs = signed_in(server, "organiser"), signed_in(server, "organiser")
    judges = [answer(issue(mine, role="judge"), 201)["id"] for _ in range(3)]
    assert [token["id"] for token in every_item(mine, "/v1/tokens", role="judge", limit=2)] == sorted(judges)
    assert every_item(theirs, "/v1/tokens", role="judge") == []
    problem(theirs.delete(f"/v1/tokens/{judges[0]}"), 404, "not-found")


def test_a_second_token_of_an_organiser_reaches_the_same_things(server):
    first = answer(issue(server.admin, role="organiser"), 201)
    second = signed_in(server, "organiser", organiser=first["organiser"])
    assert first["id"] in [token["id"] for token in every_item(second, "/v1/tokens")]


def test_a_retry_gets_the_same_token_and_another_body_is_refused(server):
    organiser, key = signed_in(server, "organiser"), {"Idempotency-Key": "one"}
    first = answer(organiser.post("/v1/tokens", json={"role": "app", "name": "a"}, headers=key), 201)
    assert answer(organiser.post("/v1/tokens", json={"name": "a", "role": "app"}, headers=key), 201) == first
    problem(organiser.post("/v1/tokens", json={"role": "judge"}, headers=key), 409, "key-reused")
    assert len(every_item(organiser, "/v1/tokens")) == 2
