"""The ways in which catalogues nest models, each with the army that its player would put on the table."""

from collections import Counter

import pytest

from letopis.missions.wh40k.muster import muster
from letopis.missions.wh40k.roster import Wh40kRoster
from tests.support.rosters import GUN, MARINE, TANK, read_roster, ros, selection

OPERATIVE = {"M": "3⬤", "APL": 2, "GA": 1, "DF": 3, "SV": "3+", "W": 12}
BRACKETS = {f"Colossus [{n}] ({n} wounds remaining)": MARINE | {"W": w} for n, w in [(1, 14), (2, "N/A")]}
DRONES = selection("Drone", "model", number=2, profiles={"Drone": MARINE})


def one(name, kind, *children, number=1, **profiles):
    return selection(name, kind, *children, number=number, profiles={name: MARINE} | profiles)


def squad(name, *children, kind="unit", profiles=()):
    return selection(name, kind, *children, profiles=dict.fromkeys(profiles, MARINE))


def upgrades(name, number=1, *children):
    return selection(name, "upgrade", *children, number=number)


SHAPES = {
    "wargear in capitals": (
        squad("Mob", upgrades("Raider W/ Axe", 8), upgrades("Raider With Gun", 2), profiles=["Raider"]),
        {"Raider W/ Axe": 8, "Raider With Gun": 2},
    ),
    "irregular plurals": (
        squad("Host", upgrades("Spearmen", 9), upgrades("Witches", 2), profiles=["Spearman", "Witch"]),
        {"Spearmen": 9, "Witches": 2},
    ),
    "a count before an upgrade": (squad("Line", upgrades("9x Guard"), profiles=["Guard"]), {"Guard": 9}),
    "additional models": (
        squad("Line", selection("Guard", "model", number=5), upgrades("Additional Guards", 3), profiles=["Guard"]),
        {"Guard": 5, "Additional Guards": 3},
    ),
    "upgrades in a group": (squad("Line", upgrades("Size", 1, upgrades("Guard", 6)), profiles=["Guard"]), {"Guard": 6}),
    "no profiles at all": (squad("Raiders", upgrades("Raider", 20), upgrades("Axe", 20)), {"Raider": 20}),
    "another word for the same soldier": (
        squad("Line", one("Sergeant", "model"), upgrades("Line Marine", 9), profiles=["Void Marine"]),
        {"Sergeant": 1, "Line Marine": 9},
    ),
    "damage brackets and drones": (
        selection("Colossus", "unit", DRONES, profiles=BRACKETS),
        {"Colossus": 1, "Drone": 2},
    ),
    "damage brackets as an upgrade": (
        one("Colossus", "model", selection("Damage", "upgrade", profiles=BRACKETS)),
        {"Colossus": 1},
    ),
    "drones of a model whose unit holds his profile": (
        squad("Team", selection("Suit", "model", DRONES), profiles=["Suit"]),
        {"Suit": 1, "Drone": 2},
    ),
    "weapons typed as models": (
        one("Reaper", "model", *(selection(n, "model", number=3, profiles={n: GUN}) for n in ("Axe", "Gun")), number=3),
        {"Reaper": 3},
    ),
    "a profile on the unit and on its models": (
        squad("Guard Squad", one("Guard", "model", number=5), profiles=["Guard Squad"]),
        {"Guard": 5},
    ),
    "a squad typed as a model, with the profile twice": (
        squad("Suits", one("Suit", "model", number=3), kind="model", profiles=["Suit"]),
        {"Suit": 3},
    ),
    "a squad typed as a model, of upgrades": (
        squad("Suits", upgrades("Suit", 3), kind="model", profiles=["Suit"]),
        {"Suit": 3},
    ),
    "a mount that shortens its rider's name": (
        one("Void Captain", "model", selection("Bike", "upgrade", profiles={"Captain on Bike": MARINE})),
        {"Void Captain": 1},
    ),
    "a pet that shares its keeper's name": (
        one("Hound Keeper", "model", one("Hound", "upgrade")),
        {"Hound Keeper": 1, "Hound": 1},
    ),
    "a lord without a profile, and his retinue": (
        selection("Lord", "model", squad("Retinue", one("Guard", "model", number=4))),
        {"Lord": 1, "Guard": 4},
    ),
    "operatives typed as upgrades, and a key to symbols": (
        squad("Fire Team", selection("Gunner", "upgrade", number=2, profiles={"Gunner": OPERATIVE}))
        + selection("Reference", "upgrade", profiles={"Symbols": dict.fromkeys(OPERATIVE, "▲")}),
        {"Gunner": 2},
    ),
    "a profile that only a fellow carries": (
        squad("Mob", one("Raider", "model", number=8), upgrades("Raider w/ Cannon"), upgrades("Raider Banner")),
        {"Raider": 8, "Raider w/ Cannon": 1},
    ),
    "a sergeant typed as an upgrade, by his short name": (
        squad(
            "Line", selection("Marine", "model", number=4), upgrades("Sergeant"), profiles=["Marine", "Void Sergeant"]
        ),
        {"Marine": 4, "Sergeant": 1},
    ),
    "a promotion with a profile": (
        squad("Line", one("Void Sergeant", "model", one("Veteran Sergeant", "upgrade"))),
        {"Void Sergeant": 1},
    ),
    "a drone of a model whose profile has another name": (
        squad("Team", selection("Elder", "model", one("Drone", "upgrade")), profiles=["Warrior", "Veteran"]),
        {"Elder": 1, "Drone": 1},
    ),
    "a name that the player gave": (
        squad("Line", upgrades("Guard", 3).replace("type=", 'customName="3 Amigos" type='), profiles=["Guard"]),
        {"3 Amigos": 3},
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_no_model_is_lost_or_doubled(shape):
    written, expected = SHAPES[shape]
    roster = read_roster(ros(written), Wh40kRoster)
    assert Counter(model.name for unit in roster.units for model in unit.models) == expected


def test_a_model_has_the_profile_of_its_first_damage_bracket():
    assert read_roster(ros(selection("Colossus", "unit", profiles=BRACKETS))).units[0].models[0].w == 14


def test_a_walker_with_wounds_instead_of_armour_is_a_monster():
    strider = selection("Strider", "model", profiles={"Strider": MARINE | {"Unit Type": "Walker", "T": 7}})
    (unit,) = read_roster(ros(strider)).units
    assert (unit.type, unit.models[0].t, unit.models[0].vehicle) == ("monster", 7, None)


def test_two_costs_of_one_name_are_added():
    lord = selection("Lord", "model", points=90, profiles={"Lord": MARINE})
    assert read_roster(ros(lord.replace("</costs>", '<cost name="pts" value="0"/></costs>'))).points == 90


def test_a_cost_of_an_unknown_name_counts_before_power_levels():
    lord = selection("Lord", "model", points=90, profiles={"Lord": MARINE}, currency="Credits")
    assert read_roster(ros(lord)).points == 90


def test_a_model_without_a_profile_takes_his_fellows():
    mob = squad("Mob", one("Raider", "model"), selection("Raider with Cannon", "model"))
    assert [model.t for model in read_roster(ros(mob)).units[0].models] == [4, 4]


def test_squads_typed_as_upgrades_stay_apart():
    platoon = upgrades("Platoon", 1, *[upgrades("Rifle Squad", 1, one("Guard", "model", number=10))] * 2)
    assert [(unit.name, len(unit.models)) for unit in read_roster(ros(platoon)).units] == [("Rifle Squad", 10)] * 2


def test_a_gunner_who_is_only_a_profile_of_his_gun_is_reported():
    warnings = read_roster(ros(one("Cannon", "model", Gunner=MARINE))).warnings
    assert any("No model was selected" in each and "Gunner (Cannon)" in each for each in warnings)


@pytest.mark.parametrize(
    ("profile", "rules", "kind"),
    [
        (MARINE | dict.fromkeys(("WS", "BS", "S", "I", "A", "Ld"), "-") | {"Unit Type": "Artillery"}, (), "artillery"),
        (MARINE | dict.fromkeys(("Front", "Side", "Rear"), "-"), (), "infantry"),
        (MARINE | {"Unit Type": "Monstrous Creature (Transport)"}, (), "monster"),
        (MARINE | {"Unit Type": "MC", "A": "2+1"}, (), "monster"),
        (TANK | {"WS": "-"}, ("Independent Character",), "vehicle"),
    ],
)
def test_an_odd_profile_has_its_type_and_is_fit_for_play(profile, rules, kind):
    roster = read_roster(ros(selection("Odd", "model", profiles={"Odd": profile}, rules=rules)), Wh40kRoster)
    assert muster({"red": roster}, ())["red"].units[0].type == kind
