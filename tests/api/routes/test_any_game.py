from itertools import combinations

import pytest

from tests.support.api import answer, every_item, play, signed_in
from tests.support.organiser import Organiser, dispute, ids, overturn

TITLE = "Crusade <b>&</b> {0}"


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


def test_players_report_and_confirm_a_round_of_any_game_and_a_verdict_reaches_the_standings(server, organiser):
    def counted(mission):
        return answer(organiser.get(f"/v1/missions/{mission}/statistics"), 200)["games"]

    before = {mission: counted(mission) for mission in ("any", "football")}  # Other tests' public games count too.
    cup = Organiser(organiser, 2, rounds=[{"mission": "any", "title": TITLE}])
    round = cup.post("/rounds")
    (table,) = round["tables"]
    game, (red, blue) = f"/v1/games/{table['game']}", ids(table["players"])
    assert (round["plan"]["title"], answer(organiser.get(game), 200)["title"]) == (TITLE, TITLE)
    play(server.client(cup.tokens[red]), game, [{"type": "report_score", "seat": "red", "score": {"red": 61}}])
    ending = {"type": "report_result", "seat": "blue", "score": {"blue": 60}}
    play(server.client(cup.tokens[blue]), game, [ending])
    *_, last = play(organiser, game, [{"type": "confirm", "seat": seat} for seat in ("red", "blue")])
    assert (last["game_status"], cup.points()) == ("confirmed", {red: 3, blue: 0})
    overturn(organiser, dispute(organiser, table, "blue"), {"type": "adjust_score", "seat": "blue", "points": 1})
    assert cup.points() == {red: 1, blue: 1}
    answer(organiser.post("/v1/tournaments/import", content=organiser.get(f"{cup.path}/export").content), 201)
    assert {mission: counted(mission) - games for mission, games in before.items()} == {"any": 1, "football": 0}


def test_a_title_stays_out_of_the_chain_and_is_text_in_the_picture(organiser):
    cup = Organiser(organiser, 2, rounds=[{"mission": "any", "title": TITLE}])
    game = f"/v1/games/{cup.post('/rounds')['tables'][0]['game']}"
    assert "Crusade" not in str([entry["body"] for entry in cup.log() + every_item(organiser, f"{game}/log")])
    assert "Crusade &lt;b&gt;&amp;&lt;/b&gt; {0}" in organiser.get(f"{game}/board.svg").text
    assert [each["title"] for each in every_item(organiser, "/v1/games", tournament=cup.id)] == [TITLE]
    answer(organiser.post(f"{game}/erasures", json={"person": "organiser"}), 201)
    assert answer(organiser.get(game), 200)["title"] is None
    assert answer(organiser.get(f"{game}/audit"), 200)["ok"]


def test_tables_of_four_are_scored_by_places_and_meet_nobody_twice(organiser):
    cup, met = Organiser(organiser, 16, seed="fours"), []
    for number in (1, 2):
        tables = cup.post("/rounds", mission="any", table_size=4)["tables"]
        met += [frozenset(pair) for table in tables for pair in combinations(ids(table["players"]), 2)]
        cup.enter_results(tables)
        if number == 1:
            assert [cup.points()[id] for id in ids(tables[0]["players"])] == [3, 2, 1, 0]
    assert len(set(met)) == len(met) == 2 * 4 * 6


@pytest.mark.parametrize(
    ("players", "remainder", "sizes", "byes"),
    [
        (7, "byes", [4], 3),
        (3, "tables_of_two", [3], 0),
        (6, "tables_of_two", [4, 2], 0),
        (9, "tables_of_two", [4, 3, 2], 0),
        (21, "tables_of_two", [4, 4, 4, 4, 3, 2], 0),
        (22, "byes", [4] * 5, 2),
    ],
)
def test_those_left_over_from_tables_of_four_get_byes_or_smaller_games(organiser, players, remainder, sizes, byes):
    round = Organiser(organiser, players, remainder=remainder).post("/rounds", mission="any", table_size=4)
    assert ([len(table["seats"]) for table in round["tables"]], len(round["byes"])) == (sizes, byes)


def test_a_mission_is_not_played_at_a_table_of_another_size(organiser):
    refusal = Organiser(organiser, 4).post("/rounds", 400, mission="football", table_size=4)
    assert (refusal["field"], refusal["code"]) == ("table_size", "round.other_table_size")
