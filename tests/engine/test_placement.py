"""The nearest legal placement. Every answer is played, so it is the referee who says that it is legal."""

from math import dist
from random import Random

import msgspec
import pytest

from letopis.engine.placement import fitting, nearest_placement
from letopis.engine.values import Invalid
from letopis.missions.catalogue import AnyAction
from tests.missions.declared.scenes import HELD, WELLS, Scene, Seat
from tests.missions.shards.scenes import BASE, EAST, WEST, area, hero, scene, seated, squad, vehicle
from tests.support.api import example
from tests.support.table import Game

RHINO = {"hull": {"length": 115, "width": 75}, "access_points": ["left", "right", "rear"]}
RADIUS = 15 / 25.4
"""Of a base in Football and Leaders."""


def ask(game, action, slack=0.0):
    return nearest_placement(game.mission, game.state, msgspec.convert(action, AnyAction), slack)


def place(game, action, slack=0.0):
    """Plays the placement, and gives it."""
    found = ask(game, action, slack)
    assert found.action is not None, (found.fit, found.faults)
    assert "foul" not in [ruling.verdict for ruling in game.play(msgspec.to_builtins(found.action)).rulings]
    return found


def worked(name, before, **setup):
    """A worked game, up to its first action of a type."""
    file = example(name)
    game = Game(file["game"] | setup, reload=False)
    for action in file["actions"]:
        if action["type"] == before:
            return game
        game.attempt(action)
    raise AssertionError(f"{name} has no {before}")


def at(game, piece):
    return game.state.board[piece].at


def aboard(size=10, **hull):
    return scene(red=[squad(size), vehicle(**RHINO | hull)], aboard={"R1": "R2"}, at={"R2": (24, 24)})


@pytest.mark.parametrize("wish", [(27, 24), (24, 24), (24, 28), (21.5, 20), (60, 40), (-5, 24)])
def test_ten_models_wished_anywhere_near_a_transport_or_far_from_it_get_out_by_its_doors(wish):
    game = aboard()
    found = place(game, game.act("disembark_unit", unit="R1", at=wish))
    assert (found.fit, len(found.pieces)) == ("adjusted", 10)
    assert [at(game, piece.id) for piece in found.pieces] == [piece.at for piece in found.pieces]


def test_passengers_get_out_on_the_side_that_was_tapped_and_the_one_too_far_is_named():
    game = aboard()
    found = place(game, game.act("disembark_unit", unit="R1", at=(27.5, 24)))
    assert all(piece.at[0] > 24 for piece in found.pieces)
    [culprit] = (piece for piece in found.wished if piece.id in found.culprits)
    assert [fault.clause for fault in found.faults] == ["W07"]
    assert culprit.at[0] == max(piece.at[0] for piece in found.wished)


def test_passengers_wished_at_the_bow_use_the_only_door_at_the_stern():
    game = aboard(access_points=["rear"])
    stern = 24 - 115 / 25.4 / 2
    found = place(game, game.act("disembark_unit", unit="R1", at=(24, 28)))
    assert all(piece.at[1] <= stern + 2 + BASE / 2 for piece in found.pieces)


def test_there_is_no_room_for_more_passengers_than_can_stand_within_two_inches_of_a_door(monkeypatch):
    monkeypatch.setattr(fitting, "WORK", 3000)
    game = scene(
        red=[squad(10, base=100), vehicle(**RHINO | {"access_points": ["rear"]})],
        aboard={"R1": "R2"},
        at={"R2": (24, 24)},
    )
    found = ask(game, game.act("disembark_unit", unit="R1", at=(24, 20)))
    assert (found.fit, found.action, found.pieces) == ("no_room", None, ())
    assert "W07" in [fault.clause for fault in found.faults]


def test_the_search_stops_when_its_work_is_spent(monkeypatch):
    game = aboard()
    monkeypatch.setattr(fitting, "WORK", 100)
    assert ask(game, game.act("disembark_unit", unit="R1", at=(27, 24))).fit == "no_room"


