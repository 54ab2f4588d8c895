"""A place is worth 10, and 2 for each player below, and 10, 6 or 3 more on the podium. Ratings are reckoned apart."""

import uuid
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.api import answer, every_item, new_game, problem, signed_in
from tests.support.organiser import Organiser, dispute, end_game, overturn
from tests.support.seasons import casual_game, column, new_season, past_event, ratings_after, table_of

# Anna, Vera, Boris, Gleb: the two with one win have met equal opponents, and Vera's margin is the larger.
SPRING = [{"Anna": 2, "Boris": 0}, {"Vera": 5, "Gleb": 0}], [{"Anna": 1, "Vera": 0}, {"Boris": 1, "Gleb": 0}]
SUMMER = ([{"Boris": 3, "Anna": 2, "Daria": 1}],)


@pytest.fixture
def club(server):
    return signed_in(server, "organiser")


def tables(*events):
    return [table for event in events for round in event for table in round]


def test_a_season_adds_up_places_and_rates_every_table_in_the_order_of_the_days(club):
    summer, spring = past_event(club, *SUMMER, day="2027-07-01"), past_event(club, *SPRING, day="2027-04-01")
    season = new_season(club, summer, spring)
    rows = [(row["rank"], row["player"]["name"], row["points"]) for row in table_of(club, season)]
    assert rows == [(1, "Anna", 26 + 18), (2, "Boris", 15 + 24), (3, "Vera", 20), (4, "Daria", 13), (5, "Gleb", 10)]
    assert column(club, season, "rating") == ratings_after(tables(SPRING, SUMMER))
    assert answer(club.get(season), 200)["tournaments"] == [spring, summer]

    answer(club.patch(season, json={"best": 1, "points": {"taking_part": 0.5, "places": []}}), 200)
    assert column(club, season, "points") == {"Anna": 6.5, "Boris": 4.5, "Vera": 4.5, "Daria": 0.5, "Gleb": 0.5}
    changed = answer(club.patch(season, json={"tournaments": [summer], "name": "Summer"}), 200)
    assert (changed["name"], changed["best"]) == ("Summer", 1)
    assert column(club, season, "rating") == ratings_after(tables(SUMMER))
    assert club.delete(season).status_code == 204
    problem(club.get(f"{season}/standings"), 404, "not-found")


def test_a_place_is_explained_in_both_languages(club):
    spring, summer = past_event(club, *SPRING, name="Spring"), past_event(club, *SUMMER, name="Summer")
    season = new_season(club, spring, summer, best=1)
    path = f"{season}/standings/{spring}.p2"
    english, russian = (
        answer(club.get(path, headers={"accept-language": each}), 200)["lines"] for each in ("en", "ru")
    )
    assert english[:5] == [
        "Place 2 of 5: Boris. Points: 24.",
        "Below Anna on points: 24 against 26.",
        "Above Vera on points: 24 against 20.",
        "Spring: place 3 of 4. 10 for taking part + 2 × 1 for the players below + 3 for the place = 15."
        " It does not count, being outside the best 1.",
        "Summer: place 1 of 3. 10 for taking part + 2 × 2 for the players below + 10 for the place = 24.",
    ]
    assert english[5].startswith("Rating after 3 games: 1500 − 158 + ")
    assert f"= {ratings_after(tables(SPRING, SUMMER))['Boris']}," in english[5]
    assert russian[0] == "2-е место из 5: Boris. Очки: 24."


def test_a_verdict_and_a_corrected_slip_reach_the_season_at_once(club):
    cup = Organiser(club, ["Anna", "Boris"])
    season = new_season(club, cup.id, past_event(club, *SUMMER))
    [table] = cup.post("/rounds", mission="football", tables=[["p1", "p2"]])["tables"]
    assert column(club, season, "points")["Anna"] == 18

    end_game(club, table, 1, 0)
    assert column(club, season, "rating") == ratings_after([{"Anna": 1, "Boris": 0}, *tables(SUMMER)])
    opened = dispute(club, table, "blue")
    assert answer(club.get(f"{season}/standings"), 200)["provisional"]
    overturn(club, opened, {"type": "adjust_score", "seat": "blue", "points": 2})
    assert column(club, season, "rating") == ratings_after([{"Anna": 1, "Boris": 2}, *tables(SUMMER)])
    assert column(club, season, "points")["Anna"] == 16 + 18
    cup.post("/results", table=1, scores={"p1": 4, "p2": 4})
    assert column(club, season, "rating") == ratings_after([{"Anna": 4, "Boris": 4}, *tables(SUMMER)])


def test_byes_forfeits_and_unplayed_games_give_a_place_and_move_no_rating(club):
    cup = Organiser(club, 5)
    cup.post("/rounds", mission="any", tables=[["p1", "p2"], ["p3", "p4"]])
    cup.post("/results", table=1, forfeits=["p2"])
    cup.post("/results", table=2, unplayed=True)
    cup.post("/players", name="Too late")
    assert column(club, new_season(club, cup.id), "rating") == {f"Player {number}": 1500 for number in range(1, 6)}


