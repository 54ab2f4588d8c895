"""From a round's plan and its players to the set-up of each game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.state import Setup
from letopis.engine.values import Invalid
from letopis.missions.catalogue import MISSIONS, Catalogue, Playable, revision_of
from letopis.tournament.events import PairedTable, Rosters
from letopis.tournament.settings import MAX_SEATS, RoundPlan, TournamentSettings
from letopis.tournament.state import Player, Tournament


def pin(plan: RoundPlan, catalogue: Catalogue, field: str = "") -> RoundPlan:
    """The plan with every default resolved, so that all the round's games are alike. Raises `Invalid`."""
    mission = _named(catalogue, plan.mission, f"{field}mission")
    setup = _prepared(mission, _fields(plan), field)
    sizes = [size for size in mission.players if size <= MAX_SEATS]
    if not sizes:
        raise Invalid(f"{field}mission", Phrase("round.too_many_seats", mission=plan.mission, most=MAX_SEATS))
    if plan.table_size and plan.table_size not in sizes:
        raise Invalid(f"{field}table_size", Phrase("round.other_table_size", mission=plan.mission, sizes=sorted(sizes)))
    if plan.remainder_mission and not _named(catalogue, plan.remainder_mission, f"{field}remainder_mission").seats(2):
        raise Invalid(f"{field}remainder_mission", Phrase("round.not_for_two", mission=plan.remainder_mission))
    size = plan.table_size or (sizes[0] if mission.file else UNSET)
    return replace(plan, options=pinned_options(setup), table=setup.table, table_size=size)


def missions_of(plans: Iterable[RoundPlan]) -> list[str]:
    """The ids of all that the plans may have a table play."""
    return [*dict.fromkeys(id for plan in plans for id in (plan.mission, plan.remainder_mission) if id)]


def revisions_played(tournament: Tournament) -> dict[str, int]:
    """The revision of each mission that has had a game."""
    return {table.mission: table.rules_revision for _, table in tournament.tables() if table.mission}


def kept_revisions(played: Mapping[str, int], plans: Iterable[tuple[str, RoundPlan]]) -> dict[str, int]:
    """One revision for each mission: as it was played, or as a plan asks. Each plan comes with its field's prefix."""
    kept = dict(played)
    for field, plan in plans:
        if asked := plan.rules_revision:
            try:
                revision_of(plan.mission, asked)
            except Invalid as fault:
                raise Invalid(field + fault.field, fault.message) from None
            if (other := kept.setdefault(plan.mission, asked)) != asked:
                message = Phrase("round.other_revision", mission=plan.mission, revision=other)
                raise Invalid(f"{field}rules_revision", message)
    return kept


def pinned_options(setup: Setup) -> dict[str, Any]:
    """A game's options as a plan holds them once it has been through the log."""
    return msgspec.json.decode(msgspec.json.encode(setup.options), type=dict[str, Any]) | dict(setup.own_options)


def table_size(plan: RoundPlan) -> int:
    """Of a plan that has been pinned."""
    return plan.table_size or MISSIONS[plan.mission].fewest_seats


def mission_for(plan: RoundPlan, catalogue: Catalogue, players: int) -> Playable | None:
    """What a table of so many plays in this round, if it has a game at all."""
    if plan.remainder_mission and players == 2 < table_size(plan):
        return catalogue[plan.remainder_mission]
    return catalogue[plan.mission] if catalogue[plan.mission].seats(players) else None


def retitled(plan: RoundPlan, swap: Callable[[str], str | None]) -> RoundPlan:
    """The plan with its title swapped for a digest, or back. An erased title leaves none."""
    return replace(plan, title=swap(plan.title) or UNSET) if plan.title else plan


def with_titles(settings: TournamentSettings, swap: Callable[[str], str | None]) -> TournamentSettings:
    """The same for every title in the settings. An extra score or an award whose name was erased goes by its id."""
    return replace(
        settings,
        rounds=tuple(retitled(plan, swap) for plan in settings.rounds),
        extras=tuple(replace(each, name=swap(each.name) or each.id) for each in settings.extras or ()) or UNSET,
        awards=tuple(replace(each, name=swap(each.name) or each.id) for each in settings.awards or ()) or UNSET,
    )


def check_rosters(rosters: Rosters, catalogue: Catalogue) -> None:
    for mission, roster in rosters.items():
        named = _named(catalogue, mission, "rosters")
        first, *others = ({"seat": seat} for seat in named.seats(max(named.players)))
        try:
            named.set_up({"seats": [first | {"roster": roster}, *others]})
        except Invalid as fault:
            raise Invalid(f"rosters.{mission}{fault.field.partition('.roster')[2]}", fault.message) from None


def setup_for(tournament: Tournament, plan: RoundPlan, table: PairedTable) -> Setup:
    """The set-up of the game at a table that has a mission."""
    assert table.mission is not None
    players = [tournament.players[id] for id in table.players]
    fields = _fields(plan) if table.mission == plan.mission else {"mode": plan.mode, "dice": plan.dice}
    fields |= {"seats": _seats(table.mission, table.seats, players), "public": tournament.public}
    fields["rules_revision"] = table.rules_revision
    try:
        return tournament.catalogue()[table.mission].set_up(fields)
    except Invalid as fault:
        names = [player.label for player in players]
        raise Invalid(
            "rosters", Phrase("round.rosters_unfit", names=names, mission=table.mission, fault=fault.detail)
        ) from None


def _seats(mission: str, seats: Sequence[str], players: Sequence[Player]) -> list[dict[str, Any]]:
    return [
        {"seat": seat, "player": player.name}
        | ({"roster": player.rosters[mission]} if mission in player.rosters else {})
        for seat, player in zip(seats, players, strict=True)
    ]


def _fields(plan: RoundPlan) -> dict[str, Any]:
    table = {"table": msgspec.to_builtins(plan.table)} if plan.table else {}
    title = {"title": plan.title} if plan.title else {}
    return {"options": plan.options, "mode": plan.mode, "dice": plan.dice, **table, **title}


def _prepared(mission: Playable, fields: dict[str, Any], prefix: str) -> Setup:
    try:
        return mission.set_up(fields)
    except Invalid as fault:
        raise Invalid(prefix + fault.field, fault.message) from None


def _named(catalogue: Catalogue, id: str, field: str) -> Playable:
    if id not in catalogue:
        raise Invalid(field, Phrase("round.unknown_mission", mission=id, missions=list(catalogue)))
    return catalogue[id]
