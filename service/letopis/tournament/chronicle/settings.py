"""The sentences about a tournament as a whole. A changed setting is found by comparing, so it needs only a name."""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec import UNSET, Struct
from msgspec.structs import asdict, fields

from letopis.engine.phrases import Phrase
from letopis.tournament import events
from letopis.tournament.chronicle.telling import Moment, changes, tell


@tell.register
def _opened(event: events.TournamentOpened, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.opened_public" if event.public else "history.opened_private", name=moment.text(event.name))


@tell.register
def _changed(event: events.SettingsChanged, moment: Moment) -> Iterator[Phrase]:
    before, after = moment.before, moment.after
    old, new = asdict(before.settings), asdict(after.settings)
    plans = enumerate(zip_longest(old.pop("rounds"), new.pop("rounds")), 1)
    scoring = asdict(old.pop("scoring")), asdict(new.pop("scoring"))
    old, new = {"name": before.name, **old, **scoring[0]}, {"name": after.name, **new, **scoring[1]}
    yield Phrase("history.settings")
    yield from changes((Phrase(f"history.setting.{name}"), _value(old[name]), _value(new[name])) for name in new)
    yield from changes([(Phrase("history.field.external_id"), before.external_id, after.external_id)])
    yield from changes((Phrase("history.plan", round=round), _value(was), _value(now)) for round, (was, now) in plans)


@tell.register
def _finished(event: events.TournamentFinished, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.finished")


@tell.register
def _reopened(event: events.TournamentReopened, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.reopened")


def _value(value: object) -> object:
    """A setting as a phrase's field. Of a struct, only what is not its default is told."""
    match value:
        case Struct():
            given = {each.name: getattr(value, each.name) for each in fields(value)}
            usual = {each.name: each.default for each in fields(value)}
            return _value({name: each for name, each in given.items() if each not in (usual[name], {}, UNSET)})
        case dict():
            parts = [Phrase("history.part", name=name, value=_value(each)) for name, each in value.items()]
            return Phrase("history.parts", parts=parts)
        case tuple() | list():
            return [Phrase("history.names", names=_value(each), more=None) for each in value] or None
        case _:
            return None if value is UNSET else value
