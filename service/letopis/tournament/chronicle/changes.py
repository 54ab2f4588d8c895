"""The sentences about what was changed. A change is found by comparing, so a new field needs only a name."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from msgspec import UNSET, Struct
from msgspec.structs import asdict, fields

from letopis.engine.phrases import Phrase
from letopis.tournament import events
from letopis.tournament.chronicle.moment import Moment
from letopis.tournament.pack import Award, Band, CutPlan, ExtraScore
from letopis.tournament.settings import RoundPlan

WORDED = (RoundPlan, Band, ExtraScore, Award, CutPlan)
"""The parts of the settings whose fields have names in `history.code`."""


def of_settings(moment: Moment) -> Iterator[Phrase]:
    before, after = moment.before, moment.after
    old, new = asdict(before.settings), asdict(after.settings)
    plans = enumerate(zip_longest(old.pop("rounds"), new.pop("rounds")), 1)
    scoring = asdict(old.pop("scoring")), asdict(new.pop("scoring"))
    old, new = {"name": before.name, **old, **scoring[0]}, {"name": after.name, **new, **scoring[1]}
    yield Phrase("history.settings")
    old, new = ({name: _setting(name, value, moment) for name, value in each.items()} for each in (old, new))
    yield from _changes((Phrase(f"history.setting.{name}"), old[name], new[name]) for name in new)
    yield from _changes([(Phrase("history.field.external_id"), before.external_id, after.external_id)])
    for round, (was, now) in plans:
        yield from _changes([(Phrase("history.plan", round=round), _value(was, moment), _value(now, moment))])


def of_details(moment: Moment) -> Iterator[Phrase]:
    old, new = asdict(moment.before.day.details), asdict(moment.after.day.details)
    yield Phrase("history.details")
    yield from _changes((Phrase(f"history.field.{name}"), old[name], new[name]) for name in new)


def of_player(event: events.PlayerChanged, moment: Moment) -> Iterator[Phrase]:
    old, new = moment.before.player(event.player.id), moment.after.player(event.player.id)
    yield Phrase("history.player_changed", name=moment.name(new.id))
    names = (name for name in new.__struct_fields__ if name in event.player.__struct_fields__ and name != "rosters")
    yield from _changes((Phrase(f"history.field.{name}"), getattr(old, name), getattr(new, name)) for name in names)
    for mission in old.rosters | new.rosters:
        if old.rosters.get(mission) != new.rosters.get(mission):
            done = "removed" if mission not in new.rosters else "replaced" if mission in old.rosters else "added"
            yield Phrase(f"history.roster.{done}", mission=moment.mission(mission))


def of_extras(event: events.ExtrasEntered, moment: Moment) -> Iterator[Phrase]:
    names = {extra.id: extra.name for extra in moment.after.settings.extras or ()}
    yield Phrase("history.extras", by=event.by and moment.name(event.by))
    for mark in event.scores:
        scored = (each.round(mark.round) if mark.round else each for each in (moment.before, moment.after))
        old, new = (_value([*each.marks.get((mark.extra, mark.player), {}).values()], moment) or "—" for each in scored)
        extra, name = names.get(mark.extra, mark.extra), moment.name(mark.player)
        yield Phrase("history.extra", extra=extra, name=name, round=mark.round, old=old, new=new)


def _changes(fields: Iterable[tuple[Phrase | str, object, object]]) -> Iterator[Phrase]:
    """A line for each field whose old and new values differ."""
    return (Phrase("history.change", what=what, old=old, new=new) for what, old, new in fields if old != new)


def _setting(name: str, value: object, moment: Moment) -> object:
    """As `_value`, with words in place of codes."""
    match name, value:
        case "mission" | "remainder_mission", str(id):
            return moment.mission(id)
        case "tiebreaks", tuple(tiebreaks):
            return [Phrase(f"standings.name.{each}") for each in tiebreaks] or None
        case "system" | "remainder" | "points" | "mode" | "dice" | "per" | "entered_by" | "drawn_game", _:
            return Phrase(f"history.code.{value}")
        case _:
            return _value(value, moment)


def _value(value: object, moment: Moment) -> object:
    """A setting or a score as a phrase's field. Of a struct, only what is not its default is told."""
    match value:
        case Struct():
            given = {each.name: getattr(value, each.name) for each in fields(value)}
            usual = {each.name: each.default for each in fields(value)}
            told = {name: each for name, each in given.items() if each not in (usual[name], {}, UNSET)}
            if isinstance(value, WORDED):
                return _value(
                    {Phrase(f"history.code.{name}"): _setting(name, told[name], moment) for name in told}, moment
                )
            return _value(told, moment)
        case dict():
            parts = [Phrase("history.part", name=name, value=_value(each, moment)) for name, each in value.items()]
            return Phrase("history.parts", parts=parts)
        case tuple() | list():
            return [Phrase("history.names", names=_value(each, moment), more=None) for each in value] or None
        case _:
            return None if value is UNSET else value
