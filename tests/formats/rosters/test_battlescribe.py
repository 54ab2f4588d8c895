from pathlib import Path

import msgspec
import pytest

from letopis.engine.values import Invalid
from letopis.formats.uploads import UploadTooLarge
from letopis.missions.anima.roster import AnimaRoster
from letopis.missions.wh40k.roster import Wh40kRoster
from tests.support.files import fault
from tests.support.rosters import GUN, MARINE, TANK, read_roster, ros, selection, zipped

SAMPLES = Path(__file__).parents[4] / "shared" / "samples" / "rosters"
CAPTAIN = selection("Captain", "model", points=100, profiles={"Captain": MARINE})


def army(*selections, total=None):
    return read_roster(ros(*selections, total=total), Wh40kRoster)


def sizes(roster):
    return [(unit.name, len(unit.models)) for unit in roster.units]


def warned(roster, *words):
    return any(all(word in warning for word in words) for warning in roster.warnings)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample rosters are other people's, and are kept outside")
@pytest.mark.parametrize(
    ("name", "points", "models"),
    [
        ("wh40k7-necron-1845.rosz", 1845, 1 + 2 + 10 + 10 + 10 + 20 + 20 + 1),
        ("hh1-dark-angels.ros", 840, 10 + 1 + 5 + 1 + 10 + 1),
        ("hh3-newrecruit-small-game.rosz", 747, 1 + 10 + 10 + 15 + 1 + 1),
        ("wh40k10-necrons.rosz", 1205, 1 + 1 + 3 + 1),
    ],
)
def test_a_real_roster_gives_its_points_and_loses_no_model(name, points, models):
    roster = read_roster((SAMPLES / name).read_bytes())
    assert (roster.points, sum(len(unit.models) for unit in roster.units)) == (points, models)
    assert not warned(roster, "add up")
    assert msgspec.json.decode(msgspec.json.encode(roster), type=Wh40kRoster) == roster


def test_a_model_typed_as_an_upgrade_is_kept_and_its_gun_is_not():
    gun = selection("Rifle", "upgrade", number=5, profiles={"Rifle": GUN})
    guards = selection("Guard", "upgrade", gun, number=5, profiles={"Guard": MARINE})
    assert sizes(army(selection("Guards", "unit", guards))) == [("Guards", 5)]


def test_models_take_their_profiles_from_the_unit_by_name():
    profiles = {"Raider": MARINE, "Raider Chief": MARINE | {"A": 3}}
    members = (
        selection("Raider Chief", "model"),
        selection("Raiders w/ Axe", "upgrade", number=2),
        selection("Raider Armour", "upgrade"),
    )
    (unit,) = army(selection("Warband", "unit", *members, profiles=profiles)).units
    assert [model.a for model in unit.models] == [3, 1, 1]


def test_a_squad_typed_as_a_model_is_not_one_more_model():
    suits = selection("Suit", "model", number=3)
    assert sizes(army(selection("Suits", "model", suits, profiles={"Suit": MARINE}))) == [("Suits", 3)]


@pytest.mark.parametrize("kind", ["model", "unit"])
def test_a_mount_changes_its_rider_and_a_drone_joins_him(kind):
    bike = selection("Bike", "upgrade", profiles={"Captain on Bike": MARINE | {"T": 5}})
    drones = selection("Drone", "upgrade", number=2, profiles={"Drone": MARINE | {"T": 3}})
    (unit,) = army(selection("Captain", kind, bike, drones, profiles={"Captain": MARINE})).units
    assert [model.t for model in unit.models] == [5, 3, 3]


@pytest.mark.parametrize("kind", ["model", "unit", "upgrade"])
def test_a_character_keeps_his_place_beside_his_retinue(kind):
    retinue = selection("Retinue", "unit", selection("Guard", "model", number=4, profiles={"Guard": MARINE}))
    roster = army(selection("Lord", kind, retinue, profiles={"Lord": MARINE}, rules=["Fearless"]))
    assert sizes(roster) == [("Lord", 1), ("Retinue", 4)]
    assert [unit.rules for unit in roster.units] == [("fearless",), ()]


