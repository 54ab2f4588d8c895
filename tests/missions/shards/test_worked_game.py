"""The worked game, the cascade and the boundary cases, with the figures that were worked out on paper."""

import json
from pathlib import Path

import pytest

from letopis.engine.events import DiceRolled, PiecesMoved
from tests.missions.shards.player import COORDINATES
from tests.missions.shards.scenes import CENTRAL, EAST, WEST, Table, scene, seated, squad, vehicle
from tests.support.random_player import assert_worded

EXAMPLES = Path(__file__).parents[3] / "examples"


def near(*point):
    return pytest.approx(point, abs=0.002)


def played(name):
    file = json.loads((EXAMPLES / name).read_text(encoding="utf-8"))
    game = Table(file["game"])
    game.file, game.decisions = file, []
    for action in file["actions"]:
        game.decisions.append(game.attempt(action))
        assert_worded(game)
    game.events = [event for decision in game.decisions for event in decision.events]
    return game


def dice(game):
    rolls = [event.roll for event in game.events if isinstance(event, DiceRolled)]
    return " ".join("".join(map(str, roll.faces)) or ("hit" if roll.hit else "arrow") for roll in rolls)


def evidence(ruling):
    return {each.subject: (each.value, each.holds) for each in ruling.measurements}


@pytest.fixture(scope="module")
def worked():
    return played("shards.json")


def test_green_wins_by_a_charge_on_turn_three(worked):
    outcome = worked.state.outcome
    assert (outcome.winner, outcome.reason, worked.state.turn) == ("green", "objective", 3)
    assert worked.state.score == {"red": 2, "blue": 0, "green": 3}
    assert outcome.placing == {"green": 1, "red": 2, "blue": 3}
    assert len(worked.cited("S19")) == 1
    assert len(worked.cited("S102", "")) == 1


def test_the_refused_steps_cite_their_clauses(worked):
    refusals = [[ruling.clause for ruling in each.rulings] for each in worked.decisions if each.refused]
    assert refusals == [["S34", "SA3"], ["S34", "SA21"], ["S40", "SA22"], ["S39"], ["S72"], ["S18"]]
    [weight] = (ruling for ruling in worked.cited("S40") if ruling.verdict == "violated")
    assert weight.measurements[0].value == pytest.approx(13.5, abs=0.002)


def test_every_die_is_asked_for_in_the_order_of_the_game(worked):
    assert dice(worked) == (
        "4 2 6 3 3 5 2 4 6 34 6 5 2 5 arrow 34 3 hit 665 3 arrow 655 13 6 1 4 234 543 326 2 2 2 52 5 3 132 2 53"
    )
    assert [ruling.subjects for ruling in worked.cited("S30")] == [
        ("green", "blue", "red"),
        ("red", "green", "blue"),
        ("red", "green", "blue"),
    ]


def test_the_referee_puts_every_piece_where_the_paper_does(worked):
    moves = [event.to for event in worked.events if isinstance(event, PiecesMoved)]
    assert {"R1a": near(26.141, 25.58), "R1b": near(24.641, 25.08), "R1c": near(27.641, 25.08)} in moves
    assert {"G1a": near(45.16, 28), "G1b": near(44.66, 29.5), "G1c": near(44.66, 26.5)} in moves
    assert worked.ruling("S92").facts["to"] == (36, 19)
    assert worked.ruling("S71").facts["to"] == (36, 23)
    assert worked.at("G1a") == near(36.477, 25.054)
    assert worked.at("G1c") == near(35.977, 23.554)
    assert worked.at("BT") == near(48.764, 23.787)
    assert worked.unit("G1").models == ("G1a", "G1c")


def test_the_fog_and_the_release_are_measured(worked):
    fog = worked.ruling("S12").measurements[0]
    assert (fog.value, fog.limit, fog.holds) == (28.363, 21, False)
    release = worked.ruling("S102", "within")
    assert release.facts["found"] == ("R1", "G1", "BT")
    assert evidence(release)["G1"] == (pytest.approx(8.848, abs=0.002), True)
    assert evidence(release)["BT"] == (pytest.approx(10.82, abs=0.002), True)
    assert evidence(release)["G2"] == (pytest.approx(14.516, abs=0.002), False)


