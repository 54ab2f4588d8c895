"""Invented lists, in the layouts that list builders export."""

from itertools import groupby

import pytest

from letopis.engine.values import Invalid
from letopis.missions.anima.roster import AnimaRoster
from letopis.missions.wh40k.roster import Wh40kRoster
from tests.support.files import fault
from tests.support.rosters import read_roster

APP = """Ashen Host (1,215 Points)

Ash Wardens
Strike Force (2,000 Points)

CHARACTERS

Warden Captain (1,090 Points)
  • Warlord
  • 1x Dawnbringer
  • Enhancement: Old Grudge (+15 pts)

BATTLELINE

Line Squad (125 Points)
  • 1x Sergeant
     ◦ 1x Pistol
  • 4x Trooper
     ◦ 4x Rifle

Exported with App Version: v1
"""
BATTLESCRIBE = """++ Patrol Detachment 0CP (Ash Wardens) [11 PL, 1,215pts] ++

+ Configuration +

Battle Size: 2. Strike Force (2000 Point limit)

+ HQ [5 PL, 1,090pts] +

Warden Captain [5 PL, 1,090pts, -1CP]: Pistol, Relic blade
. Relic: Old Grudge

+ Troops +

Line Squad [6 PL, 125pts]
. Sergeant: Pistol, Power fist [10pts]
. 4x Trooper: 4x Rifle

++ Total: [11 PL, 1,215pts] ++

Created with BattleScribe
"""
TOURNAMENT = """+++++++++++++++++++++++
+ FACTION KEYWORD: Ash Wardens
+ TOTAL ARMY POINTS: 1215pts
+ NUMBER OF UNITS: 2
+++++++++++++++++++++++

Char1: 1x Warden Captain (1090 pts): Warlord, Pistol
Enhancement: Old Grudge (+15 pts)

5x Line Squad (125 pts)
• 1x Sergeant: Pistol
• 4x Trooper
    4 with Rifle
"""
MARKDOWN = """Ash Wardens - Ashen Host - [1215 pts]

# ++ Army Roster ++ [1215 pts]
## Character [1090 pts]
Warden Captain [1090 pts]: Pistol

## Battleline [125 pts]
Line Squad [125 pts]:
• 1x Sergeant: Pistol
• 4x Trooper: Rifle
"""


def read(text):
    roster = read_roster(text if isinstance(text, bytes) else text.encode(), Wh40kRoster)
    units = {
        unit.name: ", ".join(f"{len(list(same))} {name}" for name, same in groupby(each.name for each in unit.models))
        for unit in roster.units
    }
    assert not any("add up" in warning for warning in roster.warnings)
    return roster.points, units


HOST = {"Warden Captain": "1 Warden Captain", "Line Squad": "1 Sergeant, 4 Trooper"}


@pytest.mark.parametrize("text", [APP, BATTLESCRIBE, TOURNAMENT, MARKDOWN], ids=["app", "bs", "event", "markdown"])
def test_an_exported_list_gives_its_units_models_and_points(text):
    assert read(text) == (1215, HOST)


def test_wargear_is_told_from_models_where_the_list_does_not_nest_them():
    assert read(fault("13-text-list.txt")) == (215, HOST)
    assert read(fault("13-text-list-with-comma.txt")) == (90, {"Warden Captain": "1 Warden Captain"})
    assert read("Tank (90 pts)\n • 1x Battle cannon\n • 2x Heavy bolter") == (90, {"Tank": "1 Tank"})
    assert read("Horror (90 pts)\n • 1x Bio-plasma\n • 2x Rending claws") == (90, {"Horror": "1 Horror"})
    assert read("Squad (90 pts)\n • 4x Trooper\n • 1x Plasma gun") == (90, {"Squad": "4 Trooper"})


@pytest.mark.parametrize(
    "text",
    [
        "Войско пепла (215 очков)\n\nШТАБ\nКапитан (90 очков)\n  • 1x Меч\n\nВОЙСКА\n5x Стража (125 очков)",
        "Капитан — 90 очков\nСтража х5 — 125 очков\nИтого: 215",
        "1. Капитан - 90\n2. 5 Стража - 125\nВсего 215 очков",
        "HQ: Капитан (90)\nTroops: Стража (5 моделей) (125)",
        "1500 очков - Ростер\nКапитан, меч - 90 очков\n5 Стража, щиты - 125 очков\nИтого 215",
        "HQ: Капитан (1#, 90 pts)\nTroops: Стража (5#, 125 pts)\n   4 Стража, 125 pts\n      1 Сержант",
        "Капитан (90 очков)\nСтража (5 моделей, 125 очков)",
        "90 - Капитан, меч\n125 - 5 Стража, щиты",
    ],
)
def test_a_typed_list_is_read_too(text):
    assert read(text) == (215, {"Капитан": "1 Капитан", "Стража": "5 Стража"})


def test_the_first_unit_is_not_taken_for_the_lists_title():
    assert read("Knight (200 pts)\nGuard (100 pts)")[0] == 300
    assert read("Knight (400 pts)\n\nGuard (100 pts)\n\nScout (50 pts)")[0] == 550


def test_what_the_list_lacks_and_what_was_passed_over_are_said():
    warnings = " ".join(read_roster(APP.encode(), Wh40kRoster).warnings)
    assert "Before play, enter" in warnings and "row 3 'Ash Wardens'" in warnings


def test_an_anima_list_gives_levels_and_its_leader():
    roster = read_roster(b"Captain (60 levels): Leader\n2x Monk (90 levels)", AnimaRoster)
    models = [unit.models[0] for unit in roster.units]
    assert [(each.name, each.level, each.leader) for each in models] == [
        ("Captain", 60, True),
        *[("Monk", 45, False)] * 2,
    ]


def test_a_list_with_no_points_is_refused_as_a_list():
    with pytest.raises(Invalid, match="this is an army list in text"):
        read("CHARACTER\n\nWarden Captain\n  • 1x Pistol")
