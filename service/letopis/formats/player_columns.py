"""Where a list of players keeps its names: under a header that we know, under one that we do not, or under none."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import UNSET
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats import people
from letopis.formats.contacts import is_contact, without_contacts
from letopis.formats.grids import Grid, Lines
from letopis.formats.headers import Column, Form, Header, as_header, find_header, likeliest_grid
from letopis.formats.sheets import holds_something, show_sheet
from letopis.formats.source import Source
from letopis.formats.text import at_row, fold, shorten, tidy
from letopis.tournament.settings import MAX_PLAYERS

_ARMY = Column("army", ("roster", "faction", "list", "армия", "ростер", "фракция"), r"faction|\barmy\b|фракци|\bарми")
_FORM = Form((*people.NAME_COLUMNS, people.CLUB, _ARMY), [people.NAMING], people.UNUSED, people.settle_names)
_NICKNAME_TITLES = (people.NICKNAME.name, *people.NICKNAME.aliases)
_IN_ORDER = ("player", "club", "army")

NUMERAL = re.compile(r"[#№]?\d{1,7}[.)]?")
COMMENT = re.compile(r"(#+|//) .*|.*:|([=*-]{2,}) .* [=*-]{2,}")
TITLE = re.compile(
    r"\b(cup|tournament|championship|league|open 20\d\d|players|entrants|participants|attendees|sign[ -]?ups?|list"
    r"|roster|registrations?|турнир\w*|кубок|чемпионат|лига|игроки|участник(и|ов)|список|запись|заявки|кто)\b|\?$",
    re.IGNORECASE,
)
"""Words that mark the first line of a list as its title."""
_SAMPLE_ROWS = 200
_MOST_TITLES = 2
"""More lines than these above a doubtful header are sooner players than titles."""

_Sample = Sequence[tuple[int, list[str]]]


def find_list_header(source: Source) -> Header:
    """The header that the sender named or that the file shows, with a guess at the players' column if it names none."""
    header = find_header(source, _FORM)
    if source.how.header_row is UNSET and not _is_credible(source, header):
        grid = likeliest_grid(source)
        header = header if source.how.columns and header.number and not header.places else _by_shape(grid)
    if not header.number:
        return _without_header(source, header.grid)
    if header.missing and not source.how.columns:
        taken = header.unused.union(place for _, place in header.places)
        sample = _sample(header.grid, header.number)
        free = [place for place in range(len(header.titles)) if place not in taken and _holds_names(sample, place)]
        if free:
            guess = Phrase("files.players.column_guessed", row=header.number, title=shorten(header.titles[free[0]]))
            source.warnings.add(guess)
            return replace(header, places=[("player", free[0]), *header.places])
    if any(name in ("player", "surname") for name, _ in header.places):
        # Beside a whole name, a nickname is of no use.
        nicknames = (at for at, title in enumerate(header.titles) if fold(title) in _NICKNAME_TITLES)
        return replace(header, unused=header.unused.union(nicknames))
    return header


def _is_credible(source: Source, header: Header) -> bool:
    """Whether a row that holds a header's words is the header. One word alone may be a name, as Ник and Nick are."""
    if not header.is_whole or any(map(is_contact, header.titles)):
        return False
    words = {fold(header.titles[place]) for name, place in header.places if name in people.NAMING}
    above = [cells for number, cells in _sample(header.grid) if number < header.number]
    width = _filled(header.titles)
    is_wider = all(_filled(cells) < width for cells in above)
    is_amid_names = (
        not is_wider
        and len(above) == header.number - 1 >= (2 if width == 1 else 1)
        and not any(re.search(r"[\d:]", cells[0]) or TITLE.search(cells[0]) for cells in above)
    )
    if len(header.places) + len(header.unused) > 1:
        return not (is_amid_names and words <= {"ник", "nick"})
    if words == {"ник"} and is_wider:
        source.warnings.add(Phrase("files.players.header_or_name", row=header.number, title="Ник"))
        return True
    return not is_amid_names and not words <= {"ник", "nick"}


