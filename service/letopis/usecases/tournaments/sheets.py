"""Standings and results as sheets: in words for people, or under the API's names for programs."""

from typing import Literal
from uuid import UUID

from msgspec import Struct

from letopis.engine.phrases import Language, Phrase
from letopis.formats.sheet_export import Cell
from letopis.tournament.explanation import Explainer
from letopis.usecases.access import Caller
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import read
from letopis.usecases.tournaments.standings import AsOfRound, PlayerRound, Standing, results_of, standings_of

_RESULT_COLUMNS = ("round", "table", "player", "score", "result", "points", "mission", "seat", "place", "club")
_DECIMALS = 3


class SheetQuery(AsOfRound, frozen=True):
    """Which rounds count, and the form of the answer."""

    format: Literal["json", "csv", "xlsx"] = "json"
    """JSON, or a sheet to save."""
    words: bool = False
    """Whether a sheet is for people: in the reader's language, with sums rounded to three decimals."""


class Sheet(Struct, frozen=True):
    title: str
    header: list[str]
    rows: list[list[Cell]]


async def standings_sheet(service: Service, caller: Caller, id: UUID, query: SheetQuery) -> Sheet:
    """The columns of an event pack follow the club, so that the others keep their places."""
    loaded = await read(service, caller, id)
    table, explainer = await standings_of(loaded, query.round), Explainer(loaded.state, caller.language)
    measures = ["points", *table.tiebreaks]
    header = ["rank", "player", *measures, "club", *(extra.id for extra in table.extras)]
    if query.words:
        rank, player, club = (_say(f"column.{name}", caller.language) for name in ("rank", "player", "club"))
        header = [rank, player, *map(explainer.title, measures), club, *(extra.name for extra in table.extras)]
    ending = ["seed"] * bool(table.bracket) + ["awards"] * bool(table.awards)
    header += [_say(f"column.{name}", caller.language) if query.words else name for name in ending]

    def row(each: Standing) -> list[Cell]:
        won = [award.name if query.words else award.id for award in table.awards if award.winner == each.player]
        last: dict[str, Cell] = {"seed": each.seed, "awards": ", ".join(won) or None}
        return [
            each.rank,
            each.player.name or each.player.id,
            *(_cell(value, rounded=query.words) for value in (each.points, *each.tiebreaks.values())),
            each.club,
            *(_cell(value, rounded=query.words) for value in each.extras.values()),
            *(last[name] for name in ending),
        ]

    return Sheet(_say("standings", caller.language) if query.words else "standings", header, [*map(row, table.items)])


async def results_sheet(service: Service, caller: Caller, id: UUID, query: SheetQuery) -> Sheet:
    """Table by table, a row for each seat. Either form imports again, with its forfeits, places and clubs."""
    loaded = await read(service, caller, id)
    results, missions = await results_of(loaded, query.round), loaded.state.catalogue()

    def said(kind: str, code: str) -> str:
        return _say(f"{kind}.{code}", caller.language) if query.words else code

    def row(each: PlayerRound) -> list[Cell]:
        mission, seat = each.mission, each.seat
        if query.words and mission and seat and mission in missions:
            words = missions[mission].words(caller.language)
            mission, seat = words.mission["title"], words.term(seat)
        return [
            each.round,
            said("result", "bye") if each.table is None else each.table,
            each.player.name or each.player.id,
            None if each.score is None else _cell(each.score, rounded=False),
            said("result", each.result),
            _cell(each.points, rounded=query.words),
            mission,
            seat,
            each.place,
            each.club,
        ]

    header = [said("column", name) for name in _RESULT_COLUMNS]
    return Sheet(_say("results", caller.language) if query.words else "results", header, [*map(row, results.items)])


def _say(key: str, language: Language) -> str:
    return Phrase(f"sheet.{key}").worded(language)


def _cell(number: float, *, rounded: bool) -> Cell:
    number = round(number, _DECIMALS) if rounded else number
    return int(number) if number.is_integer() else number
