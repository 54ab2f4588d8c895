"""Whatever the bytes, a reader gives a sound value or `Invalid`. LETOPIS_FUZZ_EXAMPLES makes the run longer."""

import os
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from letopis.engine.values import Invalid
from letopis.formats.evidence import export_lines
from letopis.formats.game_file import read_game_file
from letopis.formats.players import read_players
from letopis.formats.results import read_results
from letopis.formats.results.columns import COLUMNS
from letopis.formats.rosters import anima, roster_in, wh40k
from letopis.formats.sheet_export import write_csv, write_xlsx
from letopis.formats.uploads import unpack
from letopis.record.audit import audit
from letopis.record.entries import Broken
from letopis.record.exports import read_export
from letopis.tournament.registration import NewPlayer
from tests.support.chronicle import SIGNER, Chronicle, sealed
from tests.support.club import Club
from tests.support.files import FAULTS, source
from tests.support.rosters import GUN, MARINE, TANK, read_roster, ros, selection, zipped

fuzz = settings(
    max_examples=int(os.environ.get("LETOPIS_FUZZ_EXAMPLES", "60")),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

SHEETS = [path.read_bytes() for path in sorted((Path(__file__).parents[2] / "examples" / "rosters").glob("*.csv"))]
ROSTER = ros(selection("Squad", "unit", selection("Guard", "model", number=2, points=9, profiles={"Guard": MARINE})))
WORKBOOK = write_xlsx(["name", "lp", "ap"], [["Ada", 10, "3/4"]])
GAME_FILE = b'{"game": {"mission": "football"}, "actions": [{"type": "move", "seat": "red", "to": [1.5, 2e1]}]}'
RESULTS = "тур;стол;игрок;очки;клуб\n1;1;Анна;2,5;Бастион\n1;1;Boris;1\n1;;Clara;\n2;1;анна;0\n2;1;Clara;3\n"
PLAYERS = "1. Анна (Бастион)\n- Boris, North, Orks\n"
LISTS = [text.encode(encoding) for text in (RESULTS, PLAYERS) for encoding in ("utf-8", "utf-16", "cp1251")]
LISTS += [path.read_bytes() for path in sorted(FAULTS.glob("0*")) + sorted(FAULTS.glob("10*"))]
SHEETS += [path.read_bytes() for path in sorted(FAULTS.glob("13*"))]
ENTRIES = Chronicle.of_example(until=4).lines
SPLINTERS = [b'"', b",", b";", b"\n", b"<", b"&#0;", b"\x00", b"\xff", b"-", b"9" * 30, b"e9", b"[", b"\\ud800", b"/"]
ODD_CELLS = ["", "-", "0", "3", "3+", "7+", "2+/4++", "4(5)", "1e9", "-1", "2,5", "9x9", "3/4", "yes", "vehicle", "٣"]

cells = st.sampled_from(ODD_CELLS) | st.text(max_size=6)
names = st.sampled_from(["Guard", "Guards", "Guard w/ Axe", "0 Guards", "5x Guard", "Truck", "", "x" * 300])
profiles = st.sampled_from([MARINE, TANK, GUN, {"LP": 9, "AP": "3/4"}]).flatmap(
    lambda values: st.fixed_dictionaries({key: st.sampled_from([value, *ODD_CELLS]) for key, value in values.items()})
)


@st.composite
def damaged(draw, original):
    data = bytearray(original)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.sampled_from(SPLINTERS) | st.binary(max_size=4))
        data[start : start + draw(st.sampled_from([0, 1, len(patch), 50]))] = patch
    return bytes(data)


@st.composite
def selections(draw, depth=2):
    return selection(
        draw(names),
        draw(st.sampled_from(["unit", "model", "upgrade"])),
        *draw(st.lists(selections(depth - 1), max_size=2) if depth else st.just([])),
        number=draw(st.sampled_from([1, 1, 0, 5])),
        points=draw(st.sampled_from([0, 10, 2.5, -5, 1e308])),
        profiles=draw(st.dictionaries(names, profiles, max_size=2)),
    )


def check_roster(data):
    for game in (anima.BASE_GAME, wh40k.BASE_GAME):
        with suppress(Invalid):
            roster = read_roster(data, game.roster_type)
            assert msgspec.json.decode(msgspec.json.encode(roster), type=game.roster_type) == roster


@fuzz
@given(st.sampled_from([*SHEETS, ROSTER, zipped({"a.ros": ROSTER}), WORKBOOK]).flatmap(damaged) | st.binary())
def test_a_damaged_file_gives_a_sound_roster_or_a_refusal(data):
    check_roster(data)


