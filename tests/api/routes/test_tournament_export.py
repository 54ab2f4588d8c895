import json
from datetime import UTC, datetime
from hashlib import sha256
from uuid import UUID, uuid4

import psycopg
import pytest

from letopis.record.entries import Head
from letopis.record.exports import read_export, write_seal
from letopis.store.keys import KeyRing
from letopis.tournament.audit import audit_tournament
from tests.support.api import answer, every_item, problem, signed_in
from tests.support.organiser import Organiser, end_game


@pytest.fixture
def cup(server):
    """Its entries are the opening, the players, the round, and the citation of table 1. Table 2 plays on."""
    cup = Organiser(signed_in(server, "organiser"), ["Annabel", "Boris", "Vera", "Gleb"])
    end_game(
        cup.client, cup.post("/rounds", mission="football", tables=[["p1", "p2"], ["p3", "p4"]])["tables"][0], 2, 1
    )
    return cup


def exported(client, path):
    return client.get(f"{path}/export").content


def streams(file):
    """Each stream of an export as its lines, the seal last."""
    found = [[]]
    for line in file.splitlines():
        found[-1].append(line)
        if line.startswith(b'{"type":"seal"'):
            found.append([])
    return found[:-1]


def sealed(server, lines):
    """What an operator who holds the server's key can make of any lines."""
    head = Head(UUID(json.loads(lines[0])["stream"]), len(lines), sha256(lines[-1]).hexdigest())
    return [*lines, write_seal(head, (), datetime.now(UTC), KeyRing(server.key_dir).signer())]


def faults(server, lines):
    sections = read_export(lines)
    audited = audit_tournament(next(sections), sections, KeyRing(server.key_dir).public_keys())
    return [(fault.seq, str(fault.message)) for each in audited for fault in each.report.faults]


def test_an_import_keeps_every_entry_and_hash_and_is_read_only(server, cup):
    file, importer = exported(cup.client, cup.path), signed_in(server, "organiser")
    copy = answer(importer.post("/v1/tournaments/import", content=file), 201)
    path = f"/v1/tournaments/{copy['id']}"
    assert (copy["imported"], copy["sealing"]["stream"], copy["sealing"]["trusted"]) == (True, cup.id, True)
    assert exported(importer, path) == file
    game = importer.get(f"{path}/rounds/1").json()["tables"][0]["game"]
    assert importer.get(f"/v1/games/{game}").json()["score"] == {"red": 2, "blue": 1}
    assert len(every_item(importer, "/v1/games", tournament=copy["id"])) == 2
    problem(importer.post(f"{path}/players", json={"name": "Late"}), 409, "conflict")
    problem(cup.client.get(path), 404, "not-found")


def test_an_export_that_powershell_saved_as_utf_16_imports(cup):
    file = exported(cup.client, cup.path)
    copy = answer(cup.client.post("/v1/tournaments/import", content=file.decode().encode("utf-16")), 201)
    assert exported(cup.client, f"/v1/tournaments/{copy['id']}") == file


