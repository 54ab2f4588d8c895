"""Handing in army lists, the points limit, and the seal."""

import json
import uuid
from zipfile import ZipFile

import pytest

from tests.contract.document import ROUTES
from tests.support.api import EXAMPLES, answer, signed_in
from tests.support.events import fed, now, streamed
from tests.support.organiser import Organiser
from tests.support.receiver import LOOPBACK, eventually

ANY = [{"mission": "any", "title": "Crusade"}]


def hand_in(client, cup, player, text, status=201, **query):
    return answer(client.post(f"{cup.path}/players/{player}/lists", content=text, params=query), status)


def text_for(client, cup, player):
    return [each["text"] for each in answer(client.get(f"{cup.path}/players/{player}/lists"), 200)["items"]]


def everything_read(client, cup, games):
    """What every read of the API gives, but for the streams."""
    texts = []
    for route in ROUTES.values():
        for game in games if "game_id" in route.parameters else games[:1]:
            ids = {"tournament_id": cup.id, "player_id": "p1", "round": 1, "game_id": game, "mission_id": "any"}
            if route.method == "GET" and not route.endless and ids.keys() >= set(route.parameters):
                texts.append(client.get(route.path.format_map(ids), params=route.query_example).text)
    return "".join(texts)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Captain (90 pts)\n\n10x Scouts (150 pts)\n  • 10x Shotgun", 240),
        ("Капитан — 90 очков\nСкауты — 150 очков\nИтого: 240".encode("cp1251"), 240),
        ("Captain (90 pts)\nScouts (150 pts)\nTotal: 200 pts", 240),
        ("name,points\nCaptain,90\nScouts,150\n", 240),
        (
            '<roster><costs><cost name="pts" value="240"/></costs><forces><force><selections>'
            '<selection name="Captain" number="1" type="model"><costs><cost name="pts" value="240"/></costs>'
            "</selection></selections></force></forces></roster>",
            240,
        ),
    ],
)
def test_a_list_of_any_game_is_added_up_and_held_to_the_limit(server, text, points):
    cup = Organiser(server.admin, 1, rounds=ANY, details={"points_limit": points - 1})
    own = server.client(cup.tokens["p1"])
    refusal = hand_in(own, cup, "p1", text, 400, points=100)
    assert (refusal["code"], text_for(own, cup, "p1")) == ("lists.over_limit", [])
    assert "costs 240 points, which is 1 over the limit of 239" in refusal["detail"]
    server.admin.patch(f"{cup.path}/details", json={"points_limit": points})
    assert hand_in(own, cup, "p1", text)["points"] == points
    [shown] = text_for(own, cup, "p1")
    assert "Captain" in shown or "Капитан" in shown
    server.admin.patch(f"{cup.path}/details", json={"points_limit": 200})
    assert [each["over_limit"] for each in cup.get("/lists")["items"]] == [True]


def test_a_list_with_no_costs_needs_its_total_stated_and_a_bad_file_changes_nothing(server):
    cup = Organiser(server.admin, 1, rounds=ANY, details={"points_limit": 100})
    own, before = server.client(cup.tokens["p1"]), cup.get()["seq"]
    assert hand_in(own, cup, "p1", "Some orcs", 400)["code"] == "lists.no_points"
    assert hand_in(own, cup, "p1", "Some orcs", 400, points=101)["code"] == "lists.over_limit"
    assert hand_in(own, cup, "p1", "orcs\n" * 10_000, 400, points=1)["code"] == "lists.too_long"
    for bad in (b"", b" \n ", b"\x89PNG\r\n\x1a\n\x00\x00\x00", b"PK\x03\x04broken"):
        hand_in(own, cup, "p1", bad, 400, points=1)
    hand_in(own, cup, "p1", "Some orcs", points=100, dry_run=True)
    assert cup.get()["seq"] == before
    assert hand_in(own, cup, "p1", "Some orcs", points=100)["text"] == "Some orcs"
    assert hand_in(server.admin, cup, "p1", "Orcs (150 pts)\nDiscount", points=99)["points"] == 99


