"""A table has one result, and it lives in the table's game."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import answer, every_item, play, problem, signed_in
from tests.support.organiser import Organiser, dispute, ids, overturn


class Table:
    """The one table of a tournament's first round."""

    def __init__(self, client, players=2, **round):
        self.client, self.cup = client, Organiser(client, players)
        (self.shown,) = self.cup.post("/rounds", **{"mission": "any", "table_size": players} | round)["tables"]
        self.path, self.players = f"/v1/games/{self.shown['game']}", ids(self.shown["players"])
        self.result = f"{self.cup.path}/rounds/1/tables/1/result"

    def send(self, *scores, headers=None, **more):
        slip = {"table": 1, "scores": dict(zip(self.players, scores, strict=False)), **more}
        return self.client.post(f"{self.cup.path}/results", json=slip, headers=headers)

    def slip(self, *scores, **more):
        return answer(self.send(*scores, **more), 201)

    def withdraw(self):
        assert self.client.delete(self.result).status_code == 204

    def play(self, *actions):
        return play(self.client, self.path, actions)

    def overturn(self, *remedies):
        return overturn(self.client, dispute(self.client, self.shown, "blue"), *remedies)

    def game(self):
        return answer(self.client.get(self.path), 200)

    def table(self):
        return answer(self.client.get(self.result), 200)

    def points(self):
        return [self.cup.points()[player] for player in self.players]

    def scores(self):
        return [each["score"] for each in self.table()["results"]]

    def assert_audits(self):
        """An import is refused at any fault of the audit."""
        export = self.client.get(f"{self.cup.path}/export").content
        copy = answer(self.client.post("/v1/tournaments/import", content=export), 201)["id"]
        standings = answer(self.client.get(f"/v1/tournaments/{copy}/standings"), 200)
        assert standings["items"] == self.cup.get("/standings")["items"]


def scored(game_round, **score):
    return {"type": "report_score", "seat": "red", "game_round": game_round, "score": score}


END = {"type": "report_result", "seat": "red"}
CONFIRMATIONS = [{"type": "confirm", "seat": seat} for seat in ("red", "blue")]


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


@pytest.fixture
def table(organiser):
    return Table(organiser)


@pytest.mark.parametrize(("mission", "players"), [("football", 2), ("leaders", 2), ("shards", 3), ("any", 4)])
def test_a_slip_ends_the_game_is_announced_and_can_be_confirmed(organiser, mission, players):
    table = Table(organiser, players, mission=mission)
    seats = table.shown["seats"]
    assert table.slip(*range(players, 0, -1))["source"] == "entered"
    game = table.game()
    assert (game["status"], game["outcome"]["winner"]) == ("finished", "red")
    assert game["score"] == dict(zip(seats, range(players, 0, -1), strict=True))
    feed = answer(organiser.get("/v1/feed", params={"game": game["id"]}), 200)["items"]
    assert (feed[-1]["message"]["type"], feed[-1]["message"]["entry"]["actor"]) == ("game.finished", None)
    assert table.play(*({"type": "confirm", "seat": seat} for seat in seats))[-1]["game_status"] == "confirmed"
    table.assert_audits()


@pytest.mark.parametrize("ended", [True, False])
@pytest.mark.parametrize("remedy", [{"type": "void", "seq": 3}, {"type": "adjust_score", "seat": "red", "points": -1}])
def test_a_verdict_makes_a_draw_of_a_game_whose_slip_was_typed_too(table, ended, remedy):
    table.play(scored(1, red=1, blue=1), scored(2, red=1), *[END] * ended)
    assert not table.slip(2, 1)["slip_differs"]
    assert table.points() == [3, 0]
    table.overturn(remedy)
    assert (table.scores(), table.points(), table.table()["slip_differs"]) == ([1, 1], [1, 1], False)
    table.assert_audits()


@pytest.mark.parametrize(("slip", "after"), [((5.5, 3), [4.5, 3]), ((1, 1), [1, 1])])
def test_a_struck_point_comes_off_a_slip_unless_the_slip_had_left_it_out(table, slip, after):
    table.play(scored(1, red=1, blue=1), scored(2, red=1))
    table.slip(*slip)
    table.overturn({"type": "void", "seq": 3})
    assert table.scores() == after


def test_a_verdict_may_strike_out_the_slip_itself(table):
    table.slip(5, 0, note="From the wrong table.")
    assert table.overturn({"type": "void", "seq": 2})["game_status"] == "playing"
    assert [table.table()[field] for field in ("status", "source", "note")] == ["playing", None, None]