FORGERIES = {
    "a game left out": (lambda server, own, games: own + games[1], 3, "is missing from the file"),
    "an edited entry": (lambda server, own, games: [own[0].replace(b'"win":3', b'"win":9'), *own[1:]], 1, "changed"),
    "a result that the game does not give": (
        lambda server, own, games: [
            *sealed(server, [*own[:3], own[3].replace(b'"score":2', b'"score":7')]),
            *games[0],
            *games[1],
        ],
        4,
        "does not give the result",
    ),
    "a result left uncited": (
        lambda server, own, games: [*sealed(server, own[:3]), *games[0], *games[1]],
        None,
        "does not cite",
    ),
    "a game cut short": (
        lambda server, own, games: [*own, *sealed(server, games[0][:1]), *games[1]],
        4,
        "has no entry 2",
    ),
    "other options than were pinned": (
        lambda server, own, games: [
            *sealed(server, [*own[:2], own[2].replace(b'"tolerance":0.05', b'"tolerance":0.5')]),
            *games[0],
            *games[1],
        ],
        3,
        "not the one that was published",
    ),
    "a round for players who never entered": (
        lambda server, own, games: sealed(server, [*own[:2], own[2].replace(b'"p4"', b'"p9"')]),
        3,
        "no player p9",
    ),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_export_fails_its_audit_and_is_refused_whole(server, cup, forgery):
    own, *games = streams(exported(cup.client, cup.path))
    assert faults(server, [*own, *games[0], *games[1]]) == []
    forge, seq, cause = FORGERIES[forgery]
    forged = forge(server, own, games)
    found_at, message = faults(server, forged)[0]
    assert (found_at, cause in message) == (seq, True), message
    before = every_item(cup.client, "/v1/games")
    assert cause in answer(cup.client.post("/v1/tournaments/import", content=b"\n".join(forged)), 400)["detail"]
    assert every_item(cup.client, "/v1/games") == before


@pytest.mark.parametrize(("times", "cause"), [(1, "is not its game's"), (2, "does not give the result")])
def test_a_slip_that_was_altered_in_the_tournament_alone_fails_the_audit(server, cup, times, cause):
    """The entry holds the score twice: as it was typed, and as its game is cited to give it."""
    cup.post("/results", table=2, scores={"p3": 5, "p4": 0})
    own, *games = streams(exported(cup.client, cup.path))
    forged = sealed(server, [*own[:4], own[4].replace(b'"score":5', b'"score":6', times)])
    seq, message = faults(server, [*forged, *games[0], *games[1]])[0]
    assert (seq, cause in message) == (5, True)


def test_an_erased_player_leaves_no_name_anywhere_and_the_export_still_verifies(server, cup):
    copy = answer(cup.client.post("/v1/tournaments/import", content=exported(cup.client, cup.path)), 201)
    assert len(every_item(cup.client, "/v1/players/history", player="Annabel")) == 2
    for path, eraser in ((cup.path, server.client(cup.tokens["p1"])), (f"/v1/tournaments/{copy['id']}", cup.client)):
        assert eraser.post(f"{path}/erasures", json={"person": "p1"}).status_code == 201
        file = exported(cup.client, path)
        assert (b"Annabel" in file, b"Boris" in file, faults(server, file.splitlines())) == (False, True, [])
        leader = cup.client.get(f"{path}/standings").json()["items"][0]
        assert (leader["player"], leader["points"]) == ({"id": "p1", "name": None}, 3)
    assert every_item(cup.client, "/v1/players/history", player="Annabel") == []


@pytest.mark.parametrize("person", ["p1", "j1"])
def test_an_erasure_reaches_cancelled_games_tokens_copies_and_the_same_person_as_a_judge(server, person):
    name = f"Zlata {uuid4().hex}"
    cup = Organiser(signed_in(server, "organiser"), [name, "Boris", "Vera", "Gleb"])
    judge = server.client(cup.post("/judges", name=name, player="p1")["token"])
    seating = {"mission": "football", "tables": [["p1", "p2"], ["p3", "p4"]]}
    cup.post("/rounds", **seating)
    assert cup.client.delete(f"{cup.path}/rounds/1").status_code == 204
    own, other = (table["game"] for table in cup.post("/rounds", **seating)["tables"])
    answer(judge.post(f"/v1/games/{other}/corrections", json={"reason": f"I, {name}, saw it.", "remedies": []}), 201)
    for token in (
        {"role": "player", "tournament": cup.id, "player": "p1"},
        {"role": "seat", "game": own, "seat": "red"},
    ):
        answer(cup.client.post("/v1/tokens", json={"name": name, **token}), 201)
    answer(judge.post(f"{cup.path}/results", json={"table": 2, "unplayed": True, "note": f"Seen by {name}."}), 201)
    copy = answer(cup.client.post("/v1/tournaments/import", content=exported(cup.client, cup.path)), 201)
    cup.get("/standings")
    assert tables_that_hold(server, name) == {"texts", "tokens", "tournament_players"}

    eraser = server.client(cup.tokens["p1"]) if person == "p1" else cup.client
    answer(eraser.post(f"{cup.path}/erasures", json={"person": person}), 201)
    answer(cup.client.post(f"/v1/tournaments/{copy['id']}/erasures", json={"person": person}), 201)
    assert [read for read in ("", "/rounds", "/players") if name in cup.client.get(cup.path + read).text] == []
    assert tables_that_hold(server, name) == set()
    assert faults(server, exported(cup.client, cup.path).splitlines()) == []


def tables_that_hold(server, text):
    with psycopg.connect(server.database_url) as database:
        tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()").fetchall()
        search = 'SELECT FROM "{}" AS each WHERE CAST(each AS text) ILIKE %s'
        return {table for (table,) in tables if database.execute(search.format(table), [f"%{text}%"]).rowcount}


def test_a_tournaments_export_posted_as_a_game_is_pointed_to_its_route(cup):
    refused = cup.client.post("/v1/games/import", content=exported(cup.client, cup.path))
    assert "/v1/tournaments/import" in problem(refused, 400, "malformed")["detail"]