def test_a_ladder_counts_the_casual_games_of_its_days_and_no_forks_or_nameless_seats(club):
    games = [{"Anna": 1, "Boris": 0}, {"Boris": 2, "Vera": 2, "Anna": 0, "Gleb": 1}]
    ladder = new_season(club, casual={"loss": 0.5}, ranked_by="rating")
    assert table_of(club, ladder) == []
    first, _ = (casual_game(club, scores) for scores in games)
    answer(club.post(f"/v1/games/{first}/forks", json={}), 201)
    answer(club.post("/v1/games/import", content=club.get(f"/v1/games/{first}/export").content), 201)
    casual_game(club, {"Anna": 5, "anna": 0})
    casual_game(club, {"Anna": 5, None: 0})
    new_game(club, "any", seats=[{"seat": "red", "player": "Anna"}, {"seat": "blue", "player": "Egor"}])

    expected = ratings_after(games)
    assert list(column(club, ladder, "rating").items()) == sorted(expected.items(), key=lambda each: -each[1])
    assert column(club, ladder, "points") == {"Anna": 3.5, "Boris": 1.5, "Vera": 1, "Gleb": 0.5}
    later = datetime.now(UTC).date() + timedelta(days=2)
    answer(club.patch(ladder, json={"casual": {"since": str(later)}}), 200)
    assert table_of(club, ladder) == []


def test_what_is_private_counts_only_for_those_who_may_read_it(server, club):
    spring, secret = past_event(club, *SPRING, public=True), past_event(club, *SUMMER, name="Hidden")
    casual_game(club, {"Anna": 0, "Zoya": 1})
    season = new_season(club, spring, secret, public=True, casual={})
    assert {"Daria", "Zoya"} < column(club, season, "rating").keys()
    for stranger in (
        server.client(),
        signed_in(server, "organiser"),
        signed_in(server, "app", club, tournament=spring),
    ):
        assert column(stranger, season, "rating") == ratings_after(tables(SPRING))
        reads = (season, f"{season}/standings", f"{season}/standings/{spring}.p1", f"/v1/people/{spring}.p1")
        told = "".join(str(answer(stranger.get(path), 200)) for path in reads)
        assert [word for word in ("Daria", "Zoya", "Hidden", secret) if word in told] == []
        for path in (f"{season}/standings/{secret}.p1", f"/v1/people/{secret}.p1", f"/v1/seasons?tournament={secret}"):
            assert stranger.get(path).status_code in (401, 404)

    answer(club.post(f"/v1/tournaments/{secret}/make-public"), 200)
    assert column(server.client(), season, "rating") == ratings_after(tables(SPRING, SUMMER))
    answer(club.patch(season, json={"public": False}), 200)
    problem(server.client().get(f"{season}/standings"), 401, "unauthorized")
    assert every_item(server.client(), "/v1/seasons", tournament=spring) == []
    assert answer(server.client().get(f"/v1/people/{spring}.p1"), 200)["seasons"] == []


def test_a_league_takes_other_organisers_public_events_and_counts_a_copy_once(server, club):
    rival = signed_in(server, "organiser")
    theirs, private = past_event(rival, *SPRING, public=True), past_event(rival, *SUMMER)
    copy = answer(
        club.post("/v1/tournaments/import", content=club.get(f"/v1/tournaments/{theirs}/export").content), 201
    )
    league = new_season(club, theirs, copy["id"], past_event(club, *SUMMER))
    assert column(club, league, "rating") == ratings_after(tables(SPRING, SUMMER))
    assert [each["id"] for each in answer(club.get(league), 200)["events"] if each["duplicate"]] == [copy["id"]]
    problem(club.patch(league, json={"tournaments": [private]}), 404, "not-found")


def test_a_bad_season_is_refused_and_a_repeated_one_is_made_once(club):
    event, game = past_event(club, *SUMMER), casual_game(club, {"Anna": 1, "Boris": 0})
    for id in (str(uuid.uuid4()), game):
        assert (
            id
            in problem(club.post("/v1/seasons", json={"name": "Year", "tournaments": [id]}), 404, "not-found")["detail"]
        )
    for field, bad in {
        "tournaments": {"tournaments": [event, event]},
        "best": {"best": 0},
        "casual.until": {"casual": {"since": "2027-02-01", "until": "2027-01-01"}},
    }.items():
        assert answer(club.post("/v1/seasons", json={"name": "Year", **bad}), 400)["field"] == field
    body = {"name": "Year", "tournaments": [event]}
    once, again = (answer(club.post("/v1/seasons", json=body, headers={"idempotency-key": "k"}), 201) for _ in range(2))
    later = new_season(club, event)
    listed = [each["id"] for each in every_item(club, "/v1/seasons", tournament=event, limit=1)]
    assert (once, listed) == (again, [later.rpartition("/")[2], once["id"]])
