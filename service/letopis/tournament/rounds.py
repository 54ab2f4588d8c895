"""Publishing a round: the draw, the organiser's changes to it, and the games that it needs."""

from collections.abc import Sequence
from typing import Annotated, Any
from uuid import uuid5

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from letopis.engine.phrases import Phrase
from letopis.engine.state import DiceRule, Mode, RulesRevision
from letopis.engine.table import Table
from letopis.engine.values import Id, Invalid, Name, Text, Value
from letopis.missions.catalogue import revision_of
from letopis.record.texts import Redactor
from letopis.tournament import events
from letopis.tournament.pairing.draw import PairingDraw, Seating
from letopis.tournament.plans import kept_revisions, mission_for, pin, retitled, revisions_played, seats_of, table_size
from letopis.tournament.refusals import Full, WrongStage, require_open, require_settled
from letopis.tournament.settings import MAX_PLAYERS, MAX_ROUNDS, MAX_SEATS, PlayerId, RoundNumber, RoundPlan, TableSize
from letopis.tournament.state import ORGANISER, Tournament

TableOfPlayers = Annotated[tuple[PlayerId, ...], Meta(min_length=2, max_length=MAX_SEATS)]


class NewRound(Value, frozen=True):
    """The next round. What it leaves out of `mission`, `options`, `table`, `mode` and `dice` comes from its plan.

    `swaps` makes pairs of players trade places in the draw. `tables` seats the round by hand, or as a preview showed
    it; whoever it leaves out has a bye. `override` is the reason for pairing while results are missing or disputed.
    It needs `round`, the number that the round is meant to have, so that a second tap cannot publish another.
    """

    mission: Id | UnsetType = UNSET
    options: dict[str, Any] | UnsetType = UNSET
    """The house-rule options of the round's games."""
    table: Table | UnsetType = UNSET
    mode: Mode | UnsetType = UNSET
    dice: DiceRule | UnsetType = UNSET
    remainder_mission: Id | UnsetType = UNSET
    """What a table of two plays among tables of three."""
    rules_revision: RulesRevision | UnsetType = UNSET
    title: Name | UnsetType | None = UNSET
    """What the round's games are called. Null drops the planned title."""
    table_size: TableSize | UnsetType = UNSET
    """How many sit at a table."""
    round: RoundNumber | None = None
    swaps: Annotated[tuple[tuple[PlayerId, PlayerId], ...], Meta(max_length=MAX_PLAYERS)] = ()
    """Pairs of player ids that trade places in the draw."""
    tables: Annotated[tuple[TableOfPlayers, ...], Meta(max_length=MAX_PLAYERS)] = ()
    """For each table, its players' ids in the order of its seats."""
    override: Text | None = None
    """The reason for pairing while results were missing or disputed."""


def publish_round(tournament: Tournament, new: NewRound, redactor: Redactor) -> events.RoundPublished:
    number = _next_number(tournament, new)
    plan = pin(_plan(tournament, number, new))
    revisions = _revisions(tournament, number, plan)
    active = [player.id for player in tournament.players.values() if not player.dropped]
    if len(active) < 2:
        raise WrongStage(Phrase("round.too_few_players", count=len(active)))
    unsettled = tournament.unsettled()
    if not new.override:
        require_settled(tournament, unsettled, Phrase("round.wait_or_override"))
    size = table_size(plan)
    draw = PairingDraw(tournament)
    drawn = draw.seating(size)
    seating = _swapped(_by_hand(new.tables, active, size) if new.tables else drawn, new.swaps)
    plan = replace(plan, rules_revision=revisions[plan.mission])
    return events.RoundPublished(
        round=number,
        plan=retitled(plan, lambda title: redactor.redact(title, ORGANISER)),
        tables=_tables(tournament, plan, revisions, seating),
        byes=tuple(events.Bye(player) for player in seating.byes),
        relaxed=tuple(draw.relaxed(seating)),
        by_hand=seating.tables != drawn.tables,
        override=events.Override(redactor.redact(new.override, ORGANISER), unsettled)
        if new.override and unsettled
        else None,
    )