@pytest.mark.parametrize("kind", ["model", "unit", "upgrade"])
def test_a_dedicated_transport_is_a_unit_of_its_own(kind):
    hold = {"Capacity": "12 models", "Access Points": "One ramp at the rear"}
    truck = selection("Truck", kind, profiles={"Truck": TANK, "Truck (Transport)": hold})
    troopers = selection("Trooper", "model", number=5, profiles={"Trooper": MARINE})
    squad, transport = army(selection("Squad", "unit", troopers, truck, rules=["Fleet"])).units
    assert (len(squad.models), squad.rules, transport.type, transport.rules) == (5, ("fleet",), "vehicle", ())
    vehicle = transport.models[0].vehicle
    assert (vehicle.front, vehicle.capacity, vehicle.access_points, vehicle.open_topped) == (12, 12, ("rear",), True)


def test_a_walker_is_parted_from_the_troops_that_it_is_listed_with():
    walker = selection("Strider", "model", profiles={"Strider": TANK | {"WS": 3}})
    assert [unit.type for unit in army(selection("Patrol", "unit", CAPTAIN, walker)).units] == ["infantry", "walker"]


def test_a_number_in_a_name_counts_the_models():
    roster = army(selection("Mob", "unit", selection("10 Grots", "model", number=2), profiles={"Grot": MARINE}))
    assert sizes(roster) == [("Mob", 20)]
    assert warned(roster, "taken from the name")


def test_a_profile_without_a_model_is_reported():
    profiles = {"Trooper": MARINE, "Sergeant": MARINE}
    roster = army(selection("Line", "unit", selection("Trooper", "model", number=4), profiles=profiles))
    assert warned(roster, "No model was selected", "Sergeant (Line)")


def test_what_an_edition_lacks_or_scales_otherwise_is_null_and_reported():
    profiles = {"Lord": {"M": '5"', "T": 5, "SV": "2+", "W": 6, "LD": "6+"}, "Invulnerable Save": {"Description": "4+"}}
    roster = army(selection("Lord", "model", profiles=profiles))
    model = roster.units[0].models[0]
    assert (model.ws, model.s, model.i, model.ld, model.t, model.save, model.invulnerable) == (*[None] * 4, 5, 2, 4)
    assert warned(roster, "WS, BS, S, I, A") and warned(roster, "Ld", "scale") and warned(roster, "base size", "25 mm")


def test_a_value_that_is_not_understood_is_null_and_reported():
    roster = army(selection("Spawn", "model", profiles={"Spawn": MARINE | {"A": "D6"}}))
    assert roster.units[0].models[0].a is None
    assert warned(roster, "'D6'", "Spawn")


def test_points_are_reconciled_with_the_stated_total():
    assert not warned(army(CAPTAIN, total=100), "add up")
    roster = army(CAPTAIN, selection("Relic", "upgrade", points=15), total=120)
    assert roster.points == 120
    assert warned(roster, "120", "115") and warned(roster, "no model", "Relic")


def test_the_oldest_format_keeps_values_in_attributes_and_selections_in_categories():
    roster = read_roster(
        b'<roster points="30.0"><forces><force><categories><category><selections>'
        b'<selection name="Guard" type="model" number="2" points="30.0"><profiles><profile name="Guard">'
        b'<characteristics><characteristic name="T" value="3"/><characteristic name="W" value="1"/></characteristics>'
        b"</profile></profiles></selection></selections></category></categories></force></forces></roster>"
    )
    assert (roster.points, [model.t for model in roster.units[0].models]) == (30, [3, 3])


def test_an_anima_card_gives_speed_ap_level_and_keywords():
    card = {"Agent": {"LP": 12, "Mo": "6/10", "AP": "2/4"}}
    training = selection("Training", "upgrade", points=5, currency="Levels")
    keywords = ["Leader", "Advanced Deployment"]
    roster = read_roster(
        ros(selection("Agent", "model", training, points=30, currency="Levels", profiles=card, rules=keywords))
    )
    model = roster.units[0].models[0]
    assert (model.lp, model.walk, model.run, model.recovery, model.max_ap) == (12, 6, 10, 2, 4)
    assert (roster.points, model.level, model.leader, model.deployment) == (35, 35, True, "advanced")


def test_a_roster_of_the_other_base_game_is_refused():
    with pytest.raises(Invalid, match="roster for Warhammer 40,000, but the mission is for Anima Tactics"):
        read_roster(ros(CAPTAIN), AnimaRoster)


