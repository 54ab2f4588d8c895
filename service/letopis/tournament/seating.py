"""Seating by hand: chosen byes, whole tables, swaps, and a table for those who come late."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Annotated
from uuid import uuid5

from msgspec import UNSET, Meta, UnsetType

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.missions.catalogue import Catalogue, revision_of
from letopis.tournament import events
from letopis.tournament.pairing.draw import Seating
from letopis.tournament.pairing.numbers import fixed_table
from letopis.tournament.plans import kept_revisions, mission_for, revisions_played, table_size
from letopis.tournament.refusals import WrongStage, require_open
from letopis.tournament.settings import MAX_SEATS, PlayerId, RoundPlan
from letopis.tournament.state import Round, Tournament

TableOfPlayers = Annotated[tuple[PlayerId, ...], Meta(min_length=2, max_length=MAX_SEATS)]


class NewTable(Value, frozen=True):
    """One more table for the running round. Its players have a bye in that round, or are not in it yet."""

    players: Annotated[tuple[PlayerId, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    """Their ids in the order of the seats. One player alone is seated against whoever drew a bye."""


def without(active: Sequence[str], byes: Sequence[str]) -> list[str]:
    """The players who are left to pair once these have a bye."""
    waiting = dict.fromkeys(active)
    _take(waiting, byes, active, "byes")
    if len(waiting) < 2:
        raise Invalid("byes", Phrase("round.nobody_left"))
    return list(waiting)


def by_hand(
    tables: Sequence[tuple[str, ...]], active: Sequence[str], size: int, chosen: Sequence[str] | UnsetType
) -> Seating:
    """Whoever is left out has a bye. A caller who names the `chosen` byes is kept from giving more by mistake."""
    waiting = dict.fromkeys(active)
    for index, table in enumerate(tables):
        if len(table) > size:
            raise Invalid(f"tables[{index}]", Phrase("round.table_too_large", count=size))
        _refuse_chosen(table, chosen or (), f"tables[{index}]")
        _take(waiting, table, active, f"tables[{index}]")
    if chosen is not UNSET and len(waiting) >= size:
        raise Invalid("tables", Phrase("round.too_many_byes", players=list(waiting)))
    return Seating(tuple(tables), tuple(waiting))


def swapped(seating: Seating, swaps: Sequence[tuple[str, str]], chosen: Collection[str]) -> Seating:
    drawn = [*(player for table in seating.tables for player in table), *seating.byes]
    chair_of = {player: player for player in drawn}
    for index, (one, other) in enumerate(swaps):
        _refuse_chosen((one, other), chosen, f"swaps[{index}]")
        if stranger := next((player for player in (one, other) if player not in chair_of), None):
            raise Invalid(f"swaps[{index}]", Phrase("round.not_in_play", player=stranger))
        chair_of[one], chair_of[other] = chair_of[other], chair_of[one]
    sitter = {chair: player for player, chair in chair_of.items()}
    tables = tuple(tuple(sitter[chair] for chair in table) for table in seating.tables)
    return Seating(tables, tuple(sitter[chair] for chair in seating.byes))


def add_table(tournament: Tournament, number: int, new: NewTable) -> events.TableAdded:
    """Leaves the other tables alone. A player who is seated gives up their bye."""
    require_open(tournament)
    round = tournament.round(number)
    if round is not tournament.rounds[-1]:
        raise WrongStage(Phrase("round.not_running", round=len(tournament.rounds)))
    if round.cut:
        raise WrongStage(Phrase("cut.not_by_hand"))
    active = [player.id for player in tournament.players.values() if not player.dropped]
    _take(dict.fromkeys(active), new.players, active, "players")
    for id in new.players:
        if table := round.table_of(id):
            raise WrongStage(Phrase("round.has_a_table", player=tournament.players[id].label, table=table.number))
    size = table_size(round.plan) if round.plan else MAX_SEATS
    if len(new.players) > size:
        raise Invalid("players", Phrase("round.table_too_large", count=size))
    players = new.players if len(new.players) > 1 else _against_the_bye(tournament, round, new.players[0], size)
    at = _free_table(tournament, round, players)
    if (plan := round.plan) is None:
        return events.TableAdded(number, events.PairedTable(at, players))
    planned = [("", each) for each in (plan, *tournament.settings.rounds[number:])]
    kept = kept_revisions(revisions_played(tournament), planned)
    return events.TableAdded(number, paired(tournament, plan, tournament.catalogue(), kept, at, players))


def paired(
    tournament: Tournament,
    plan: RoundPlan,
    catalogue: Catalogue,
    revisions: Mapping[str, int],
    number: int,
    players: tuple[str, ...],
) -> events.PairedTable:
    """A game's id comes from the entry that publishes it, so a round that is paired anew gets new games."""
    if (mission := mission_for(plan, catalogue, len(players))) is None:
        return events.PairedTable(number, players)
    game = uuid5(tournament.id, f"{tournament.head.seq + 1}.{number}")
    revision = revision_of(mission.id, revisions.get(mission.id)).revision
    return events.PairedTable(number, players, mission.id, mission.seats(len(players)), game, revision)


def _against_the_bye(tournament: Tournament, round: Round, late: str, size: int) -> tuple[str, ...]:
    """A bye that the organiser chose is not taken away unasked."""
    waiting = [tournament.players[bye.player] for bye in round.byes if not bye.chosen and bye.player != late]
    waiting = [player for player in waiting if not player.dropped]
    if not waiting:
        raise WrongStage(Phrase("round.no_bye_to_meet"))
    if len(waiting) >= size:
        raise WrongStage(Phrase("round.which_bye", players=[player.label for player in waiting]))
    return (*(player.id for player in waiting), late)


def _free_table(tournament: Tournament, round: Round, players: tuple[str, ...]) -> int:
    if (fixed := fixed_table(tournament, players)) and fixed not in round.tables:
        return fixed
    return next(number for number in count(1) if number not in round.tables)


def _take(waiting: dict[str, None], players: Iterable[str], active: Collection[str], field: str) -> None:
    for player in players:
        if player not in waiting:
            raise Invalid(
                field, Phrase("round.seated_twice" if player in active else "round.not_in_play", player=player)
            )
        del waiting[player]


def _refuse_chosen(players: Iterable[str], chosen: Collection[str], field: str) -> None:
    if resting := next((player for player in players if player in chosen), None):
        raise Invalid(field, Phrase("round.has_a_bye", player=resting))