def test_the_view_shows_the_present_profile_with_its_clauses(worked):
    [unit] = (unit for unit in worked.view.units if unit.id == "R1")
    now = unit.models[0].profile
    assert (now.ws, now.bs, now.s, now.a, now.save, now.invulnerable) == (5, 5, 5, 2, 3, 5)
    changed = {change.of: change.clause for change in now.changes if change.after}
    assert changed == {"ws": "S95", "s": "S95", "a": "S95", "bs": "S106", "invulnerable": "S98"}


def test_the_same_game_without_a_coordinate_has_the_same_dice_and_result(worked):
    blind = played("shards-no-positions.json")
    assert not [action for action in blind.file["actions"] if action.keys() & set(COORDINATES)]
    assert not any(decision.refused for decision in blind.decisions)
    assert (blind.state.outcome, blind.state.score) == (worked.state.outcome, worked.state.score)
    assert dice(blind) == dice(worked)
    assert blind.ruling("S102", "within").origin == "attested"


@pytest.mark.clause("S49", "S52", "S53", "S54", "S56", "S57", "S102", "S103", "S104", "S110", "S111", "S112", "S26")
def test_the_cascade_step_by_step():
    spots = {"R1a": (10, 30), "R1b": (10, 31.5), "R1c": (10, 28.5), "B1": (20, 30), CENTRAL: (36, 16)}
    spots |= {"G1": (23, 34), "G2": (33, 30)}
    armies = {"red": [squad(3)], "blue": [squad(2)], "green": [squad(2), squad(2)]}
    game = scene(3, "green", "assault", holds={WEST: "R1a", EAST: "B1a"}, at=spots, **armies).do("end_phase")

    game.throw(3).do("scatter", arrow=270).throw(543)
    assert game.ruling("S52").verdict == "met"
    assert game.at("R1a") == (10, 30)
    assert (game.at(WEST), game.bearer(WEST)) == (near(19.016, 30), None)
    assert game.ruling("S102", "").facts["at"] == near(19.508, 30)
    assert evidence(game.ruling("S102", "within")) == {
        "R1": (9.016, True),
        "B1": (0, True),
        "G1": (4.818, True),
        "G2": (13, False),
    }

    game.throw(2, 41).choose("R1c")
    game.throw(3, 625)
    assert game.unit("B1").station == "destroyed"
    assert game.asked == ("S103", "green")
    game.throw(1, 3)

    assert game.asked == ("S110", "blue")
    game.throw(5)
    assert evidence(game.ruling("S110", "within")) == {"G1": (4.016, True), "R1": (9.016, False), "G2": (12.016, False)}
    game.throw(13, 4631, 23).choose("G1b")
    assert (game.at(EAST), game.bearer(EAST)) == ((20, 30), None)
    assert len(game.cited("S102", "")) == 1

    assert game.asked == ("S57", "red")
    game.throw(64, 34)
    assert (game.at("R1a"), game.at("R1b")) == ((10, 23), (10, 24.5))

    assert game.prompt.key == "S71:3:central_shard"
    game.throw(23)
    assert (game.at(CENTRAL), game.at(WEST), game.at(EAST)) == ((36, 21), near(19.016, 30), (20, 30))
    assert (game.state.outcome, game.state.turn, game.prompt.clause) == (None, 4, "S30")


@pytest.mark.clause("S03")
@pytest.mark.parametrize(
    ("x", "reach", "refused"), [(6.5, 5.992, False), (6.492, 6, False), (6.442, 6.05, False), (6.441, 6.051, True)]
)
def test_c15_a_model_deploys_wholly_within_six_inches(x, reach, refused):
    game = seated(red=[squad(1)])
    assert game.attempt(game.act("deploy_unit", unit="R1", at=(x, 12))).refused == refused
    assert game.ruling("S03").measurements[0].value == reach


