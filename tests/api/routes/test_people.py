import uuid

import pytest

from tests.support.api import answer, every_item, new_game, problem, signed_in
from tests.support.organiser import Organiser, end_game
from tests.support.postgres import sql
from tests.support.seasons import casual_game, column, new_season, past_event, ratings_after, table_of


@pytest.fixture
def club(server):
    return signed_in(server, "organiser")


def duels(client, *names, **options):
    """For each name an event in which it beats Boris. Gives the winners' ids."""
    return [f"{past_event(client, [{name: 1, 'Boris': 0}], **options)}.p1" for name in names]


def people(client, **query):
    return [(each["player"]["name"], each["wins"]) for each in every_item(client, "/v1/people", limit=2, **query)]


def post(client, person, path, status=201, **body):
    return answer(client.post(f"/v1/people/{person}/{path}", json=body), status)


def decisions(client, person):
    return answer(client.get(f"/v1/people/{person}/identity"), 200)["decisions"]


def undo(client, person, decision):
    assert client.delete(f"/v1/people/{person}/decisions/{decision['id']}").status_code == 204


def test_a_record_has_events_games_head_to_head_and_the_rating_over_time(server, club):
    games = [{"Алёна": 2, "Boris": 0}, {"Алёна": 1, "Boris": 1, "Vera": 3}, {"Алёна": 0.5, "Boris": 0.5}]
    first = past_event(club, games[:1], name="First")
    casual = casual_game(club, {"алена": 1, "Boris": 1, "Vera": 3})
    last = past_event(club, games[2:], name="Last")
    past_event(signed_in(server, "organiser"), [{"Алёна": 9, "Boris": 0}], public=True)
    season = new_season(club, last).rpartition("/")[2]

    record = answer(club.get(f"/v1/people/{casual}.red"), 200)
    assert record["player"] == {"id": f"{first}.p1", "name": "Алёна"}
    assert [game["rating"] for game in record["games"]] == [
        ratings_after(games[:count])["Алёна"] for count in (1, 2, 3)
    ]
    assert [(game["result"], game["game"]) for game in record["games"]] == [
        ("win", None),
        ("loss", casual),
        ("draw", None),
    ]
    assert [(each["event"]["name"], each["event"]["field"]) for each in record["events"]] == [("First", 2), ("Last", 2)]
    assert [(each["player"]["name"], *each["tally"].values()) for each in record["head_to_head"]] == [
        ("Boris", 1, 2, 0),
        ("Vera", 0, 0, 1),
    ]
    # The weight is 500.025² / √(2 × 500.025² + 2 × 250²).
    assert record["games"][0]["lines"] == [
        "Against Boris (1500 ± 500): weight 316.2 × (result 1 − expected 0.5) = +158.1.",
        "Rating: 1500 + 158 = 1658. Its uncertainty goes from 500 to 484.",
    ]
    assert [each["id"] for each in record["seasons"]] == [season]
    assert answer(club.get(f"/v1/people/{first}.p1", params={"season": season}), 200)["rating"] == 1500


def test_joined_spellings_are_one_person_in_later_events_too_until_that_is_undone(club):
    anna, anya, ann = duels(club, "Anna", "Anya", "Ann")
    first, second = post(club, anna, "joinings", other=anya), post(club, anya, "joinings", other=ann)
    duels(club, "ANYA")
    assert people(club) == [("Anna", 4), ("Boris", 0)]
    assert people(club, search="any") == [("Anna", 4)]
    assert [each["names"] for each in decisions(club, ann)] == [["Anna", "Anya"], ["Anna", "Ann"]]
    assert post(club, anna, "joinings", 409, other=ann)["code"] == "season.one_already"

    undo(club, anna, first)
    assert people(club) == [("Anna", 2), ("ANYA", 2), ("Boris", 0)]
    problem(club.delete(f"/v1/people/{anya}/decisions/{second['id']}"), 404, "not-found")


def test_a_joining_is_of_spellings_and_does_not_follow_an_entry_that_is_renamed(club):
    anna, anya, _ = duels(club, "Anna", "Anya", "Anya")
    post(club, anna, "joinings", other=anya)
    answer(club.patch(f"/v1/tournaments/{anya.replace('.', '/players/')}", json={"name": "Vera"}), 200)
    assert people(club) == [("Anna", 2), ("Boris", 0), ("Vera", 1)]