@fuzz
@given(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"]), st.data())
def test_a_damaged_part_of_a_workbook_gives_a_sound_roster_or_a_refusal(part, data):
    files = unpack(WORKBOOK)
    check_roster(zipped(files | {part: data.draw(damaged(files[part]))}))


@fuzz
@given(st.dictionaries(st.sampled_from([column.name for column in anima.COLUMNS + wh40k.COLUMNS]), cells, max_size=4))
def test_any_cells_give_a_sound_roster_or_a_refusal(row):
    row = {"name": "Ada"} | row
    check_roster(write_csv(list(row), [list(row.values())]))


@fuzz
@given(st.lists(selections(), max_size=2))
def test_any_tree_of_selections_gives_a_sound_roster_or_a_refusal(tops):
    check_roster(ros(*tops))


@fuzz
@given(damaged(GAME_FILE))
def test_a_damaged_game_file_can_be_posted_or_is_refused(data):
    with suppress(Invalid):
        game_file = read_game_file(source(data))
        assert msgspec.json.decode(msgspec.json.encode(game_file.game)) == game_file.game


@fuzz
@given(st.sampled_from(LISTS).flatmap(damaged))
def test_a_damaged_sheet_gives_sound_players_or_a_refusal(data):
    for read in (read_players, lambda sheet: read_results(sheet).players):
        with suppress(Invalid):
            players = list(read(source(data)))
            assert msgspec.json.decode(msgspec.json.encode(players), type=list[NewPlayer]) == players


def _rows(cells, width):
    return st.lists(st.lists(st.sampled_from(cells), min_size=width, max_size=width), min_size=1, max_size=6)


@fuzz
@given(st.lists(st.sampled_from([column.name for column in COLUMNS]), max_size=3), st.data())
def test_any_results_give_an_event_that_can_be_ranked_or_a_refusal(extra, data):
    figures = ["", "-", "1", "2", "15", "win", "loss", "draw", "forfeit", "w/o", "place", "bye", "1-0", "+/-", "Anna"]
    people = data.draw(_rows(["Anna", "anna", "Boris", "Vera", "Gleb", "Olga", "bye", ""], 2))
    header = ["round", "table", "player", *data.draw(st.sampled_from([["opponent"], ["notes"]])), "score", *extra]
    rows = [
        [*data.draw(_rows([1, 1, 1, 3], 2))[0], *pair, *data.draw(_rows(figures, len(extra) + 1))[0]] for pair in people
    ]
    with suppress(Invalid):
        event = read_results(source(write_csv(header, rows)))
        assert set(Club.from_past(event).standings()) == {player.name for player in event.players}


@fuzz
@given(_rows(["Ник", "Name", "Club", "Anna", "1", "2.", "a@b.org", "- Vera (K)", "Total", "", "---", "[b][/b]"], 3))
def test_any_lines_give_players_with_no_address_or_a_refusal(rows):
    with suppress(Invalid):
        players = read_players(source("\n".join(",".join(row).rstrip(",") for row in rows)))
        assert all(player.name and "@" not in repr(player) for player in players)


@fuzz
@given(_rows(["", "  ", "• ", ". ", "+ ", "HQ", "Guard", "3x ", "0x ", " (90 pts)", " - 9", ": ", "Total", "["], 4))
def test_any_list_in_text_gives_a_sound_roster_or_a_refusal(lines):
    check_roster("\n".join(["Host (9 points)", *map("".join, lines)]).encode())


@fuzz
@given(
    st.sampled_from(LISTS + SHEETS + [WORKBOOK]),
    st.fixed_dictionaries(
        {},
        optional={
            "encoding": st.sampled_from(["utf-8", "utf-16", "utf-7", "koi8-r", "hex", "idna", "utf\0"]),
            "header_row": st.integers(0, 4),
            "columns": st.lists(st.sampled_from(["1=player", "9=name", "club", "2=ignore", "=", "Club=score"])).map(
                tuple
            ),
        },
    ),
)
def test_any_correction_gives_a_reading_or_a_refusal(data, how):
    for read in (read_players, read_results, roster_in):
        file = source(data, "ru", **how)
        with suppress(Invalid):
            read(file)
        assert msgspec.json.encode([file.reading, file.warnings.sentences()])


@fuzz
@given(damaged(b"\n".join(sealed(ENTRIES))))
def test_a_damaged_export_passes_its_audit_only_if_every_entry_is_whole(data):
    with suppress(Broken):
        report, history = audit(next(read_export(export_lines(BytesIO(data)))), [SIGNER.key])
        assert not report.ok or list(history.lines) == ENTRIES