def test_no_route_tells_a_sealed_list_until_it_is_revealed(start_server, new_receiver):
    server, word, earlier = start_server(env=LOOPBACK), uuid.uuid4().hex, uuid.uuid4().hex
    receiver, start = new_receiver(), now(server.admin)
    receiver.subscribe(server.admin)
    cup = Organiser(server.admin, 2, rounds=ANY, public=True, sealed_lists=True)
    own, rival, street = *map(server.client, cup.tokens.values()), server.client()
    text = f"{word} (77123.25 pts)\n" + "A long list of wargear\n" * 400 + word
    hand_in(own, cup, "p1", earlier)
    hand_in(own, cup, "p1", text)
    games = [table["game"] for table in cup.post("/rounds")["tables"]]
    playing_judge = server.client(cup.post("/judges", name="Player 2", player="p2")["token"])
    judge = server.client(cup.post("/judges", name="Pavel")["token"])

    def broadcast():
        seq = cup.get()["seq"]
        eventually(lambda: any(each["kind"] == "tournament" and each["seq"] == seq for each in receiver.messages()))
        told = [streamed(server.admin, cup.path), fed(server.admin, after=start), receiver.messages()]
        return json.dumps(told) + server.admin.get(f"{cup.path}/export").text

    for outsider in (street, rival, playing_judge, signed_in(server, "app", tournament=cup.id)):
        read = everything_read(outsider, cup, games)
        assert (word in read, "77123.25" in read) == (False, False)
    assert (word in broadcast(), "77123.25" in broadcast()) == (False, False)
    assert [text_for(each, cup, "p1") for each in (own, judge, server.admin, rival)] == [[text]] * 3 + [[None]]
    sealed_copy = answer(
        server.admin.post("/v1/tournaments/import", content=street.get(f"{cup.path}/export").content), 201
    )
    assert word not in server.admin.get(f"/v1/tournaments/{sealed_copy['id']}/players/p1/lists").text

    assert cup.post("/lists/reveal", 200)["lists"] == "revealed"
    assert text_for(street, cup, "p1") == [text]
    assert word in everything_read(street, cup, games) and earlier not in broadcast()
    export = street.get(f"{cup.path}/export").content
    copy = answer(server.admin.post("/v1/tournaments/import", content=export), 201)
    assert server.admin.get(f"/v1/tournaments/{copy['id']}/players/p1/lists").json()["items"][0]["text"] == text
    forged = export.replace(b"long list", b"fine list", 1)
    assert "never logged" in answer(server.admin.post("/v1/tournaments/import", content=forged), 400)["detail"]


def test_a_refereed_round_waits_for_the_reveal_and_then_plays_the_lists(server):
    cup = Organiser(server.admin, 2, rounds=[{"mission": "football"}], sealed_lists=True)
    own, sheet = server.client(cup.tokens["p1"]), (EXAMPLES / "rosters" / "anima.csv").read_bytes()
    roster = answer(own.post("/v1/rosters", content=sheet), 200)
    assert set(hand_in(own, cup, "p1", sheet)["missions"]) >= {"football", "leaders"}
    assert cup.post("/rounds", 409)["code"] == "lists.reveal_first"
    assert cup.post("/players", 409, name="Vera", rosters={"football": roster})["code"] == "lists.roster_in_the_open"
    change = server.admin.patch(f"{cup.path}/players/p2", json={"rosters": {"football": roster}})
    assert answer(change, 409)["code"] == "lists.roster_in_the_open"

    cup.post("/lists/reveal", 200)
    assert hand_in(own, cup, "p1", sheet, 409)["code"] == "lists.locked"
    assert hand_in(own, cup, "p1", "A better army", 409, mission="any")["code"] == "lists.locked"
    hand_in(server.client(cup.tokens["p2"]), cup, "p2", sheet)
    assert answer(own.delete(f"{cup.path}/players/p1/lists"), 409)["code"] == "lists.locked"
    [table] = cup.post("/rounds", tables=[["p1", "p2"]])["tables"]
    opening = server.admin.get(f"/v1/games/{table['game']}/log").json()["items"][0]["body"]
    names = [[unit["name"] for unit in each["units"]] for each in (opening["setup"]["seats"][0]["roster"], roster)]
    assert names[0] == names[1]


def test_an_opponent_can_read_a_roster_that_the_organiser_entered(server):
    cup = Organiser(server.admin)
    units = [{"name": "Scouts", "models": [{"name": "Sergeant"}, {"name": "Scout"}, {"name": "Scout"}]}]
    cup.post("/players", name="Vera", rosters={"shards": {"units": units}})
    assert text_for(server.admin, cup, "p1") == ["Scouts\n  1× Sergeant\n  2× Scout"]


def test_a_backup_holds_a_sealed_list_until_its_player_is_erased(start_server, tmp_path):
    server, word = start_server(), uuid.uuid4().hex
    cup = Organiser(server.admin, 2, sealed_lists=True)
    cup.post("/sign-up-link")
    for name in ("declined", "admitted"):
        cup.post("/sign-ups", name=f"{word} {name}")
    hand_in(server.admin, cup, "p1", f"{word} list")

    def saved():
        assert server.run("backup", tmp_path / f"{cup.get()['seq']}.letopis").returncode == 0
        with ZipFile(tmp_path / f"{cup.get()['seq']}.letopis") as backup:
            tables = b"".join(map(backup.read, backup.namelist()))
        return [name for name in ("declined", "admitted", "list") if f"{word} {name}".encode() in tables]

    assert saved() == ["declined", "admitted", "list"]
    server.admin.post(f"{cup.path}/sign-ups/decline", json={"sign_ups": ["s1"]})
    cup.post("/sign-ups/admit", sign_ups=["s2"])
    for person in ("p1", "p3"):
        cup.post("/erasures", person=person)
    cup.post("/lists/reveal", 200)
    assert saved() == []
