"""Which row of a sheet is its header, and what each column means."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile

from msgspec import UNSET, Struct
from msgspec.structs import replace

from letopis.engine.phrases import Language, Phrase
from letopis.engine.values import Invalid
from letopis.formats.grids import MAX_COLUMNS, Grid
from letopis.formats.source import Source
from letopis.formats.text import fold, shorten, tidy

HEADER_SEARCH_ROWS = 30
IGNORE = "ignore"

_REMARK = re.compile(r"\s*(\(.*\)|\[.*\]|,.*)$")
_QUESTION = re.compile(r".*\?|(your|ваш[аеи]?) .*", re.IGNORECASE)
_RUSSIAN = re.compile("[а-я]")

Places = list[tuple[str, int]]
"""Meanings, each with the index of its column."""


class Column(Struct, frozen=True):
    """A column to look for. Its header may be `name` or any alias, in any case and with any punctuation.

    `words` is a pattern that finds it in a longer title, such as a form's question.
    """

    name: str
    aliases: tuple[str, ...] = ()
    words: str = ""

    def label(self, language: Language) -> str:
        """In Russian, its first Russian alias."""
        russian = (alias for alias in self.aliases if language == "ru" and _RUSSIAN.search(alias))
        return next(russian, self.name.replace("_", " "))


class Form:
    """A kind of sheet. It `needs` one column of each group, and knows that it has no use for those in `unused`.

    `settle` decides among columns whose meanings depend on each other.
    """

    def __init__(
        self,
        columns: Sequence[Column],
        needs: Sequence[Sequence[str]] = (),
        unused: Column | None = None,
        settle: Callable[[Places], Places] = lambda places: places,
    ) -> None:
        self.columns = {column.name: column for column in columns}
        self.needs = needs
        self.settle = settle
        self._known = [unused, *columns] if unused else columns

    @cached_property
    def meanings(self) -> dict[str, tuple[str, int]]:
        """A column's own name outranks its aliases, so that "army" can stand beside an unrelated "list"."""
        aliases = {fold(alias): (column.name, 1) for column in self._known for alias in column.aliases}
        return aliases | {fold(column.name): (column.name, 0) for column in self._known}

    @cached_property
    def words(self) -> list[tuple[str, re.Pattern[str]]]:
        return [(column.name, re.compile(column.words, re.IGNORECASE)) for column in self._known if column.words]


class Header(Struct, frozen=True):
    """A row taken for the header; number 0 stands for none. `unused` columns are left out with no warning."""

    form: Form
    grid: Grid
    number: int = 0
    titles: Sequence[str] = ()
    places: Places = []
    unused: frozenset[int] = frozenset()

    @property
    def missing(self) -> list[str]:
        found = {name for name, _ in self.places}
        return [group[0] for group in self.form.needs if found.isdisjoint(group)]

    @property
    def is_whole(self) -> bool:
        return bool(self.places) and not self.missing

    @property
    def fit(self) -> tuple[int, int]:
        return -len(self.missing), len(self.places)


def find_header(source: Source, form: Form) -> Header:
    """The row that the sender named, or else the one that names most of the form's columns."""
    found: list[Header] = []
    faults: list[Invalid] = []
    for grid in source.grids:
        try:
            found += [as_header(form, grid, *line) for line in _candidates(grid, source)]
        except Invalid as fault:
            faults.append(fault)
    best = max(found, key=lambda header: header.fit, default=None)
    if best is not None and best.is_whole:
        rivals = list({header.grid.worksheet: None for header in found if header.fit == best.fit})
        if len(rivals) > 1:
            raise Invalid("file", Phrase("files.rival_worksheets", names=[f"'{shorten(name)}'" for name in rivals]))
        return best
    if faults:
        raise faults[0]
    grid = best.grid if best is not None and len(best.places) > 1 else likeliest_grid(source)
    best = max((header for header in found if header.grid is grid), key=lambda header: header.fit, default=None)
    if best is None and source.how.header_row:
        raise Invalid("header_row", Phrase("files.blank_header", number=source.how.header_row))
    is_named = source.how.header_row or any(_is_by_title(each) for each in source.how.columns or ())
    return best if best is not None and (best.places or is_named) else Header(form, grid)


