"""The base game is whole: a mission that adds nothing to it can be played from deployment to its end."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from letopis.engine.mission import Mission
from letopis.engine.state import Entrant, Setup
from letopis.missions import catalogue
from letopis.missions.wh40k import hooks, turns
from letopis.missions.wh40k.battle import Battle, fielded
from letopis.missions.wh40k.muster import muster
from letopis.missions.wh40k.offers import base_offers, duties
from letopis.missions.wh40k.roster import Wh40kRoster
from letopis.missions.wh40k.rules import battle_rules
from letopis.missions.wh40k.view import base_display
from tests.support.random_player import assert_worded
from tests.support.table import Game

BASE = 25 / 25.4
RED = [
    {"models": [{}, {}]},
    {"type": "vehicle", "models": [{"base": 101.6, "vehicle": {"capacity": 10}}]},
    {"rules": ["independent_character"], "models": [{"w": 2}]},
    {"rules": ["deep_strike"], "models": [{}]},
]
BLUE = [
    {"models": [{}] * 4},
    {"models": [{}]},
    {"rules": ["scout"], "models": [{}]},
    {"rules": ["scout"], "models": [{}]},
]


class Army(Entrant, frozen=True):
    roster: Wh40kRoster | None = None


class SkirmishSetup(Setup, frozen=True, kw_only=True, tag="skirmish"):
    seats: tuple[Army, ...] = ()


def opening_play(setup) -> Battle:
    return Battle(**fielded(muster({army.seat: army.roster for army in setup.seats}, reserved=())))


SKIRMISH = Mission(
    revision=2,
    packages=("letopis.missions.wh40k",),
    setup=SkirmishSetup,
    prepare=lambda setup: setup,
    play=opening_play,
    begin=turns.carry_on,
    rules=battle_rules({}),
    offers=base_offers,
    duties=duties,
    withdraw=turns.withdraw,
    display=lambda state: base_display(state.play, lambda unit, states: states),
    view=lambda state: state.play,
    summary=lambda state: (),
    zones=lambda state: (),
)


class Skirmish(Game):
    def do(self, kind, /, **fields):
        """Whoever is asked, or else whose turn it is, takes an action that is on offer."""
        seat = self.prompt.seat if self.prompt else self.state.active
        assert kind in {offer.type for offer in self.pending.actions[seat]}
        self.play({"type": kind, "seat": seat, **fields})
        assert_worded(self)
        return self

    def refusal(self, kind, /, **fields):
        broken = set(self.refuse({"type": kind, "seat": self.state.active, **fields}))
        assert_worded(self)
        return broken

    def throw(self, *rolls):
        for roll in rolls:
            self.do("roll", faces=[int(face) for face in str(roll)])
        return self

    def unit(self, name):
        return self.state.play.units[name]

    def at(self, model):
        return self.state.board[model].at


@pytest.fixture
def game(monkeypatch):
    """Red is on the south edge. Its squad starts in the transport, with the character; blue's stands in a row."""
    monkeypatch.setitem(catalogue.MISSIONS, "skirmish", SKIRMISH)
    monkeypatch.setitem(catalogue.REVISIONS, "skirmish", SKIRMISH.revisions())
    seats = [{"seat": "red", "roster": {"units": RED}}, {"seat": "blue", "roster": {"units": BLUE}}]
    game = Skirmish({"mission": "skirmish", "seats": seats})
    game.do("deploy_unit", unit="R2", at=(30, 6)).do("join_unit", character="R3", unit="R1")
    assert game.refusal("deploy_unit", unit="R1", reserve="deep_strike") == {"W10"}
    game.do("deploy_unit", unit="R1", aboard="R2").do("deploy_unit", unit="R4", reserve="deep_strike")
    game.do("deploy_unit", unit="B1", to={f"B1{name}": (30 + 1.5 * place, 30) for place, name in enumerate("abcd")})
    game.do("deploy_unit", unit="B2", reserve="reserve").do("deploy_unit", unit="B3", reserve="outflank")
    return game.do("deploy_unit", unit="B4", at=(48, 6))