def test_the_score_stays_whole_and_the_exact_figures_decide(table):
    table.slip(10.1, 10.4)
    game = table.game()
    assert (game["score"], game["outcome"]["winner"]) == ({"red": 10, "blue": 10}, "blue")
    assert game["outcome"]["exact_score"] == {"red": 10.1, "blue": 10.4}
    said = answer(table.client.get(f"{table.path}/rulings/2.1", headers={"Accept-Language": "ru"}), 200)["text"]
    assert "10,1 : 10,4" in said
    table.overturn({"type": "adjust_score", "seat": "blue", "points": -10})
    assert (table.scores(), table.points()) == ([10.1, 0.4], [3, 0])
    table.assert_audits()


@pytest.mark.parametrize(
    ("players", "scores", "more", "results"),
    [
        (2, (1_000_000, -1_000_000), {}, [("win", 1), ("loss", 2)]),
        (2, (1, 9), {"winner": 0}, [("win", 1), ("loss", 2)]),
        (2, (), {"forfeits": [0]}, [("forfeit", None), ("walkover", None)]),
        (2, (), {"forfeits": [0, 1]}, [("forfeit", None)] * 2),
        (2, (), {"unplayed": True}, [("unplayed", None)] * 2),
        (3, (1, 2), {"forfeits": [2]}, [("place", 2), ("place", 1), ("forfeit", None)]),
        (3, (), {"forfeits": [0, 2]}, [("forfeit", None), ("walkover", None), ("forfeit", None)]),
        (4, (4, 3, 2, 1), {"places": [4, 2, 2, 1]}, [("place", 4), ("place", 2), ("place", 2), ("place", 1)]),
    ],
)
@pytest.mark.parametrize("before", [[], [{"type": "forfeit", "seat": "blue"}]], ids=["fresh", "forfeited"])
def test_every_kind_of_slip_is_what_its_game_then_gives(organiser, before, players, scores, more, results):
    table = Table(organiser, players)
    table.play(*before)
    named = {
        "winner": lambda index: table.players[index],
        "forfeits": lambda indexes: [table.players[index] for index in indexes],
        "places": lambda places: dict(zip(table.players, places, strict=True)),
        "unplayed": bool,
    }
    table.slip(*scores, **{field: named[field](value) for field, value in more.items()})
    assert [(each["result"], each["place"]) for each in table.table()["results"]] == results
    table.assert_audits()


def test_a_judge_may_declare_a_forfeit_after_a_slip(table):
    table.slip(2.5, 1)
    table.overturn({"type": "forfeit", "seat": "red"})
    assert [each["result"] for each in table.table()["results"]] == ["forfeit", "walkover"]


def test_a_slip_that_differs_is_marked_and_the_games_own_record_is_kept(table):
    red, blue = table.players
    assert table.table()["recorded"] is None
    table.play(scored(1, red=2, blue=1), END)
    recorded = {"scores": {red: 2, blue: 1}, "places": {red: 1, blue: 2}, "forfeits": [], "unplayed": False}
    assert table.table()["recorded"] == recorded
    assert [table.slip(*scores)["slip_differs"] for scores in ((1, 2), (0, 2), (2, 1))] == [True, True, False]
    assert table.table()["recorded"] == recorded


def test_withdrawing_leaves_the_game_as_it_stood_with_its_question_and_its_undo(organiser):
    table = Table(organiser, mission="football")
    table.play({"type": "roll", "seat": "red", "faces": [7]})
    before = table.game()
    table.slip(2, 1)
    table.slip(3, 1)
    table.withdraw()
    moving = dict.fromkeys(("seq", "revision", "hash"))
    assert table.game() | moving == before | moving
    assert (table.table()["status"], table.points()) == ("playing", [0, 0])
    assert not table.play({"type": "undo", "seat": "red"})[0]["refused"]
    problem(organiser.delete(table.result), 409, "conflict")
    table.assert_audits()


def test_confirmations_outlast_a_slip_that_agrees_and_return_when_another_is_withdrawn(table):
    table.play(scored(1, red=2, blue=1), END, *CONFIRMATIONS)
    table.slip(2, 1)
    assert table.game()["status"] == "confirmed"
    table.slip(0, 1)
    assert table.game()["confirmed_by"] == []
    table.withdraw()
    assert (table.game()["status"], table.table()["source"], table.points()) == ("confirmed", "game", [3, 0])


