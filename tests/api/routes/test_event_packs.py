import csv
import io

import openpyxl
import pytest

from tests.support.api import answer, problem, signed_in
from tests.support.organiser import Organiser, end_game, ids

SEVEN = ["Anna", "Boris", "Vera", "Gleb", "Olga", "Lev", "Pavel"]
PAINT = {"id": "paint", "name": "Painting", "most": 10, "weight": 1}
SPORT = {"id": "sport", "name": "Sportsmanship", "per": "game", "entered_by": "opponents", "tiebreak": 1}
BAND = {"margin": 0, "winner": 1, "loser": 0}
BEST = {"id": "best", "name": "Best painted", "formula": {"paint": 1}}


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


def marks(extra, **values):
    return [{"extra": extra, "player": player, "value": value} for player, value in values.items()]


def copy_of(cup):
    export = cup.client.get(f"{cup.path}/export").content
    return f"/v1/tournaments/{answer(cup.client.post('/v1/tournaments/import', content=export), 201)['id']}"


def sheet(cup, name, language="en", **query):
    saved = cup.client.get(f"{cup.path}/{name}", params=query, headers={"accept-language": language})
    assert saved.status_code == 200, saved.text
    return saved.content


def test_a_whole_pack_is_scored_cut_erased_exported_and_read_back(server, organiser):
    cup = Organiser(organiser, SEVEN[:5], preset="20-0", extras=[PAINT, SPORT], awards=[BEST])
    first = cup.post("/rounds", mission="any", title="Crusade", tables=[["p1", "p2"], ["p3", "p4"]])
    cup.post("/players", name="Nina")
    late = cup.post("/rounds/1/tables", players=["p6"])
    for table, scores in zip([*first["tables"], late], [(90, 30), (50, 62), (40, 40)], strict=True):
        end_game(organiser, table, *scores)
    cup.post("/extras", scores=marks("paint", p2=9, p3=1))
    phone = server.client(cup.tokens["p5"])
    answer(phone.post(f"{cup.path}/extras", json={"scores": marks("sport", p6=4)}), 201)
    problem(phone.post(f"{cup.path}/extras", json={"scores": marks("paint", p5=4)}), 403, "forbidden")
    cup.post("/extras", scores=marks("sport", p3=1))
    # Nina and Olga are level, as are Vera and Boris, and sportsmanship parts them.
    points = [("p1", 20), ("p4", 12), ("p6", 10), ("p5", 10), ("p3", 9), ("p2", 9)]
    assert list(cup.points().items()) == points

    semis = cup.post("/rounds", cut=4, third_place=True)
    assert (semis["stage"], semis["plan"]["title"]) == ("semi_final", "Crusade")
    assert [ids(table["players"]) for table in semis["tables"]] == [["p1", "p5"], ["p4", "p6"]]
    end_game(organiser, semis["tables"][0], 10, 70)
    *_, final, third = cup.get("/standings")["bracket"]["matches"]
    assert [[side and side["seed"] for side in match["sides"]] for match in (final, third)] == [[4, None], [1, None]]
    end_game(organiser, semis["tables"][1], 33, 33)
    last = cup.post("/rounds")
    assert [table["stage"] for table in last["tables"]] == ["final", "third_place"]
    for table in last["tables"]:
        end_game(organiser, table, 0, 1)
    assert cup.post("/rounds", 409)["code"] == "cut.over"
    cup.post("/finish", 200)
    cup.post("/erasures", person="p2")

    standings = cup.get("/standings")
    assert [(row["player"]["id"], row["seed"]) for row in standings["items"]][:5] == [
        ("p5", 4),
        ("p4", 2),
        ("p6", 3),
        ("p1", 1),
        ("p3", None),
    ]
    assert (cup.points(), standings["awards"][0]["winner"]) == (dict(points), {"id": "p2", "name": None})
    assert b"Boris" not in organiser.get(f"{cup.path}/export").content
    copy = copy_of(cup)
    for part in ("/standings", "/extras"):
        assert answer(organiser.get(copy + part), 200) == cup.get(part)


def test_whoever_the_tables_leave_out_has_a_bye(organiser):
    cup = Organiser(organiser, SEVEN)
    round = cup.post("/rounds", mission="leaders", tables=[["p4", "p5"], ["p6", "p7"]])
    assert (len(round["tables"]), ids(round["byes"])) == (2, ["p1", "p2", "p3"])


def test_a_late_arrival_gets_a_game_and_a_slip_and_the_other_tables_stay(server, organiser):
    cup = Organiser(organiser, SEVEN)
    (rested,) = ids(cup.post("/rounds", mission="leaders")["byes"])
    cup.enter_results(cup.get("/rounds/1")["tables"][:1])
    before = cup.get("/rounds/1")["tables"]
    nina = cup.post("/players", name="Nina")
    added = [
        answer(
            organiser.post(f"{cup.path}/rounds/1/tables", json={"players": ["p8"]}, headers={"idempotency-key": "k"}),
            201,
        )
        for _ in range(2)
    ]
    round = cup.get("/rounds/1")
    assert (round["tables"], round["byes"], added[1]) == ([*before, added[0]], [], added[0])
    assert (added[0]["number"], ids(added[0]["players"])) == (4, [rested, "p8"])
    slip = cup.get("/rounds/1/slips")["items"][-1]
    for token in (nina["token"], slip["token"]):
        answer(server.client(token).get(f"/v1/games/{added[0]['game']}"), 200)
    end_game(organiser, added[0], 0, 1)
    assert (cup.points()[rested], cup.points()["p8"]) == (0, 3)
    copy_of(cup)


