"""A list of players: a sheet with a header, or lines pasted from a forum or a chat."""

import re
from collections.abc import Iterable, Sequence

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats import people
from letopis.formats.contacts import masked, without_contacts
from letopis.formats.people import gist_of, look_of, read_name, read_player
from letopis.formats.player_columns import COMMENT, NUMERAL, TITLE, find_list_header
from letopis.formats.results.outcomes import is_empty_chair
from letopis.formats.rows import Row
from letopis.formats.sheets import read_sheet
from letopis.formats.source import Source
from letopis.formats.text import at_row, fold, shorten
from letopis.formats.uploads import UploadTooLarge
from letopis.tournament.registration import NewPlayer
from letopis.tournament.settings import MAX_PLAYERS

_BULLET = re.compile(r"^(\d{1,4}(\) ?|\.(?!\d) ?)|[-*•–—] (\[[ xX]\] )?|\[\*\] ?)")
_MARKUP = re.compile(
    r"\[/?(b|i|u|list|size|color|center)(=[^\]]{0,20})?\]|(?<![^ ])\*\*(?=[^\s*])|(?<=[^\s*])\*\*(?!\w)", re.I
)
_CLUB_IN_BRACKETS = re.compile(r"(.+) \(([^()]+)\)")
_HEADING = re.compile(
    r"(the|listof|списо?к|наши|основной)?(registered|confirmed|зарегистрированные|подтвержденные)?"
    r"(entrants|entries|players|playerlist|participants|attendees|competitors|names|signups|registrations|wait(ing)?list"
    r"|reserves|участник(и|ов)|игрок(и|ов)|состав|заявки|записались|записавшиеся|резерв|запасные|листожидания)"
    r"(list|турнира)?\d*|(total|итого|всего)(players|entrants|игроков|участников)?\d*(players|чел\w*|игрок\w*|участник\w*)?"
    r"|\d+(players|entrants|игрок\w+|участник\w+)"
    r"|(un|not)?(confirmed|paid)|registered|maybe|(не)?(подтвержденные|подтвердили|оплатили)|подвопросом|основнойсостав"
    r"|judges|organi[sz]ers|судьи|организаторы"
    r"|(group|division|pool|pod|группа|подгруппа|дивизион)([a-hа-е]|\d\d?)"
)
_MOST_ROWS = 3 * MAX_PLAYERS
"""More than any list that a tournament takes, with a heading or a note for each player."""
_PLACEHOLDERS = frozenset({"tbd", "tba", "name", "player", "имя", "игрок", "свободно", "вакансия"})
_SURNAME = re.compile(r"\w{2,}([oe]va?|sk(y|i|aya)|[sz]on|enko|[оеё]ва?|ина?|ск(ий|ая)|енко|[ую]к)")
_DOUBTFUL = re.compile(r"[^\w]*|(page|updated|страница|обновлено) .*|.*\s20\d\d|(\S+ ){6}.*", re.IGNORECASE)
"""No letters, a footer, a year, or a sentence."""