def test_an_action_that_no_position_would_mend_is_barred_with_its_reason():
    game = scene(phase="shooting", red=[squad(10), vehicle(**RHINO)], aboard={"R1": "R2"})
    wish = game.act("disembark_unit", unit="R1", at=(40, 24))
    found = ask(game, wish)
    assert (found.fit, found.action) == ("barred", None)
    assert {fault.clause for fault in found.faults} == game.refusal("disembark_unit", unit="R1")
    assert ask(game, wish | {"unit": "nobody"}).fit == "barred"
    with pytest.raises(Invalid):
        ask(game, game.act("disembark_unit", unit="R1"))


def test_a_hull_is_fitted_into_its_zone_corners_and_all():
    game = seated(red=[vehicle(hull={"length": 100, "width": 60}), squad()])
    radius = game.state.setup.options.deployment_radius
    found = place(game, game.act("deploy_unit", unit="R1", at=(12 + radius, 12), facing=90))
    hull = game.state.board["R1"]
    corners = hull.shape_at(hull.at).outline.exterior.coords
    assert max(dist(corner, (12, 12)) for corner in corners) == pytest.approx(radius, abs=0.05)
    assert (hull.facing, found.culprits) == (90, ("R1",))
    assert found.shift < 2.2


def test_a_hull_faces_the_far_edge_unless_told_and_is_turned_if_only_so_it_fits():
    tank = vehicle(hull={"length": 150, "width": 50})
    game = seated(green=[tank]).do("deploy_army").do("deploy_army")
    assert place(game, game.act("deploy_unit", unit="G1", at=(36, 36))).action.facing == 180

    walls = [[[0, low], [24, low], [24, high], [0, high]] for low, high in ((0, 10.5), (13.5, 24))]
    game = seated(red=[tank], table={"terrain": [{"id": f"w{n}", "polygon": each} for n, each in enumerate(walls)]})
    assert place(game, game.act("deploy_unit", unit="R1", at=(12, 12))).action.facing == 90


def test_a_whole_army_wished_at_one_point_is_packed_around_it():
    army = [vehicle(**RHINO), vehicle(**RHINO), squad(20), squad(10, base=32), squad(5, base=40), hero(), squad(10)]
    game = seated(red=army, options={"deployment_radius": 8})
    fits = [place(game, game.act("deploy_unit", unit=f"R{n}", at=(12, 12))).fit for n in range(1, 8)]
    assert fits == ["as_wished"] + ["adjusted"] * 6


def test_a_deep_strike_keeps_its_rings_and_is_aimed_where_a_hit_is_no_mishap():
    strikers = squad(7, ["deep_strike"], reserve="deep_strike")
    game = scene(2, asked="W09", red=[squad(), strikers]).throw(6)
    enemy = at(game, "B1a")
    assert ask(game, game.act("arrive_unit", unit="R2", at=(50, 30))).fit == "as_wished"
    found = place(game, game.act("arrive_unit", unit="R2", at=enemy))
    assert [fault.clause for fault in found.faults] == ["W10"]
    assert found.shift < 4
    game.do("scatter", hit=True)
    assert game.unit("R2").station == "table"


def test_a_move_that_is_too_long_stops_at_its_allowance():
    game = scene(at={"R1": (20, 20)})
    found = place(game, game.act("move_unit", unit="R1", by=(6, 8)))
    assert found.action.by == pytest.approx((3.6, 4.8), abs=0.002)
    assert found.shift == pytest.approx(4, abs=0.002)


def test_a_move_stops_short_of_a_wall_in_record_mode_too():
    game = scene(at={"R1": (10, 17)}, table=area("impassable"), mode="record")
    place(game, game.act("move_unit", unit="R1", by=(0, 4)))
    assert at(game, "R1a")[1] == pytest.approx(20 - BASE / 2, abs=0.1)


def test_a_squad_that_is_partly_blocked_goes_on_where_it_can():
    game = scene(red=[squad(10), vehicle(**RHINO)], at={"R1": (10, 20), "R2": (16, 25)})
    place(game, game.act("move_unit", unit="R1", by=(0, 4.5)))
    assert at(game, "R1a") == (10, 24.5) and at(game, "R1j") == (23.5, 24.5)
    assert at(game, "R1e")[1] == pytest.approx(25 - 115 / 25.4 / 2 - BASE / 2, abs=0.1)


