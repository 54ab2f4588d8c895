"""Publishing a round: the draw, the organiser's changes to it, and the games that it needs."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.state import DiceRule, Mode, RulesRevision
from letopis.engine.table import Table
from letopis.engine.values import Id, Invalid, Name, Text, Value, given_fields
from letopis.missions.catalogue import BUILT_IN, Catalogue, revision_of
from letopis.record.texts import Redactor
from letopis.tournament import events
from letopis.tournament.pack import CutSize, DrawnGame
from letopis.tournament.pack_events import Knockout
from letopis.tournament.pairing import knockout
from letopis.tournament.pairing.draw import PairingDraw, Seating
from letopis.tournament.pairing.numbers import moved, numbered
from letopis.tournament.plans import kept_revisions, missions_of, pin, retitled, revisions_played, table_size
from letopis.tournament.refusals import Full, WrongStage, require_open, require_settled
from letopis.tournament.seating import TableOfPlayers, by_hand, paired, swapped, without
from letopis.tournament.settings import MAX_PLAYERS, MAX_ROUNDS, PlayerId, RoundNumber, RoundPlan, TableSize
from letopis.tournament.state import ORGANISER, Tournament


class NewRound(Value, frozen=True):
    """The next round. What it leaves out of `mission`, `options`, `table`, `mode` and `dice` comes from its plan.

    `swaps` makes pairs of players trade places in the draw. `tables` seats the round by hand, or as a preview showed
    it; whoever it leaves out has a bye. `override` is the reason for pairing while results are missing or disputed.
    It needs `round`, the number that the round is meant to have, so that a second tap cannot publish another.

    `cut` begins a knockout. Each later round pairs the winners, and plays the last one's mission unless it has its own.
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
    byes: Annotated[tuple[PlayerId, ...], Meta(max_length=MAX_PLAYERS)] | UnsetType = UNSET
    """Players chosen for a bye. Given with `tables`, it lets those leave out no others who could fill a table."""
    cut: CutSize | UnsetType | None = UNSET
    """How many of the leaders go through to a knockout that begins with this round. Null puts off a planned one."""
    third_place: bool | UnsetType = UNSET
    """Whether the losers of the cut's semi-finals play for third place."""
    drawn_game: DrawnGame | UnsetType = UNSET


def publish_round(
    tournament: Tournament, new: NewRound, redactor: Redactor, offered: Catalogue = BUILT_IN
) -> events.RoundPublished:
    catalogue = tournament.catalogue(offered)
    number = _next_number(tournament, new)
    cut_size = _cut_size(tournament, number, new)
    plan = pin(_plan(tournament, number, new, in_cut=bool(cut_size)), catalogue)
    revisions = _revisions(tournament, number, plan)
    active = [player.id for player in tournament.players.values() if not player.dropped]
    if len(active) < 2 and not tournament.cut:
        raise WrongStage(Phrase("round.too_few_players", count=len(active)))
    unsettled = tournament.unsettled()
    if not new.override:
        require_settled(tournament, unsettled, Phrase("round.wait_or_override"))
    size, chosen = table_size(plan), new.byes or ()
    cut = _knockout(tournament, new, cut_size, size) if cut_size else None
    if cut:
        drawn = knockout.seated(tournament, cut)
        seating, relaxed = _as_in_the_bracket(drawn, new), []
    else:
        active = without(active, chosen)
        draw = PairingDraw(tournament, chosen)
        drawn = draw.seating(size)
        seating = by_hand(new.tables, active, size, new.byes) if new.tables else drawn
        seating = swapped(seating, new.swaps, chosen)
        relaxed = list(draw.relaxed(seating))
    tables = numbered(tournament, seating.tables)
    plan = replace(plan, rules_revision=revisions[plan.mission])
    files = (catalogue[id].file for id in missions_of([plan]) if id not in tournament.files)
    return events.RoundPublished(
        round=number,
        plan=retitled(plan, lambda title: redactor.redact(title, ORGANISER)),
        tables=tuple(paired(tournament, plan, catalogue, revisions, *table) for table in tables.items()),
        byes=(*(events.Bye(player, chosen=True) for player in chosen), *map(events.Bye, seating.byes)),
        relaxed=(*relaxed, *moved(tournament, tables)),
        by_hand=bool(chosen) or (seating.tables != drawn.tables and tables != numbered(tournament, drawn.tables)),
        override=events.Override(redactor.redact(new.override, ORGANISER), unsettled)
        if new.override and unsettled
        else None,
        cut=cut or UNSET,
        files=tuple(filter(None, files)) or UNSET,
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


def _cut_size(tournament: Tournament, number: int, new: NewRound) -> int | None:
    """How many are in the cut that the round begins or carries on, if any."""
    if cut := tournament.cut:
        if len(cut.matches) == 1:
            raise WrongStage(Phrase("cut.over"))
        if new.cut:
            raise WrongStage(Phrase("cut.begun"))
        return len(cut.seeds)
    planned = tournament.settings.cut
    size = (planned.size if planned and number > planned.after else None) if new.cut is UNSET else new.cut
    if size is None and (new.third_place or new.drawn_game):
        raise Invalid("cut", Phrase("cut.rules_without_one"))
    if size and size < 4 and new.third_place:
        raise Invalid("third_place", Phrase("cut.no_semi_finals"))
    return size


def _knockout(tournament: Tournament, new: NewRound, size: int, table_size: int) -> Knockout:
    """The cut's rules are those given, or else as they were in the last round, or else as planned."""
    rules = tournament.cut or tournament.settings.cut
    third_place = bool(rules and rules.third_place) if new.third_place is UNSET else new.third_place
    drawn_game = new.drawn_game or (rules.drawn_game if rules else "higher_seed")
    if cut := tournament.cut:
        return knockout.next_stage(tournament, replace(cut, third_place=third_place, drawn_game=drawn_game), table_size)
    return knockout.first_stage(tournament, size, table_size, third_place, drawn_game)


def _as_in_the_bracket(drawn: Seating, new: NewRound) -> Seating:
    """In the cut, `tables` may change only who has which table and seat."""
    if new.swaps or new.byes or (new.tables and sorted(map(sorted, new.tables)) != sorted(map(sorted, drawn.tables))):
        raise Invalid("swaps" if new.swaps else "byes" if new.byes else "tables", Phrase("cut.not_by_hand"))
    return Seating(new.tables or drawn.tables, drawn.byes)


def _plan(tournament: Tournament, number: int, new: NewRound, *, in_cut: bool) -> RoundPlan:
    given = {name: value for name, value in given_fields(new).items() if name in RoundPlan.__struct_fields__}
    given = {name: UNSET if value is None else value for name, value in given.items()}
    planned = next(iter(tournament.settings.rounds[number - 1 :]), None)
    if in_cut and not planned and tournament.rounds:
        planned = tournament.rounds[-1].plan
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