@pytest.mark.clause("S12")
@pytest.mark.parametrize(
    ("x", "gap", "sees"), [(41.97, 20.986, True), (41.984, 21, True), (42.034, 21.05, True), (42.035, 21.051, False)]
)
def test_c16_the_fog_roll_must_reach_the_nearest_model(x, gap, sees):
    game = scene(1, phase="shooting", red=[squad(1)], at={"R1": (20, 20), "B1": (x, 20)})
    fog = game.do("declare_target", unit="R1", target="B1").throw(34).ruling("S12").measurements[0]
    assert (fog.value, fog.holds, not game.cited("S13")) == (gap, sees, sees)


@pytest.mark.clause("S40")
@pytest.mark.parametrize(("run", "refused"), [(0.99, False), (1, False), (1.05, False), (1.051, True)])
def test_c17_a_move_and_a_run_together_keep_to_thirteen_inches(run, refused):
    game = scene(red=[squad(type="jump_infantry", move=12)]).do("move_unit", unit="R1", by=(0, 12))
    game.do("end_phase").do("roll_distance", unit="R1").throw(4)
    assert game.attempt(game.act("move_unit", unit="R1", by=(run, 0))).refused == refused
    assert game.ruling("S40").measurements[0].value == pytest.approx(12 + run)


@pytest.mark.clause("S34")
@pytest.mark.parametrize(("north", "refused"), [(6, False), (5.95, False), (5.949, True)])
def test_c18_the_desiring_unit_closes_its_whole_move(north, refused):
    game = scene(1, asked="S34", at={"R1": (12, 17)}).do("name_desire", unit="R1", shard=WEST)
    game.do("move_unit", unit="R1", by=(0, north))
    assert game.attempt(game.act("end_phase")).refused == refused
    assert game.ruling("S34", "").measurements[0].value == north


@pytest.mark.clause("S16")
@pytest.mark.parametrize(("y", "gap", "refused"), [(35.016, 0, False), (34.966, 0.05, False), (34.965, 0.051, True)])
def test_c19_a_pick_up_needs_base_contact(y, gap, refused):
    game = scene(red=[squad(1), vehicle()], at={"R1": (12, 30)}).do("move_unit", unit="R1", to={"R1": (12, y)})
    assert game.attempt(game.act("take_shard", bearer="R1", shard=WEST)).refused == refused
    assert game.ruling("S16", "contact").measurements[0].value == gap


@pytest.mark.clause("S102")
@pytest.mark.parametrize(("y", "gap", "hit"), [(36.48, 11.988, True), (36.492, 12, True), (36.543, 12.051, False)])
def test_c20_a_release_reaches_twelve_inches(y, gap, hit):
    game = scene(at={"G1": (36, y), "G2": (36, 44)}).stand(**{WEST: (35.6, 24), EAST: (36.4, 24)})
    assert game.ruling("S102", "").facts["at"] == (36, 24)
    assert evidence(game.ruling("S102", "within"))["G1"] == (gap, hit)


@pytest.mark.clause("S101")
@pytest.mark.parametrize(("y", "gap", "mishap"), [(18.48, 5.988, True), (18.492, 6, True), (18.543, 6.051, False)])
def test_c21_a_deep_strike_near_the_central_shards_place_is_a_mishap(y, gap, mishap):
    game = scene(1, asked="S09", red=[squad(), squad(1, ["first_turn_arrival"], reserve="deep_strike")])
    game.do("arrive_unit", unit="R2", at=(36, y)).do("scatter", hit=True)
    assert game.ruling("S101").measurements[0].value == gap
    assert (game.prompt.clause == "W10") == mishap


@pytest.mark.clause("S71")
@pytest.mark.parametrize(("roll", "y"), [(33, 23), (34, 24), (44, 24)])
def test_c22_drift_stops_at_the_centre_of_the_table(roll, y):
    game = scene(2, asked="S71", at={CENTRAL: (36, 17)}).throw(roll)
    assert game.at(CENTRAL) == (36, y)


@pytest.mark.clause("S31", "S32", "S33")
def test_c23_a_one_stays_one_and_a_tie_is_only_for_its_own_places():
    game = scene(2, asked="S30").throw(1, 1, 2, 6, 5)
    assert game.state.play.order == ("green", "red", "blue")