def test_a_judge_who_plays_cannot_score_her_own_painting(server, organiser):
    cup = Organiser(organiser, 2, extras=[PAINT])
    judge = server.client(cup.post("/judges", name="Vera", player="p1")["token"])
    problem(judge.post(f"{cup.path}/extras", json={"scores": marks("paint", p2=1, p1=10)}), 403, "forbidden")
    assert cup.get("/extras")["items"] == []


@pytest.mark.parametrize(
    ("settings", "field", "code"),
    [
        ({"scoring": {"points": "margin", "bands": [BAND | {"margin": 1}]}}, "scoring.bands[0].margin", "first_band"),
        ({"scoring": {"points": "margin", "bands": [BAND, BAND]}}, "scoring.bands[1].margin", "bands_must_rise"),
        ({"scoring": {"bands": [BAND]}}, "scoring.bands", "bands_need_margin"),
        ({"preset": "20-0", "scoring": {"win": 2}}, "preset", "preset_or_scoring"),
        ({"extras": [PAINT, PAINT]}, "extras[1].id", "id_taken"),
        ({"extras": [PAINT | {"id": "sos"}]}, "extras[0].id", "id_taken"),
        ({"extras": [PAINT, SPORT | {"name": " painting"}]}, "extras[1].name", "needs_own_name"),
        ({"extras": [PAINT | {"tiebreak": 1}, SPORT]}, "extras[1].tiebreak", "tiebreak_taken"),
        ({"extras": [PAINT | {"least": 11}]}, "extras[0].most", "most_below_least"),
        ({"extras": [PAINT | {"entered_by": "opponents"}]}, "extras[0].entered_by", "opponents_need_a_game"),
        ({"awards": [BEST]}, "awards[0].formula", "no_measure"),
        ({"rounds": [{"mission": "shards"}], "cut": {"size": 4, "after": 1}}, "cut.size", "is_a_final_table"),
    ],
)
def test_a_pack_that_makes_no_sense_is_refused_by_its_field(organiser, settings, field, code):
    cup = Organiser(organiser)
    before = cup.get()
    for response in (
        organiser.post("/v1/tournaments", json={"name": "Cup", **settings}),
        organiser.patch(cup.path, json=settings),
    ):
        refused = answer(response, 400)
        assert (refused["field"], refused["code"].partition(".")[2]) == (field, code)
    assert cup.get() == before


@pytest.fixture
def played(organiser):
    """Anna, Boris and Vera share a table, and the first two places. Gleb wins by forfeit, and Lev has a bye."""
    cup = Organiser(organiser, SEVEN[:6], extras=[PAINT], awards=[BEST], scoring={"places": [3, 1, 1]})
    cup.post("/rounds", mission="any", table_size=3, tables=[["p1", "p2", "p3"], ["p4", "p5"]])
    cup.post("/results", table=1, scores={"p1": 2, "p2": 2, "p3": 2})
    cup.post("/results", table=2, forfeits=["p5"])
    return cup


def test_the_standings_sheet_is_in_words_for_people_and_keeps_its_names_for_programs(played):
    played.post("/extras", scores=marks("paint", p1=8))
    header, first, *_ = csv.reader(io.StringIO(sheet(played, "standings", format="csv").decode("utf-8-sig")))
    assert header == ["rank", "player", "points", "sos", "esos", "victory_point_difference", "club", "paint", "awards"]
    workbook = openpyxl.load_workbook(io.BytesIO(sheet(played, "standings", "ru", format="xlsx", words=True)))
    header, first, *_ = workbook["Турнирная таблица"].values
    assert dict(zip(header, first, strict=True)) == {
        "Место": 1,
        "Игрок": "Anna",
        "Очки": 9.667,
        "Сила соперников": 1.667,
        "Расширенная сила соперников": 1.667,
        "Разница победных очков": 0,
        "Клуб": None,
        "Painting": 8,
        "Номинации": "Best painted",
    }


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_results_sheet_in_words_comes_back_whole(played, organiser, language, format):
    played.post("/rounds", mission="any", tables=[["p1", "p4"], ["p2", "p5"], ["p3", "p6"]])
    played.post("/results", table=1, scores={"p1": 0.123456, "p4": 7}, winner="p1")
    played.post("/results", table=2, unplayed=True)
    saved = sheet(played, "results", language, format=format, words=True)
    copy = answer(organiser.post("/v1/tournaments/import", content=saved), 201)

    def facts(rows):
        return [(row["round"], row["table"], row["player"]["name"], row["result"], row["score"]) for row in rows]

    read_back = answer(organiser.get(f"/v1/tournaments/{copy['id']}/results"), 200)["items"]
    assert facts(read_back) == facts(played.get("/results")["items"])
    in_codes = answer(organiser.post("/v1/tournaments/import", content=sheet(played, "results", format=format)), 201)
    assert len(copy["warnings"]) == len(in_codes["warnings"])