def test_parted_namesakes_are_two_people_until_that_is_undone(club):
    elder, younger, also_younger = duels(club, "Ivan", "Ivan", "Ivan")
    season = new_season(club, *(each.partition(".")[0] for each in (elder, younger, also_younger)))
    assert (
        post(club, elder, "partings", 400, appearances=[elder, younger, also_younger])["code"] == "season.nothing_left"
    )
    assert post(club, elder, "partings", 400, appearances=[elder.replace(".p1", ".p2")])["code"] == "season.not_theirs"

    parting = post(club, elder, "partings", appearances=[younger])
    post(club, elder, "partings", appearances=[also_younger])
    post(club, younger, "joinings", other=also_younger)
    assert [(row["player"]["id"], row["wins"]) for row in table_of(club, season) if row["wins"]] == [
        (younger, 2),
        (elder, 1),
    ]
    assert {row["player"]["name"] for row in table_of(club, season) if row["first_seen"]} == {"Ivan"}
    assert answer(club.get(f"/v1/people/{elder}/identity"), 200)["namesakes"] == [{"id": younger, "name": "Ivan"}]

    undo(club, elder, parting)
    assert [(row["player"]["id"], row["wins"]) for row in table_of(club, season) if row["wins"]] == [
        (elder, 2),
        (also_younger, 1),
    ]


def test_a_private_spelling_is_not_shown_and_organisers_people_are_not_joined(server, club):
    [full], [nickname] = duels(club, "Anna Petrova"), duels(club, "Raven", public=True)
    post(club, full, "joinings", other=nickname)
    assert answer(club.get(f"/v1/people/{nickname}"), 200)["player"]["name"] == "Anna Petrova"
    assert answer(server.client().get(f"/v1/people/{nickname}"), 200)["player"] == {"id": nickname, "name": "Raven"}
    [stranger] = duels(signed_in(server, "organiser"), "Anna")
    assert post(server.admin, full, "joinings", 409, other=stranger)["code"] == "season.other_organiser"


def test_a_name_erased_from_one_event_leaves_that_entry_by_itself(club):
    first, second = duels(club, "Anna", "Anna")
    copy = answer(
        club.post("/v1/tournaments/import", content=club.get(f"/v1/tournaments/{first[:36]}/export").content), 201
    )
    season = new_season(club, copy["id"], second[:36])
    assert column(club, season, "wins") == {"Anna": 2, "Boris": 0}
    answer(club.post(f"/v1/tournaments/{copy['id']}/erasures", json={"person": "p1"}), 201)
    assert column(club, season, "wins") == {None: 1, "Anna": 1, "Boris": 0}


def test_erasing_a_person_covers_all_of_the_organisers_events_and_games_and_moves_no_figure(server, club):
    name, nickname = (
        f"{start}{uuid.uuid4().hex.translate(str.maketrans('0123456789', 'ghijklmnop'))}" for start in "XY"
    )
    own, other_spelling = duels(club, name, nickname)
    post(club, own, "joinings", other=other_spelling)
    cup = Organiser(club, [name, "Boris"])
    [table] = cup.post("/rounds", mission="football", tables=[["p1", "p2"]])["tables"]
    end_game(club, table, 0, 1)
    cup.post("/penalties", player="p2", points=1, reason=f"Was rude to {name}")
    judged = Organiser(club, 2)
    judged.post("/judges", name=name)
    code = judged.post("/sign-up-link")["link"].rpartition("=")[2]
    answer(server.client().post(f"{judged.path}/sign-ups", json={"name": nickname, "code": code}), 201)
    signed_in(server, "judge", club, name=name)
    casual = casual_game(club, {"Boris": 1, name: 0}, title=f"Against {nickname}")
    answer(club.post("/v1/games/import", content=club.get(f"/v1/games/{casual}/export").content), 201)
    answer(club.post("/v1/tournaments/import", content=club.get(f"{cup.path}/export").content), 201)
    new_game(club, "any", seats=[{"seat": "red", "player": name}, {"seat": "blue"}])
    season = new_season(club, own[:36], other_spelling[:36], cup.id, casual={})
    before = table_of(club, season)

    mentions = answer(club.get(f"/v1/people/{own}/mentions"), 200)["items"]
    assert {each["text"] for each in mentions} == {f"Was rude to {name}", f"Against {nickname}"}
    erased = post(club, own, "erasures", texts=[each["digest"] for each in mentions])
    assert (len(erased["tournaments"]), len(erased["games"])) == (5, 3)

    tables = ("texts", "withheld_texts", "tokens", "tournament_players", "identities", "event_results", "games")
    holding = f"SELECT 1 FROM {{0}} WHERE {{0}}::text ~* '{name}|{nickname}'"
    assert [table for table in tables if sql(server.database_url, holding.format(table))] == []
    for row in before:
        row["player"]["name"] = row["player"]["name"] if row["player"]["name"] == "Boris" else None
    assert table_of(club, season) == before
    assert answer(club.get(f"/v1/games/{casual}/audit"), 200)["ok"]
    assert post(club, own, "partings", 409, appearances=[own])["code"] == "season.is_erased"
    duels(club, name)
    assert people(club, search=name) == [(name, 1)]


def test_an_erasure_spares_a_namesake_and_other_organisers(server, club):
    rival = signed_in(server, "organiser")
    _, younger = duels(club, "Ivan", "Ivan")
    duels(rival, "Ivan")
    post(club, younger, "partings", appearances=[younger])
    post(club, younger, "erasures")
    assert people(club) == people(rival) == [("Boris", 0), ("Ivan", 1)]