def test_a_mission_that_adds_nothing_is_played_to_its_end(game):
    assert (game.state.phase, game.state.active) == ("scouting", "blue")
    assert game.refusal("move_unit", unit="B4", by=(-4, 0)) == {"W03"}
    game.do("move_unit", unit="B4", by=(6, 0)).do("end_phase")

    # Turn 1. The transport drives, and its passengers get out and shoot a quarter of B1, which holds on a 9.
    assert game.refusal("move_unit", unit="R2", by=(0, 13)) == {"W03"}
    game.do("move_unit", unit="R2", by=(0, 12))
    game.do("disembark_unit", unit="R1", to={"R1a": (30, 21), "R1b": (31.5, 21), "R3": (28.5, 21)})
    assert game.state.play.covered["R1a"] == pytest.approx(12 + 1 - BASE / 2, abs=0.001)
    game.do("end_phase").do("declare_target", unit="R1", target="B1")
    game.do("report_wounds", unit="B1", models=["B1d"], by="R1").do("end_phase").throw(45)
    assert (game.ruling("W13").verdict, game.state.phase) == ("met", "assault")
    assert game.refusal("move_unit", unit="R1", target="B1", by=(0, 3)) == {"W12"}
    assert game.ruling("W12", "barred").subjects == ("R1",)
    game.do("end_phase").do("end_player_turn")

    # Turn 2. R4 deep strikes on a Hit. R1 charges and wins by one, so B1 breaks on a 9, outruns it and goes 7″ north.
    game.throw(4).do("arrive_unit", unit="R4", at=(10, 30)).do("scatter", hit=True)
    assert game.at("R4") == (10, 30)
    game.do("move_unit", unit="R1", by=(0, 6)).do("end_phase").do("end_phase")
    game.do("move_unit", unit="R1", target="B1", by=(0, 3 - BASE))
    assert game.state.play.combats == (("R1", "B1"),)
    game.do("report_wounds", unit="B1", models=["B1c"]).do("report_combat", caused={"R1": 1}).throw(45, 34)
    game.do("sweep_unit", unit="R1", target="B1").throw(1, 2)
    assert (game.unit("B1").falling_back, game.at("B1a")) == (True, (30, 37))

    # B1 regroups, with half its models and no enemy within 6″. B2 comes from the north, and B3 from blue's left.
    game.do("end_phase").throw(44, 4)
    assert not game.unit("B1").falling_back
    assert game.refusal("arrive_unit", unit="B2", at=(60, 3)) == {"W09"}
    game.do("arrive_unit", unit="B2", at=(60, 45)).throw(4, 1).do("arrive_unit", unit="B3", at=(69, 20))
    assert game.ruling("W09", "outflank").facts == {"edge": "east"}
    game.do("end_player_turn")

    # Turn 3. The character leaves and R1 walks back aboard. Its transport is wrecked, and it is pinned on a 10.
    game.do("leave_unit", character="R3").do("set_board", pieces={"R2": (31, 24)})
    game.do("embark_unit", unit="R1", transport="R2").do("end_player_turn").do("end_phase")
    assert game.unit("R1").station == "embarked"
    game.do("report_damage", unit="R2", result="wrecked", by="B1").throw(55)
    assert (game.unit("R2").station, game.state.play.hindrance(game.unit("R1"))) == ("destroyed", "pinned")

    while game.state.outcome is None:
        game.do("end_player_turn")
    assert (game.state.turn, game.state.outcome.placing) == (5, {"red": 1, "blue": 1})
    assert {ruling.clause[0] for ruling in game.rulings} <= {"W", "G"}


def test_an_override_holds_for_its_own_kind_of_battle_and_for_those_built_on_it():
    class Siege(Battle): ...

    class NightSiege(Siege): ...

    reach = hooks.Hook(lambda play, inches: inches)
    reach.override(Siege)(lambda play, inches: reach.usual(play, inches) + 1)
    assert [reach(kind(order=(), units={}, models={}), 6) for kind in (Battle, Siege, NightSiege)] == [6, 7, 7]


def test_the_catalogue_loads_every_module_of_a_40k_mission_so_that_no_override_is_missed():
    script = "import sys, letopis.missions.catalogue; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    for mission in catalogue.MISSIONS.values():
        for package in mission.packages if "letopis.missions.wh40k" in mission.packages else ():
            files = Path(sys.modules[package].__file__).parent.glob("[!_]*.py")
            assert {f"{package}.{file.stem}" for file in files} <= set(loaded)


def test_the_manual_lists_every_hook():
    manual = (Path(__file__).parents[3] / "docs/adding-a-mission.md").read_text(encoding="utf-8")
    groups = re.findall(r"`(\w+)`: (`[^;|]+)", manual)
    listed = {(module, name) for module, names in groups for name in re.findall(r"\w+", names)}
    sources = {file.stem: file.read_text(encoding="utf-8") for file in Path(hooks.__file__).parent.glob("*.py")}
    assert listed == {(stem, name) for stem in sources for name in re.findall(r"@Hook\ndef (\w+)", sources[stem])}
