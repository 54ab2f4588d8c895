"""What `serve --demo` shows. The tests share one service, since loading the demo takes seconds."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.api import answer, every_item
from tests.support.browser import drawn
from tests.support.server import Server


@pytest.fixture(scope="module")
def demo(postgres, tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("demo"), "--demo", database_url=postgres.create_database())) as server:
        yield server.start()


def named(demo, name):
    [tournament] = (each for each in every_item(demo.client(), "/v1/tournaments") if each["name"] == name)
    return tournament


def test_the_worked_games_and_a_finished_event_are_public(demo):
    results = [(game["mission"], game["score"]) for game in every_item(demo.client(), "/v1/games") if game["outcome"]]
    assert ("football", {"red": 2, "blue": 1}) in results
    assert ("leaders", {"red": 3, "blue": 0}) in results
    assert "shards" in dict(results)
    day = named(demo, "Autumn Open")
    assert (day["status"], day["player_count"], day["round"]) == ("finished", 24, 6)


def test_a_ruling_of_one_game_is_overturned(demo):
    [dispute] = [each for each in every_item(demo.client(), "/v1/disputes") if each["tournament"] is None]
    assert (dispute["clause"], dispute["finding"]) == ("F43", "overturned")
    assert answer(demo.client().get(f"/v1/games/{dispute['game']}"), 200)["score"] == {"red": 1, "blue": 1}


def test_a_tournament_is_in_its_second_round(demo):
    cup = named(demo, "Winter Cup")
    assert (cup["status"], cup["round"]) == ("running", 2)
    tables = answer(demo.client().get(f"/v1/tournaments/{cup['id']}/rounds/2"), 200)["tables"]
    assert {table["status"] for table in tables} == {"playing", "finished"}
    records = every_item(demo.client(), "/v1/players/history", player="Anna")
    [record] = (each for each in records if len(each["rounds"]) <= 2)
    assert (record["rounds"][0]["result"], record["rounds"][0]["score"]) == ("win", 2)


def test_a_rebuild_and_a_second_start_change_nothing(demo):
    def seen():
        lists = [every_item(demo.client(), f"/v1/{path}") for path in ("games", "disputes", "tournaments")]
        return [*lists, every_item(demo.client(), "/v1/players/history", player="Anna")]

    before = seen()
    assert demo.run("rebuild").returncode == 0
    assert seen() == before
    demo.stop()
    demo.start()
    assert seen() == before


def test_the_front_page_leads_to_a_replay_a_dispute_and_a_tournament(visit, demo):
    page = visit("/", at=demo)
    for invitation, landmark in {
        "Watch a replay": "Anna wins on points",
        "Read a disputed game": "Ruling overturned",
        "Follow a tournament": "Round 2 · Leaders",
        "See how an event ended": "Best painted",
    }.items():
        page.get_by_role("link", name=invitation).click()
        expect(page.get_by_text(landmark).first).to_be_visible()
        page.go_back()

    page.goto(f"/#token={demo.admin_token}")
    expect(page.get_by_role("button", name="Owner")).to_be_visible()
    assert page.url == f"{demo.url}/"
    drawn(page)
