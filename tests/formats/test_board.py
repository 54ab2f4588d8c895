from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest
from msgspec import structs

from letopis.engine.board import Piece, Zone
from letopis.engine.display import display_of_board
from letopis.engine.rulings import Measurement, Ruling
from letopis.engine.state import Outcome
from letopis.formats.board import draw_board
from letopis.formats.board.lens import close_up
from letopis.formats.board.scene import Beat, Scene
from tests.missions.shards.scenes import seated, vehicle
from tests.support import file_missions
from tests.support.api import example
from tests.support.table import Game

WOOD = {"id": "wood", "kind": "difficult", "polygon": [[2, 2], [10, 2], [6, 9]]}


def scene(*pieces, zones=(), **rest):
    game = Game({"mission": "football", "table": {"terrain": [WOOD]}})
    state = structs.replace(game.state, board={piece.id: piece for piece in pieces})
    return Scene(replace(game.mission, zones=lambda _: zones), state, 1, **rest)


def drawn(scene, selector, framing="table"):
    return fromstring(draw_board(scene, framing)).findall(f".//*[{selector}]")


def inch(scene):
    return float(drawn(scene, "@data-inches")[0].get("transform").removeprefix("matrix(").split()[0])


def trooper(name, at):
    return Piece(name, "model", 25, at, "red", unit="squad")


def test_a_hull_is_drawn_to_scale_and_turned_to_its_facing():
    shown = scene(Piece("tank", "model", 76.2, (20, 20), "red", length=127, facing=90))
    (hull,) = drawn(shown, "@transform='rotate(90)'")
    assert [float(hull[0].get(side)) / inch(shown) for side in ("width", "height")] == pytest.approx([3, 5], abs=0.01)


@pytest.mark.parametrize("hull", [{"length": 127, "width": 76.2}, None])
def test_a_transport_has_its_doors_on_the_sides_that_its_roster_gives(hull):
    game = seated(red=[vehicle(hull=hull, access_points=["left", "rear"])]).do("deploy_unit", unit="R1", at=(12, 12))
    shown = Scene(game.mission, game.state, 1)
    ends = {
        door.get("data-door"): [[float(n) / inch(shown) for n in end.split(",")] for end in door.get("points").split()]
        for door in drawn(shown, "@data-door")
    }
    piece = game.state.board["R1"]
    assert list(ends) == ["left", "rear"] and len(drawn(shown, "@class='prow'")) == 1
    assert [x for x, _ in ends["left"]] == pytest.approx([-piece.radius] * 2, abs=0.01)
    assert [y for _, y in ends["rear"]] == pytest.approx([2.5 if hull else piece.radius] * 2, abs=0.01)


def test_terrain_is_drawn_by_its_kind():
    assert drawn(scene(), "@data-terrain='wood'")[0].get("class") == "terrain difficult"


def test_a_unit_has_one_label_until_a_close_up_has_room_for_each_model():
    shown = scene(trooper("a", (20, 20)), trooper("b", (22, 20)))
    assert [label.get("data-label") for label in drawn(shown, "@data-label")] == ["squad"]
    assert {label.get("data-label") for label in drawn(shown, "@data-label", "close")} == {"a", "b"}


def test_a_crowd_keeps_one_label_in_a_close_up():
    shown = scene(*(trooper(f"m{n}", (20 + n, 20)) for n in range(6)))
    assert [label.get("data-label") for label in drawn(shown, "@data-label", "close")] == ["squad"]


def test_a_chip_gives_the_name_from_the_roster():
    roster = {"units": [{"name": "<Monk>", "models": [{"id": "R1"}]}]}
    game = Game({"mission": "football", "seats": [{"seat": "red", "roster": roster}, {"seat": "blue"}]})
    state = structs.replace(game.state, board={"R1": Piece("R1", "model", 30, None, "red")})
    (chip,) = drawn(Scene(game.mission, state, 1), "@data-piece", "summary")
    assert "".join(chip.itertext()) == "<Monk>"


def test_the_auras_of_neighbours_are_one_outline():
    zones = [Zone("aura", "red", centre=(x, 20), radius=6) for x in (20, 22)]
    (aura,) = drawn(scene(zones=zones), "@class='zone aura red'")
    assert aura.get("d").count("M") == 1