def _by_shape(grid: Grid) -> Header:
    """The first row of several cells is a header if it has a title that we know, or words above addresses."""
    sample = _sample(grid)
    wide = [(number, cells) for number, cells in sample if _filled(cells) > 1]
    if len(wide) < 2 or any(is_contact(cell) or NUMERAL.fullmatch(cell) for cell in wide[0][1]):
        return Header(_FORM, grid)
    if sum(number < wide[0][0] for number, _ in sample) > _MOST_TITLES:
        return Header(_FORM, grid)
    header = as_header(_FORM, grid, *wide[0])
    known = header.unused.union(place for name, place in header.places if name not in people.NAMING)
    for place, title in enumerate(header.titles):
        below = _column(wide[1:], place)
        is_numbering = place == 0 and all(map(NUMERAL.fullmatch, below))
        is_private = (place == 0 or len(below) > 1) and all(map(is_contact, below))
        if title and below and (is_numbering or is_private or (place in known and title not in below)):
            return header
    return Header(_FORM, grid)


def _without_header(source: Source, grid: Grid) -> Header:
    """Name, club and army are the columns in order, after any numbering, and without those of addresses."""
    if any(_filled(cells) > 1 and NUMERAL.fullmatch(cells[0]) for _, cells in _sample(grid)):
        numbered = grid
        grid = replace(grid, lines=lambda: _all_numbered(numbered.lines()))
    if source.how.columns and any("=" not in each or fold(each).endswith("player") for each in source.how.columns):
        return Header(_FORM, grid)
    sample = _sample(grid, rows=MAX_PLAYERS * 2)
    sample = [line for line in sample if _filled(line[1]) > 1 and not COMMENT.fullmatch(line[1][0])] or sample
    width = max((place + 1 for _, cells in sample for place, cell in enumerate(cells) if cell), default=1)
    first = next((place for place in range(width) if _holds_names(sample, place)), 0)
    private = [
        place for place in range(width) if place != first and all(map(is_contact, _column(sample, place) or [""]))
    ]
    columns = [place for place in range(first, width) if place not in private]
    header = Header(
        _FORM, grid, 0, (), list(zip(_IN_ORDER, columns, strict=False)), frozenset([*range(first), *private])
    )
    if len(columns) > len(_IN_ORDER) and not source.how.columns:
        show_sheet(source, header)
        number = next(number for number, cells in sample if any(cells[columns[len(_IN_ORDER)] :]))
        raise Invalid(at_row(number), Phrase("files.players.too_wide"))
    if private and not source.how.columns:
        meanings = [f"{place + 1} — {_FORM.columns[name].label(source.language)}" for name, place in header.places]
        columns = [place + 1 for place in private]
        source.warnings.add(Phrase("files.players.contact_columns", columns=columns, meanings=meanings))
    return header


def _all_numbered(lines: Lines) -> Lines:
    """A line that lacks the number of the others gets an empty cell for it."""
    for number, cells in lines:
        yield number, cells if not cells[0].strip() or NUMERAL.fullmatch(cells[0].strip()) else ["", *cells]


def _sample(grid: Grid, after: int = 0, rows: int = _SAMPLE_ROWS) -> _Sample:
    lines = ((number, cells) for number, cells in grid.lines() if number > after and holds_something(cells))
    return [(number, [tidy(cell[:200]) for cell in cells]) for number, cells in islice(lines, rows)]


def _column(sample: _Sample, place: int) -> list[str]:
    return [cells[place] for _, cells in sample if place < len(cells) and cells[place]]


def _holds_names(sample: _Sample, place: int) -> bool:
    return any(without_contacts(cell) and not NUMERAL.fullmatch(cell) for cell in _column(sample, place))


def _filled(cells: Iterable[str]) -> int:
    return sum(map(bool, cells))
