import csv
from pathlib import Path

import pytest

from letopis.engine.values import Invalid
from letopis.formats.sheet_export import write_xlsx
from letopis.missions.anima.roster import AnimaRoster
from letopis.missions.wh40k.roster import Hull, Wh40kRoster
from tests.support.rosters import read_roster

EXAMPLES = Path(__file__).parents[3] / "examples" / "rosters"


def test_the_anima_example_is_read_in_full():
    roster = read_roster((EXAMPLES / "anima.csv").read_bytes())
    captain, _, stalker, warden = (unit.models[0] for unit in roster.units)
    assert (roster.points, roster.warnings) == (200, ())
    assert (captain.leader, captain.max_ap, captain.control_zone, stalker.deployment) == (True, 5, 12, "infiltrate")
    assert (warden.base, warden.recovery, warden.walk, warden.run, warden.interception_reach) == (50, 2, 6, 10, 1.5)


def test_the_40k_example_is_read_in_full():
    roster = read_roster((EXAMPLES / "wh40k.csv").read_bytes())
    line, shock, carrier = roster.units
    assert (roster.points, roster.warnings) == (245, ())
    assert [model.ld for model in line.models] == [9, 8, 8, 8, 8]
    assert (shock.rules, shock.reserve) == (("fearless", "deep_strike"), "deep_strike")
    assert (shock.models[0].save, shock.models[0].invulnerable) == (2, 5)
    vehicle = carrier.models[0].vehicle
    assert (vehicle.hull, vehicle.access_points) == (Hull(115, 75), ("left", "right", "rear"))


@pytest.mark.parametrize("name", ["anima.csv", "wh40k.csv"])
def test_a_workbook_gives_what_the_same_csv_does(name):
    header, *rows = csv.reader((EXAMPLES / name).read_text().splitlines())
    numbers = [[int(cell) if cell.isdigit() else cell or None for cell in row] for row in rows]
    assert read_roster(write_xlsx(header, numbers)) == read_roster((EXAMPLES / name).read_bytes())


def test_a_russian_sheet_is_read_and_its_defaults_are_reported():
    sheet = "Моя партия\r\n\r\nИМЯ;Уровень;База, мм;Перехват;Лидер;LP;Цвет\r\nВедьма;55;40;1,5;да;—;синий\r\n"
    roster = read_roster(sheet.encode("cp1251"), AnimaRoster)
    model = roster.units[0].models[0]
    assert (model.name, model.base, model.interception_reach, model.leader, model.lp) == ("Ведьма", 40, 1.5, True, None)
    assert "These columns were not understood: Цвет." in roster.warnings
    [usual] = (each for each in roster.warnings if "assumed" in each)
    assert "Maximum AP = 4; AP recovery = 3; Walk, ″ = 8" in usual


def test_a_value_that_only_some_models_lack_is_reported_with_their_names():
    warnings = read_roster(b"name,lp\nCelia,12\nMonk,\n", AnimaRoster).warnings
    assert "LP = 10 is assumed, as the file does not give it for these models: Monk." in warnings


def test_an_empty_characteristic_is_null_and_never_guessed():
    roster = read_roster(b"unit,count,T\nGuards,2,3\n", Wh40kRoster)
    assert [(model.t, model.ws, model.save) for model in roster.units[0].models] == [(3, None, None)] * 2


def test_a_bare_list_of_names_needs_its_mission():
    assert len(read_roster(b"name\nAda\nBoris\n", AnimaRoster).units) == 2
    with pytest.raises(Invalid, match="name the mission"):
        read_roster(b"name\nAda\nBoris\n")


@pytest.mark.parametrize(
    ("sheet", "roster_type", "cause"),
    [
        ("name,lp\nAda,ten", AnimaRoster, "row 2: lp is 'ten'"),
        ("name,lp\nAda,10\n\n,12", AnimaRoster, "row 4: the model has no name"),
        ("name,ap\nAda,4/3", AnimaRoster, "row 2: .*recovery first"),
        ("name,ap\nAda,04.мар", AnimaRoster, "row 2: .*date"),
        ("name,ap\nAda,03/04/2026", AnimaRoster, "row 2: .*date"),
        ("name,deployment\nAda,early", AnimaRoster, "row 2: deployment is 'early'"),
        ("name,count\nAda,0", Wh40kRoster, "row 2: count is '0'"),
        ("name,base\nAda,0", Wh40kRoster, "row 2: base is '0', but must be from 1"),
        ("name,save\nAda,good", Wh40kRoster, "row 2: save is 'good'"),
        ("name,type\nAda,wizard", Wh40kRoster, "row 2: type is 'wizard'"),
        ("ws,bs\n4,4", Wh40kRoster, "the header lacks name"),
        ("Dear diary", Wh40kRoster, "neither a .ros"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_row_and_cause(sheet, roster_type, cause):
    with pytest.raises(Invalid, match=cause):
        read_roster(sheet.encode(), roster_type)


def test_a_dash_stands_for_an_empty_cell():
    sheet = b"unit;count;points;type;WS;T;W;front;side;rear\nLine;5;-;-;4;4;1;-;-;-\nCarrier;-;35;-;-;-;-;11;11;10\n"
    roster = read_roster(sheet)
    assert roster.points == 35
    assert [(unit.type, len(unit.models)) for unit in roster.units] == [("infantry", 5), ("vehicle", 1)]


def test_a_units_heading_gives_its_points_type_and_rules_but_no_model():
    roster = read_roster(b"unit;name;count;points;type;rules;T;W\nRiders;;;90;bike;Fearless;;\n;Rider;3;;;;5;1\n")
    (unit,) = roster.units
    assert (roster.points, unit.name, unit.type, unit.rules) == (90, "Riders", "bike", ("fearless",))
    assert [(model.name, model.base) for model in unit.models] == [("Rider", 40)] * 3


def test_a_row_with_only_a_name_is_reported_by_its_number():
    warnings = read_roster(b"name;level;LP\nMonk;45;11\nWritten by Ivan;;\n").warnings
    assert any(each.startswith("Row 3 holds only a name") and "Ivan" in each for each in warnings)


def test_an_anima_sheet_may_have_both_units_and_models():
    roster = read_roster(b"unit,model,level,LP\nOrder,Monk,45,11\n,Novice,30,8\n")
    assert [unit.models[0].name for unit in roster.units] == ["Monk", "Novice"]


def test_far_too_many_models_are_refused_before_the_rest_is_read():
    with pytest.raises(Invalid, match="limit of 1,000 models"):
        read_roster(b"name,count\n" + b"Monk,1\n" * 5000 + b"more,cells,than,the,header", AnimaRoster)