def test_the_areas_of_a_file_are_named_and_its_turns_are_rounds():
    game = file_missions.game_of(file_missions.example("quarters-and-consoles"))
    shown = Scene(game.mission, structs.replace(game.state, turn=2), 1)
    assert {"NW", "NE", "SW", "SE"} <= {label.get("data-label") for label in drawn(shown, "@data-label")}
    assert shown.moment.startswith("Round 2")


def test_a_blast_is_drawn_at_its_radius():
    blast = Ruling("1.1", "F14", "applied", "computed", facts={"at": (36.0, 24.0), "radius": 12.0})
    shown = scene(recent=[Beat(scene().state, (), (blast,))])
    assert float(drawn(shown, "@class='blast'")[0].get("r")) / inch(shown) == pytest.approx(12, abs=0.01)


def test_a_piece_without_a_position_is_listed_under_the_table():
    shown = scene(trooper("a", (20, 20)), trooper("b", None))
    assert [piece.get("class") for piece in drawn(shown, "@data-piece", "auto")] == ["piece red", "chip red"]


def test_an_attested_answer_is_never_drawn_as_a_measurement():
    attested = Measurement("at_most", 8, holds=True, origin="attested")
    shown = scene(ruling=Ruling("1.1", "F44", "upheld", "attested", measurements=(attested,)))
    assert "attested" in "".join(drawn(shown, "@data-ruling")[0].itertext())
    assert not drawn(shown, "@class='measured'") and not drawn(shown, "@class='track'")


def test_a_close_up_of_a_blast_shows_all_of_it():
    blast = Ruling("1.1", "F14", "applied", "computed", facts={"at": (36.0, 24.0), "radius": 12.0})
    lens = close_up(scene(trooper("a", (36, 24)), ruling=blast), 0)
    assert lens.west <= 24 and lens.east >= 48 and lens.south <= 12 and lens.north >= 36


def test_a_close_up_shows_a_piece_that_the_rulings_facts_name():
    ruling = Ruling("1.1", "F44", "violated", "measured", subjects=("a",), facts={"targets": ("far",)})
    lens = close_up(scene(trooper("a", (10, 24)), trooper("far", (50, 24)), ruling=ruling), 0)
    assert lens.west < 10 and lens.east > 50


def test_a_game_with_only_a_result_names_its_winner_and_shows_no_empty_table():
    game = Game({"mission": "leaders"})
    over = structs.replace(game.state, outcome=Outcome("blue", "concession", {"blue": 1, "red": 2}, "G01"))
    picture = fromstring(draw_board(Scene(game.mission, over, 2, "ru", {"blue": "Глеб"})))
    assert picture.get("data-framing") == "summary"
    assert {"Победитель: Глеб · соперник сдался", "Партия завершена без записи ходов."} <= set(picture.itertext())


@pytest.mark.parametrize("framing", ["table", "summary"])
def test_only_a_leader_wears_a_crown(framing):
    game = Game(example("leaders")["game"])
    board = {name: Piece(name, "model", 30, (x, 20), "red") for name, x in (("R1", 10), ("R2", 20))}
    pieces = drawn(Scene(game.mission, structs.replace(game.state, board=board), 1), "@data-piece", framing)
    assert [each.get("data-piece") for each in pieces if each.find("*[@class='prize']") is not None] == ["R1"]


def test_six_seats_of_any_names_get_a_colour_each_and_room_for_their_names():
    shown = scene()
    seats = ("attacker", "red", "defender", "raiders", "pirates", "rebels")
    shown = replace(shown, state=structs.replace(shown.state, score=dict.fromkeys(seats, 0)))
    cards = drawn(shown, "@data-score")
    assert [card.get("class") for card in cards] == ["blue", "red", "green", "violet", "orange", "cyan"]
    assert [card[2].text.lower() for card in cards] == list(seats)


def test_a_mission_that_declares_nothing_has_its_markers_drawn_and_named():
    shown = scene(Piece("relay", "objective", 40, (20, 20), marker=True))
    shown = replace(shown, mission=replace(shown.mission, display=display_of_board))
    (marker,) = drawn(shown, "@data-piece='relay'")
    assert marker[-1].tag.endswith("polygon")
    assert [label.get("data-label") for label in drawn(shown, "@data-label")] == ["relay"]


def test_a_mission_with_no_board_never_gets_a_table():
    shown = scene()
    assert drawn(replace(shown, mission=replace(shown.mission, has_board=False)), "@data-inches") == []
