"""Army lists: handing them in, sealing and revealing them, and giving their rosters to the games."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.missions.catalogue import BUILT_IN, Catalogue
from letopis.record.texts import Redactor, Texts
from letopis.tournament.day import events
from letopis.tournament.day.state import HandedList
from letopis.tournament.events import PairedTable
from letopis.tournament.plans import check_rosters
from letopis.tournament.refusals import WrongStage, require_open
from letopis.tournament.state import Tournament

PART = 4000
"""The longest text that an export takes."""
MAX_TEXT = 10 * PART


class ArmyList(Value, frozen=True):
    """A list as it was read. It has a `roster` if it is for `missions` that take one."""

    text: str
    points: float | None
    missions: tuple[str, ...] = ()
    roster: dict[str, Any] | None = None


def seal(tournament: Tournament) -> events.ListsSealed:
    require_open(tournament)
    if tournament.day.sealing == "sealed":
        raise WrongStage(Phrase("lists.sealed_already"))
    return events.ListsSealed()


def reveal(tournament: Tournament) -> events.ListsRevealed:
    if tournament.day.sealing != "sealed":
        raise WrongStage(Phrase("lists.not_sealed"))
    return events.ListsRevealed()


def hand_in(
    tournament: Tournament,
    player: str,
    new: ArmyList,
    redactor: Redactor,
    offered: Catalogue = BUILT_IN,
    *,
    by_organiser: bool,
) -> events.ListHandedIn:
    require_open(tournament)
    limit = tournament.day.details.points_limit
    if limit is not None and new.points is None:
        raise Invalid("points", Phrase("lists.no_points", limit=limit))
    if limit is not None and new.points is not None and new.points > limit:
        raise Invalid("file", Phrase("lists.over_limit", points=new.points, limit=limit, over=new.points - limit))
    roster = msgspec.json.encode(new.roster).decode().replace("\x7f", r"\u007f") if new.roster else ""
    if len(new.text) > MAX_TEXT or len(roster) > events.MAX_PARTS * PART:
        raise Invalid("file", Phrase("lists.too_long", limit=MAX_TEXT))
    if new.roster:
        check_rosters(dict.fromkeys(new.missions, new.roster), tournament.catalogue(offered))

    def parts(text: str) -> tuple[str, ...]:
        return tuple(redactor.redact(text[start : start + PART], player) for start in range(0, len(text), PART))

    points = None if new.points is None else redactor.redact(repr(new.points), player)
    handed = events.ListHandedIn(player, new.missions, parts(new.text), points, parts(roster))
    if not by_organiser and not _is_first(tournament, handed):
        _require_changeable(tournament, player)
    return handed


def withdraw(tournament: Tournament, player: str, *, by_organiser: bool) -> events.ListsWithdrawn:
    require_open(tournament)
    if not tournament.day.lists.get(tournament.player(player).id):
        raise WrongStage(Phrase("lists.none", name=tournament.player(player).label))
    if not by_organiser:
        _require_changeable(tournament, player)
    return events.ListsWithdrawn(player)


def is_changeable(tournament: Tournament, player: str) -> bool:
    """A player may change a list until she has been paired, or has been shown the others' sealed ones."""
    return tournament.day.sealing != "revealed" and tournament.player(player).first_round > len(tournament.rounds)


def text_of(parts: Iterable[str], texts: Texts) -> str | None:
    """None if any part is withheld or erased."""
    found = [texts.get(part) for part in parts]
    return None if None in found else "".join(filter(None, found))


def lists_played(tournament: Tournament, tables: Iterable[PairedTable]) -> Iterator[HandedList]:
    """The lists whose rosters these tables' games need. A game's set-up is no secret, so none may be sealed."""
    for table in tables:
        for handed in (each for player in table.players for each in tournament.day.lists.get(player, ())):
            if table.mission in handed.entry.missions:
                if handed.sealed:
                    raise WrongStage(Phrase("lists.reveal_first", mission=table.mission))
                yield handed


def with_rosters(tournament: Tournament, lists: Iterable[HandedList], texts: Texts) -> Tournament:
    """The tournament as if the organiser had entered these lists' rosters."""
    players = dict(tournament.players)
    for handed in lists:
        if written := text_of(handed.entry.roster, texts):
            player, own = players[handed.entry.player], msgspec.json.decode(written)
            players[player.id] = replace(player, rosters=player.rosters | dict.fromkeys(handed.entry.missions, own))
    return replace(tournament, players=players)


def _is_first(tournament: Tournament, new: events.ListHandedIn) -> bool:
    """Whether it is her first list at all, or her first for another game that the event plans."""
    lists, rosters = tournament.day.lists.get(new.player, ()), tournament.player(new.player).rosters
    covered = {*rosters, *(mission for each in lists for mission in each.entry.missions)}
    is_planned = any(plan.mission in new.missions for plan in tournament.settings.rounds)
    return not (lists or rosters) or (is_planned and covered.isdisjoint(new.missions))


def _require_changeable(tournament: Tournament, player: str) -> None:
    if not is_changeable(tournament, player):
        raise WrongStage(Phrase("lists.locked"))
