"""From a round's plan and its players to the set-up of each game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.state import Setup
from letopis.engine.values import Invalid
from letopis.missions.catalogue import MISSIONS, revision_of
from letopis.tournament.events import PairedTable, Rosters
from letopis.tournament.settings import RoundPlan, TournamentSettings
from letopis.tournament.state import Player, Tournament


def pin(plan: RoundPlan, field: str = "") -> RoundPlan:
    """The plan with every default resolved, so that all the round's games are alike. Raises `Invalid`."""
    setup = _prepared(plan.mission, _fields(plan), field)
    mission = MISSIONS[plan.mission]
    if not seats_of(plan.mission, table_size(plan)):
        sizes = list(range(mission.fewest_seats, len(mission.seats) + 1))
        raise Invalid(f"{field}table_size", Phrase("round.other_table_size", mission=plan.mission, sizes=sizes))
    if plan.remainder_mission and len(_prepared(plan.remainder_mission, {}, f"{field}remainder_").seats) != 2:
        raise Invalid(f"{field}remainder_mission", Phrase("round.not_for_two", mission=plan.remainder_mission))
    return replace(plan, options=pinned_options(setup), table=setup.table)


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
    return msgspec.json.decode(msgspec.json.encode(setup.options), type=dict[str, Any])


def table_size(plan: RoundPlan) -> int:
    return plan.table_size or MISSIONS[plan.mission].fewest_seats


def seats_of(mission: str, players: int) -> tuple[str, ...]:
    """The seats of a game for so many players, or none if the mission is not for that many."""
    declared = MISSIONS[mission]
    return declared.seats[:players] if declared.fewest_seats <= players <= len(declared.seats) else ()


def mission_for(plan: RoundPlan, players: int) -> str | None:
    """What a table of so many plays in this round, if it has a game at all."""
    if plan.remainder_mission and players == 2 < table_size(plan):
        return plan.remainder_mission
    return plan.mission if seats_of(plan.mission, players) else None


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


def check_rosters(rosters: Rosters) -> None:
    for mission, roster in rosters.items():
        if mission not in MISSIONS:
            raise Invalid("rosters", _unknown(mission))
        first, *others = ({"seat": seat} for seat in MISSIONS[mission].seats)
        try:
            _prepared(mission, {"seats": [first | {"roster": roster}, *others]}, "")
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
        return _prepared(table.mission, fields, "")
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


def _prepared(id: str, fields: dict[str, Any], prefix: str) -> Setup:
    if id not in MISSIONS:
        raise Invalid(f"{prefix}mission", _unknown(id))
    mission = MISSIONS[id]
    try:
        setup: Setup = mission.prepare(msgspec.convert(fields, mission.setup))
    except msgspec.ValidationError as error:
        raise Invalid.of(error, prefix) from None
    except Invalid as fault:
        raise Invalid(prefix + fault.field, fault.message) from None
    return setup


def _unknown(mission: str) -> Phrase:
    return Phrase("round.unknown_mission", mission=mission, missions=list(MISSIONS))
