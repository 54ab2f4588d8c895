"""The sentences about what an event pack adds: extra scores, and a table for a late arrival."""

from collections.abc import Iterator

from letopis.engine.phrases import Phrase
from letopis.tournament import events
from letopis.tournament.chronicle.telling import Moment, tell


@tell.register
def _added(event: events.TableAdded, moment: Moment) -> Iterator[Phrase]:
    names = moment.names(event.table.players)
    yield Phrase("history.table_added", round=event.round, table=event.table.number, names=names)


@tell.register
def _marked(event: events.ExtrasEntered, moment: Moment) -> Iterator[Phrase]:
    names = {extra.id: extra.name for extra in moment.after.settings.extras or ()}
    yield Phrase("history.extras", by=event.by and moment.name(event.by))
    for mark in event.scores:
        scored = (each.round(mark.round) if mark.round else each for each in (moment.before, moment.after))
        old, new = ([*each.marks.get((mark.extra, mark.player), {}).values()] for each in scored)
        extra, name = names.get(mark.extra, mark.extra), moment.name(mark.player)
        yield Phrase("history.extra", extra=extra, name=name, round=mark.round, old=_listed(old), new=_listed(new))


def _listed(values: list[float]) -> str | list[Phrase]:
    return [Phrase("history.names", names=value, more=None) for value in values] or "—"