def cancel_round(tournament: Tournament, number: int) -> events.RoundCancelled:
    """For a round published by mistake. Pairings that have been played are never undone."""
    require_open(tournament)
    round = tournament.round(number)
    if number != len(tournament.rounds):
        raise WrongStage(Phrase("round.not_latest", round=len(tournament.rounds)))
    if played := next((table for table in round.tables.values() if table.result or table.disputed), None):
        raise WrongStage(Phrase("round.played", table=played.number))
    return events.RoundCancelled(number)


def _next_number(tournament: Tournament, new: NewRound) -> int:
    require_open(tournament)
    number = len(tournament.rounds) + 1
    if new.override and new.round is None:
        raise Invalid("round", Phrase("round.override_needs_round", round=number))
    if new.round not in (None, number):
        raise WrongStage(Phrase("round.not_next", round=number, given=new.round))
    if number > MAX_ROUNDS:
        raise Full(Phrase("round.too_many", limit=MAX_ROUNDS))
    return number


def _plan(tournament: Tournament, number: int, new: NewRound) -> RoundPlan:
    given = {name: value for name, value in asdict(new).items() if name in RoundPlan.__struct_fields__}
    given = {name: UNSET if value is None else value for name, value in given.items() if value is not UNSET}
    planned = next(iter(tournament.settings.rounds[number - 1 :]), None)
    if planned and new.mission in (UNSET, planned.mission):
        return replace(planned, **given | {"options": planned.options | given.get("options", {})})
    if new.mission is UNSET:
        raise Invalid("mission", Phrase("round.no_mission", round=number))
    return RoundPlan(**given)


def _revisions(tournament: Tournament, number: int, plan: RoundPlan) -> dict[str, int]:
    """The revision of each mission that the round plays, its own last: the tournament's, or else the newest."""
    later = [(f"rounds[{index}].", each) for index, each in enumerate(tournament.settings.rounds) if index >= number]
    kept = kept_revisions(revisions_played(tournament), [*later, ("", plan)])
    missions = filter(None, (plan.remainder_mission, plan.mission))
    return {mission: revision_of(mission, kept.get(mission)).revision for mission in missions}


def _by_hand(tables: Sequence[tuple[str, ...]], active: Sequence[str], size: int) -> Seating:
    waiting = dict.fromkeys(active)
    for index, table in enumerate(tables):
        if len(table) > size:
            raise Invalid(f"tables[{index}]", Phrase("round.table_too_large", count=size))
        for player in table:
            if player not in waiting:
                fault = Phrase("round.seated_twice" if player in active else "round.not_in_play", player=player)
                raise Invalid(f"tables[{index}]", fault)
            del waiting[player]
    if len(waiting) >= size:
        raise Invalid("tables", Phrase("round.too_many_byes", players=list(waiting)))
    return Seating(tuple(tables), tuple(waiting))


def _swapped(seating: Seating, swaps: Sequence[tuple[str, str]]) -> Seating:
    drawn = [*(player for table in seating.tables for player in table), *seating.byes]
    chair_of = {player: player for player in drawn}
    for index, (one, other) in enumerate(swaps):
        if stranger := next((player for player in (one, other) if player not in chair_of), None):
            raise Invalid(f"swaps[{index}]", Phrase("round.not_in_play", player=stranger))
        chair_of[one], chair_of[other] = chair_of[other], chair_of[one]
    sitter = {chair: player for player, chair in chair_of.items()}
    tables = tuple(tuple(sitter[chair] for chair in table) for table in seating.tables)
    return Seating(tables, tuple(sitter[chair] for chair in seating.byes))


def _tables(
    tournament: Tournament, plan: RoundPlan, revisions: dict[str, int], seating: Seating
) -> tuple[events.PairedTable, ...]:
    """A game's id comes from the entry that publishes it, so a round that is paired anew gets new games."""
    seq = tournament.head.seq + 1

    def paired(number: int, players: tuple[str, ...]) -> events.PairedTable:
        if (mission := mission_for(plan, len(players))) is None:
            return events.PairedTable(number, players)
        seats = seats_of(mission, len(players))
        game = uuid5(tournament.id, f"{seq}.{number}")
        return events.PairedTable(number, players, mission, seats, game, revisions[mission])

    return tuple(paired(number, players) for number, players in enumerate(seating.tables, 1))
