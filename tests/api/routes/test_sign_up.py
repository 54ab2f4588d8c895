"""Signing up with no token, being admitted, and checking in."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from letopis.tournament.day import signups
from letopis.tournament.day.signups import NewSignUp
from letopis.tournament.refusals import Full
from tests.support.api import answer, problem
from tests.support.club import Club
from tests.support.organiser import Organiser


def code_of(cup):
    return cup.post("/sign-up-link")["link"].partition("?code=")[2]


def test_a_stranger_signs_up_to_a_private_event_and_gets_her_token_once_she_is_admitted(server):
    details = {"date": "2027-03-13", "place": "Bastion", "description": "Bring dice.", "points_limit": 2000}
    cup, street = Organiser(server.admin, details=details), server.client()
    code = code_of(cup)
    invitation = answer(street.get(f"{cup.path}/invitation", params={"code": code}), 200)
    assert invitation == {"name": "Cup", "details": details, "open": True}
    problem(street.get(cup.path, params={"code": code}), 401, "unauthorized")
    request = {"name": "Ольга", "club": "Бастион", "code": code}
    first = answer(street.post(f"{cup.path}/sign-ups", json=request), 201)
    assert (first["status"], first["token"]) == ("waiting", None)
    assert [(each["name"], each["club"]) for each in cup.get("/sign-ups")["items"]] == [("Ольга", "Бастион")]
    assert "Ольга" not in "".join(server.admin.get(cup.path + each).text for each in ("/log", "/export", "/history"))

    server.admin.delete(f"{cup.path}/sign-up-link")
    cup.post("/sign-ups/admit", sign_ups=[first["id"]])
    again = answer(street.post(f"{cup.path}/sign-ups", json=request | {"key": first["key"]}), 201)
    card = answer(server.client(again["token"]).get(f"{cup.path}/players/{again['player']}/card"), 200)
    assert (card["player"]["name"], card["player"]["club"], cup.get("/sign-ups")["items"]) == ("Ольга", "Бастион", [])
    assert first["key"] not in server.admin.get(f"{cup.path}/export").text


def test_a_new_link_ends_the_old_one_and_bad_sign_ups_change_nothing(server):
    cup, street = Organiser(server.admin, ["Алёна"]), server.client()
    old, code = code_of(cup), code_of(cup)
    answer(street.post(f"{cup.path}/sign-ups", json={"name": "Boris", "code": code}), 201)
    before = cup.get()["seq"]
    for request, status, fault in (
        ({"name": "Vera"}, 401, "access.private"),
        ({"name": "Vera", "code": old}, 403, "signup.link_lapsed"),
        ({"name": "Vera", "code": "я"}, 403, "signup.link_lapsed"),
        ({"name": " ", "code": code}, 400, "player.needs_name"),
        ({"name": "алена", "code": code}, 409, "signup.namesake"),
        ({"name": "BORIS ", "code": code}, 409, "signup.namesake"),
    ):
        assert answer(street.post(f"{cup.path}/sign-ups", json=request), status)["code"] == fault
    assert cup.post("/sign-ups/admit", 409, sign_ups=["s1", "s2"])["code"] == "signup.not_waiting"
    assert cup.get()["seq"] == before


def test_a_declined_player_is_told_and_may_sign_up_again(server):
    cup, street = Organiser(server.admin, public=True), server.client()
    request = {"name": "Gleb", "key": "k" * 20}
    assert answer(street.post(f"{cup.path}/sign-ups", json=request), 409)["code"] == "signup.closed"
    code_of(cup)
    street.post(f"{cup.path}/sign-ups", json=request)
    assert server.admin.post(f"{cup.path}/sign-ups/decline", json={"sign_ups": ["s1"]}).status_code == 204
    assert answer(street.post(f"{cup.path}/sign-ups", json=request), 201)["status"] == "declined"
    assert answer(street.post(f"{cup.path}/sign-ups", json={"name": "Gleb"}), 201)["id"] == "s2"


def test_a_crowd_that_signs_up_at_once_and_twice_each_is_listed_once_each(server):
    cup, street = Organiser(server.admin, public=True), server.client()
    code_of(cup)
    requests = [{"name": f"Player {number}", "key": f"{number:020}"} for number in range(8) for _ in "12"]
    with ThreadPoolExecutor(8) as pool:
        answers = [*pool.map(lambda each: answer(street.post(f"{cup.path}/sign-ups", json=each), 201), requests)]
    assert len({each["id"] for each in answers}) == len(cup.get("/sign-ups")["items"]) == 8


def test_strangers_cannot_make_the_log_grow_past_the_limits(monkeypatch):
    monkeypatch.setattr(signups, "MAX_WAITING", 2)
    monkeypatch.setattr(signups, "MAX_BY_ONE_LINK", 3)
    club = Club()

    def sign_up(name):
        club.do(signups.sign_up, NewSignUp(name), name * 64, {})

    club.apply(signups.open_sign_up(club.state))
    sign_up("a"), sign_up("b")
    with pytest.raises(Full, match="waiting"):
        sign_up("c")
    club.apply(signups.decline(club.state, ["s1", "s2"]))
    sign_up("c")
    with pytest.raises(Full, match="ask the organiser for a new one"):
        sign_up("d")
    club.apply(signups.open_sign_up(club.state))
    sign_up("d")


def test_those_who_did_not_check_in_are_dropped_at_one_stroke(server):
    cup = Organiser(server.admin, 4)
    assert cup.post("/check-ins/drop-absent", 409)["code"] == "signup.nobody_checked_in"
    assert cup.post("/check-ins", 400, players=["p1", "p9"])["code"] == "player.unknown"
    cup.post("/check-ins", 200, players=["p1", "p2", "p3"])
    cup.post("/check-ins", 200, players=["p2"], present=False)
    server.admin.patch(f"{cup.path}/players/p1", json={"club": "Bastion"})
    cup.post("/check-ins/drop-absent", 200)
    assert [(each["checked_in"], each["dropped"]) for each in cup.get("/players")["items"]] == [
        (True, False),
        (False, True),
    ] * 2