def test_a_model_goes_round_one_that_is_in_its_way_to_where_it_was_wished():
    game = scene(red=[squad(1), squad(1)], at={"R1": (20, 20), "R2": (20, 22.5)})
    found = place(game, game.act("move_unit", unit="R1", by=(0, 5)))
    assert (at(game, "R1"), len(found.action.via["R1"])) == ((20, 25), 1)


def test_a_rough_charge_ends_in_contact():
    game = scene(phase="assault", at={"R1": (30, 25), "B1": (30, 30)})
    found = place(game, game.act("move_unit", unit="R1", target="B1", by=(0.4, 2.5)))
    assert found.touching and game.state.play.hindrance(game.unit("R1")) == "locked"


def test_a_rough_move_toward_a_desired_shard_is_made_straight_and_in_full():
    game = worked("shards", "move_unit")
    wish = {"type": "move_unit", "seat": "green", "unit": "G1", "by": [5.2, 1]}
    assert EAST in game.pending.duties[0].facts["targets"]
    assert ask(game, wish).fit == "as_wished"
    assert place(game, wish, slack=2).action.by == pytest.approx((6, 0), abs=0.002)
    assert not game.pending.duties


def test_a_rough_move_beside_a_shard_touches_it():
    game = scene(at={"R1": (12, 31)})
    assert place(game, game.act("move_unit", unit="R1", by=(0.5, 3)), slack=2).touching == (WEST,)


def test_an_altar_stands_on_its_circle_and_a_model_in_its_strip():
    game = worked("football", "place_altar")
    place(game, {"type": "place_altar", "seat": "red", "at": [36, 14]})
    assert at(game, "altar.red") == (36, 12)
    place(game, {"type": "place_altar", "seat": "blue", "at": [40, 33]})
    game.choose("red")
    place(game, {"type": "deploy", "seat": "red", "model": "R1", "at": [20, 9]})
    assert at(game, "R1") == pytest.approx((20, 4 - RADIUS), abs=0.002)


@pytest.mark.parametrize("name", ["football", "leaders", "shards"])
def test_every_position_of_a_worked_game_could_be_given_by_finger(name):
    """Each of its legal actions stays as it is, and the same wished two inches off is brought back within the rules."""
    file, random, asked = example(name), Random(name), 0
    game = Game(file["game"], reload=False)
    for action in file["actions"]:
        before, field = game.state, next((f for f in ("at", "to", "by") if isinstance(action.get(f), list)), None)
        if game.attempt(action).refused or not field:
            continue
        after, game.state, asked = game.state, before, asked + 1
        exact = ask(game, action)
        assert exact.fit == "as_wished" or exact.faults[0].verdict == "met"
        place(game, action | {field: [each + random.uniform(-2, 2) for each in action[field]]}, slack=2)
        game.state = after
    assert asked > 5


def test_a_marker_of_a_mission_from_a_file_is_put_down_on_the_table():
    scene = Scene(WELLS + "carry = {}\n" + HELD, 'when = "end of round"; points = "held"')
    scene.play(Seat("red").take_marker(place="A"))
    [marker] = place(scene.game, Seat("red").drop_marker(place="A", at=[20, -1.5])).pieces
    assert (marker.id, marker.at) == ("A", (20, 0))


@pytest.mark.parametrize(("squad_at", "fit"), [(26.1, "no_room"), (31, "adjusted")])
def test_a_long_drag_through_a_friendly_squad_blames_the_squad_before_the_length(squad_at, fit):
    game = scene(red=[squad(1), vehicle(**RHINO)], at={"R1": (squad_at, 24), "R2": (24, 24)})
    found = ask(game, game.act("move_unit", unit="R2", by=(20, 0)))
    assert found.fit == fit
    assert (found.faults[0].code, found.faults[0].subjects) == ("through", ("R2", "R1"))
    assert "allowance" in [each.code for each in found.faults]