def test_withdrawing_keeps_a_verdict_that_came_after_the_slip(table):
    table.play(scored(1, red=1, blue=1), scored(2, red=1), END)
    table.slip(7, 1)
    table.overturn({"type": "void", "seq": 3})
    table.withdraw()
    assert (table.scores(), table.table()["source"]) == ([1, 1], "game")
    table.assert_audits()


def test_players_can_neither_enter_nor_undo_a_slip(server, table):
    player = server.client(table.cup.tokens[table.players[0]])
    slip = {"score": {"red": 9, "blue": 0}, "placing": {"red": 1, "blue": 2}}
    posted = player.post(f"{table.path}/actions", json={"type": "enter_slip", "seat": "red", "result": slip})
    problem(posted, 403, "forbidden")
    table.slip(0, 9)
    assert play(player, table.path, [{"type": "undo", "seat": "red", "to": 1}])[0]["refused"]


def test_of_two_officials_who_saw_the_same_table_the_second_is_told(table):
    seen = {"If-Match": table.client.get(table.result).headers["ETag"]}
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda scores: table.send(*scores, headers=seen), [(5, 0), (0, 5)]))
    first, second = sorted(answers, key=lambda each: each.status_code)
    assert problem(second, 412, "stale")["code"] == "result.stale"
    assert table.scores() == [each["score"] for each in answer(first, 201)["results"]]
    problem(table.client.delete(table.result, headers=seen), 412, "stale")
    table.slip(1, 1, headers={"If-Match": f'"{first.json()["revision"]}"'})
    table.slip(2, 1)


def test_an_official_is_told_if_the_game_ended_while_they_typed(table):
    seen = {"If-Match": f'"{table.shown["revision"]}"'}
    table.play(scored(1, red=2, blue=1), END)
    problem(table.send(0, 5, headers=seen), 412, "stale")
    assert table.game()["seq"] == 3


def test_a_slip_that_is_sent_again_goes_into_the_game_once(table):
    first, again = (table.slip(2, 1, headers={"Idempotency-Key": "slip"}) for _ in range(2))
    assert (first, table.game()["seq"]) == (again, 2)


def test_a_table_with_no_game_keeps_its_result_in_the_tournament(organiser):
    cup = Organiser(organiser, 2, remainder="tables_of_two")
    (table,) = cup.post("/rounds", mission="shards")["tables"]
    slip = {"table": 1, "winner": table["players"][0]["id"]}
    seen = {"If-Match": str(table["revision"])}
    entered = answer(organiser.post(f"{cup.path}/results", json=slip, headers=seen), 201)
    assert (entered["game"], entered["source"], entered["cited"]) == (None, "entered", None)
    problem(organiser.post(f"{cup.path}/results", json=slip, headers=seen), 412, "stale")


def test_a_cancelled_rounds_game_says_so_blames_nobody_and_asks_for_nothing(table):
    assert table.client.delete(f"{table.cup.path}/rounds/1").status_code == 204
    game, last = table.game(), every_item(table.client, f"{table.path}/log")[-1]
    assert (game["outcome"]["reason"], game["outcome"]["called_off"]) == ("abandonment", True)
    assert game["pending"]["actions"] == {"red": [], "blue": []}
    assert (last["actor"], [each.get("seat") for each in last["rulings"]]) == (None, [None])
    assert "cancelled round 1" in last["rulings"][0]["text"]
    assert answer(table.client.get(f"{table.path}/audit"), 200)["ok"]


def test_a_finished_tournament_tells_whose_results_have_changed_since(table):
    table.slip(2, 1)
    table.cup.post("/finish", 200)
    path = dispute(table.client, table.shown, "blue")
    assert table.cup.get()["revised"] == []
    overturn(table.client, path, {"type": "adjust_score", "seat": "blue", "points": 1})
    assert ids(table.cup.get()["revised"]) == table.players
    assert table.cup.post("/reopen", 200)["revised"] == []


def test_a_verdict_names_its_judge_until_they_are_erased(server, table):
    table.slip(2, 1)
    judge = table.cup.post("/judges", name="Pavel")
    path = dispute(table.client, table.shown, "blue")
    (verdict,) = overturn(server.client(judge["token"]), path)["dispute"]["verdicts"]
    assert (verdict["judge_role"], verdict["judge_name"]) == ("judge", "Pavel")
    table.cup.post("/erasures", person=judge["id"])
    assert answer(table.client.get(path), 200)["verdicts"][0]["judge_name"] is None