@pytest.mark.parametrize(
    "saved",
    [
        zipped({"Армия.ros": ros(CAPTAIN), "__MACOSX/._Армия.ros": b"\x00\x05"}),
        ros(CAPTAIN).decode().encode("utf-16"),
        b"\xef\xbb\xbf\r\n" + ros(CAPTAIN),
    ],
    ids=["packed on a Mac", "UTF-16", "mark and blank line"],
)
def test_a_roster_is_read_however_it_was_saved(saved):
    assert read_roster(saved) == army(CAPTAIN)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<catalogue/>", "a catalogue"),
        (zipped({"Army.cat": b"<catalogue/>"}), "a catalogue"),
        (b"<gameSystem/>", "a game system"),
        (b"<!DOCTYPE html><html><p>", "a web page"),
        (b'{"roster": {}}', "JSON"),
        (b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', "XML entities"),
        (zipped({"a.ros": ros(CAPTAIN)})[:-30], "archive is broken"),
        (zipped({"a.ros": ros(CAPTAIN), "b.ros": ros(CAPTAIN)}), "2 rosters"),
        (zipped({"photo.jpg": b"\xff\xd8"}), "no .ros file"),
        (ros(CAPTAIN)[:-20], "line 2: the XML is broken"),
        (ros(), "no models"),
        (ros(selection("Captain", "model", points="NaN")), "cost of 'Captain'"),
        (ros(selection("Captain", "model", number=-1)), "number of 'Captain'"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Invalid, match=cause):
        read_roster(data, Wh40kRoster)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: ros(selection("Horde", "model", number=10**12)), "1,000 models"),
        (lambda: ros("<selection><selections>" * 50 + "</selections></selection>" * 50), "30 levels"),
        (lambda: ros("<a/>" * 300_001), "300,000 tags"),
        (lambda: zipped({"a.ros": b" " * (32 * 2**20 + 1)}), "unpacks to more than the limit of 32 MB"),
    ],
)
def test_a_limit_is_named(make, limit):
    with pytest.raises(UploadTooLarge, match=limit):
        read_roster(make(), Wh40kRoster)


def models(roster):
    return [model.name for unit in roster.units for model in unit.models]


@pytest.mark.parametrize("name", ["12-weapon-typed-unit.ros", "12-setting-typed-unit.ros"])
def test_a_weapon_or_a_setting_typed_as_a_unit_is_no_model(name):
    roster = read_roster(fault(name), Wh40kRoster)
    assert (sizes(roster), models(roster)) == ([("Line Squad", 3)], ["Trooper"] * 3)
    assert not warned(roster, "Long pike") and not warned(roster, "Size of battle")


@pytest.mark.parametrize("kind", ["unit", "model"])
def test_no_weapon_and_no_setting_is_a_model_whatever_it_is_typed(kind):
    modes = {"Плазмаган - обычный": {"Дальность": 24, "S": 7}}
    gun = selection("Плазмаган", kind, points=15, profiles=modes)
    squad = selection("Стража", "unit", selection("Страж", "model", number=3, profiles={"Страж": MARINE}), gun)
    setting = selection("Размер битвы", kind).replace('value="3"', 'value="0"')
    roster = army(setting, squad)
    assert models(roster) == ["Страж"] * 3
    assert warned(roster, "settings or wargear", "Размер битвы")


def test_unit_types_come_from_the_categories():
    roster = read_roster(fault("14-unit-types.ros"))
    assert [(unit.type, unit.move, unit.charge, unit.models[0].base) for unit in roster.units] == [
        ("bike", 12, 6, 40),
        ("jump_infantry", 12, 6, 25),
        ("beast", 6, 12, 25),
        ("monster", 6, 6, 60),
    ]
    assert not warned(roster, "No unit type")


@pytest.mark.parametrize(
    ("category", "kind"),
    [
        ("Bike", "bike"),
        ("Eldar Jetbikes", "jetbike"),
        ("Jump Infantry", "jump_infantry"),
        ("Infantry (Jump)", "jump_infantry"),
        ("Beasts &amp; Cavalry", "beast"),
        ("Unit Type: Monstrous Creatures", "monster"),
        ("Artillery:", "artillery"),
        ("Мотоциклы", "bike"),
        ("Прыжковая пехота", "jump_infantry"),
        ("Звери", "beast"),
        ("Монструозное существо", "monster"),
        ("Monster Hunter", "infantry"),
    ],
)
def test_a_category_gives_the_type_in_any_usual_spelling(category, kind):
    roster = read_roster(fault("14-unit-types.ros").replace(b'"Bikes"', f'"{category}"'.encode()))
    assert roster.units[0].type == kind


def test_a_hidden_rule_is_not_applied():
    captain = selection("Captain", "model", profiles={"Captain": MARINE}, rules=["Fearless", "Scout"])
    assert army(captain.replace('"Fearless"', '"Fearless" hidden="true"')).units[0].rules == ("scout",)