def likeliest_grid(source: Source) -> Grid:
    """With no header to tell: the first worksheet that is not empty, or the text split at its commonest delimiter."""
    if not source.grids:
        raise Invalid("file", Phrase("files.empty"))
    return max(source.grids, key=lambda grid: grid.likelihood if grid.delimiter else float(any(grid.lines())))


def as_header(form: Form, grid: Grid, number: int, cells: Sequence[str]) -> Header:
    titles = [tidy(cell[:200]) for cell in cells]
    matches = []
    for place, title in enumerate(titles):
        if title.startswith("|") and grid.delimiter:
            continue  # A row of a drawn table, which is still to be split at its bars.
        if title and (exact := form.meanings.get(fold(title))):
            matches.append((*exact, place))
        elif title and (bare := form.meanings.get(fold(_REMARK.sub("", title)))) and not _is_unsplit(title, grid):
            matches.append((bare[0], 2, place))
    # A word inside a cell proves nothing in a row that is otherwise like data: "No Name, Team Rocket".
    if matches or (len(titles) > 1 and any(map(_QUESTION.fullmatch, titles))):
        matches += _by_words(form, titles, {place for _, _, place in matches})
    ranks = {name: rank for name, rank, _ in sorted(matches, reverse=True)}
    places = [(name, place) for name, rank, place in matches if rank == ranks[name] and name != IGNORE]
    unused = frozenset(place for name, _, place in matches if name == IGNORE)
    return Header(form, grid, number, titles, form.settle(sorted(places, key=lambda each: each[1])), unused)


def corrected(header: Header, columns: Iterable[str]) -> Header:
    """The header with the meanings that the sender gave. Each takes its meaning away from any other column."""
    given: dict[int, str] = {}
    for index, said in enumerate(columns):
        key, _, word = said.rpartition("=")
        meaning, _ = header.form.meanings.get(fold(word), (word.strip(), 0))
        if meaning != IGNORE and meaning not in header.form.columns:
            choices = [*header.form.columns, IGNORE]
            raise Invalid("columns", Phrase("files.unknown_meaning", meaning=shorten(word), choices=choices))
        given[_place_of(key.strip(), header) if key.strip() else index] = meaning
    if not given:
        return header
    wanted = [(name, place) for place, name in given.items() if name != IGNORE]
    kept = [(name, place) for name, place in header.places if place not in given and name not in given.values()]
    return replace(header, places=wanted + kept, unused=header.unused.union(given))


def _candidates(grid: Grid, source: Source) -> Iterator[tuple[int, list[str]]]:
    named = source.how.header_row
    if named is UNSET:
        return islice(grid.lines(), HEADER_SEARCH_ROWS)
    return (line for line in takewhile(lambda line: line[0] <= named, grid.lines()) if line[0] == named)


def _by_words(form: Form, titles: Sequence[str], taken: set[int]) -> Iterator[tuple[str, int, int]]:
    seen = set()
    for place, title in enumerate(titles):
        if title and place not in taken:
            name = next((name for name, words in form.words if words.search(title)), None)
            if name and (name == IGNORE or name not in seen):
                seen.add(name)
                yield name, 3, place


def _is_unsplit(title: str, grid: Grid) -> bool:
    """Whether this is a whole comma-separated header seen as one cell, rather than a title like "Base, mm"."""
    return bool(grid.delimiter) and "," in title and ", " not in title


def _is_by_title(said: str) -> bool:
    key = said.rpartition("=")[0].strip()
    return bool(key) and not key.isdecimal()


def _place_of(key: str, header: Header) -> int:
    if key.isdecimal() and 1 <= int(key) <= MAX_COLUMNS:
        return int(key) - 1
    places = [place for place, title in enumerate(header.titles) if title and fold(title) == fold(key)]
    if len(places) != 1:
        raise Invalid("columns", Phrase("files.unknown_column", column=shorten(key)))
    return places[0]