def read_players(source: Source, entered: Iterable[str] = ()) -> list[NewPlayer]:
    """With no header, each line is `name`, `name (club)`, or name, club and army parted by tabs, `;` or `,`.

    `entered` are the names that the tournament has already.
    """
    header = find_list_header(source)
    sheet = read_sheet(source, header, lambda rows: len(rows) == _MOST_ROWS)
    titles = set() if header.number else _titles(source, sheet.rows)
    others = list(sheet.others)
    players: list[tuple[Row, NewPlayer]] = []
    for row in sheet.rows:
        name, club = read_name(row), row.text("club")
        if not header.number:
            name = _BULLET.sub("", without_contacts(_MARKUP.sub("", name).strip()) or name)
        if row.number in titles or _is_heading(row, name, has_header=bool(header.number)):
            others.append(row)
            continue
        if not header.number and row.filled == 1 and (bracketed := _CLUB_IN_BRACKETS.fullmatch(name)):
            name, club = bracketed.groups()
        if not name:
            row.required(next(column for column in people.NAMING if column in row.cells))
        if not header.number and without_contacts(read_name(row)) != read_name(row):
            source.warnings.add(Phrase("files.contacts_removed"), at_row(row.number))
        if is_empty_chair(name) or fold(name) in _PLACEHOLDERS or (row.filled == 1 and _DOUBTFUL.fullmatch(name[:200])):
            source.warnings.add(Phrase("files.players.name_or_title", row=row.number, name=shorten(masked(name))))
        players.append((row, read_player(row, name, club, row.text("army"), source.warnings)))
        if len(players) > MAX_PLAYERS:
            break  # The tournament refuses such a list, so the rest need not be read.
    if len(sheet.rows) == _MOST_ROWS and len(players) <= MAX_PLAYERS:
        raise UploadTooLarge("file", Phrase("files.limit.rows", limit=_MOST_ROWS - 1))
    for row in sorted(others, key=lambda row: row.number):
        source.pass_over(row.number, row.first)
    if not players:
        raise Invalid("file", Phrase("files.players.none"))
    if not header.number and not source.how.columns:
        _check_columns(source, players, header.grid.delimiter)
    _check_namesakes(source, players, entered)
    return [player for _, player in players]


def _titles(source: Source, rows: Sequence[Row]) -> set[int]:
    """The lines that head a list with no header: those above its bullets, or a first one that names an event."""
    bulleted = [bool(_BULLET.match(row.first) or NUMERAL.fullmatch(row.first)) for row in rows]
    start = bulleted.index(True) if True in bulleted else 0
    if start and sum(bulleted) > max(start, 1):
        return {row.number for row in rows[:start]}
    if len(rows) < 2 or bulleted[0] or rows[0].filled > 1:
        return set()
    if TITLE.search(rows[0].first) and not _CLUB_IN_BRACKETS.fullmatch(rows[0].first):
        return {rows[0].number}
    is_set_off = len(rows) > 2 and rows[1].number - rows[0].number > 1 and rows[2].number - rows[1].number == 1
    if is_set_off and not _is_heading(rows[0], rows[0].first, has_header=False):
        source.warnings.add(
            Phrase("files.players.name_or_title", row=rows[0].number, name=shorten(masked(rows[0].first)))
        )
    return set()


def _is_heading(row: Row, name: str, *, has_header: bool) -> bool:
    """Whether this is a comment, a section's heading, a count of the players, or a number that waits for a name."""
    label = _MARKUP.sub("", row.first).strip()
    if not label or (not has_header and COMMENT.fullmatch(label)):
        return True
    if row.filled == 1 and not name and _BULLET.fullmatch(label):
        return True
    is_alone = all(cell in ("", row.first) or cell.isdecimal() for cell in row.cells.values())
    is_alone = is_alone or (row.filled == 2 and not name)
    return is_alone and bool(_HEADING.fullmatch(fold(label)) or (row.filled == 1 and COMMENT.fullmatch(label)))


def _check_columns(source: Source, players: Sequence[tuple[Row, NewPlayer]], delimiter: str) -> None:
    """With no header, what stands in the place of a club may be a surname, or the next player."""
    row, first = players[0]
    clubs = [player.club for _, player in players if player.club and " " not in player.name]
    are_surnames = 2 * len(set(filter(_SURNAME.fullmatch, clubs))) > len(players)
    if first.club and (are_surnames or (len(players) == 1 and delimiter == "," and first.army)):
        source.warnings.add(Phrase("files.players.club_or_name", row=row.number, club=shorten(first.club)))


def _check_namesakes(source: Source, players: Sequence[tuple[Row, NewPlayer]], entered: Iterable[str]) -> None:
    seen: dict[str, Row] = {}
    alike = {gist_of(name): name for name in entered}
    for row, player in players:
        first = seen.setdefault(look_of(player.name), row)
        if first is not row:
            raise row.invalid(Phrase("files.players.twice", name=shorten(player.name), row=first.number))
        if (other := alike.setdefault(gist_of(player.name), player.name)) != player.name:
            source.warnings.add(Phrase("files.alike", row=row.number, name=shorten(player.name), other=shorten(other)))
