"""The sentences about players and judges."""

from collections.abc import Iterator

from letopis.engine.phrases import Phrase
from letopis.tournament import events
from letopis.tournament.chronicle.telling import Moment, changes, tell


@tell.register
def _entered(event: events.PlayersEntered, moment: Moment) -> Iterator[Phrase]:
    names, rounds = moment.names([each.id for each in event.players]), len(moment.after.rounds)
    is_admitted = any(each.sign_up for each in event.players)
    yield Phrase("history.admitted" if is_admitted else "history.entered", names=names, late=rounds or None)


@tell.register
def _changed(event: events.PlayerChanged, moment: Moment) -> Iterator[Phrase]:
    old, new = moment.before.player(event.player.id), moment.after.player(event.player.id)
    yield Phrase("history.player_changed", name=moment.name(new.id))
    fields = (field for field in new.__struct_fields__ if field in event.player.__struct_fields__)
    yield from changes(
        (Phrase(f"history.field.{field}"), getattr(old, field), getattr(new, field))
        for field in fields
        if field != "rosters"
    )
    for mission in old.rosters | new.rosters:
        if old.rosters.get(mission) != new.rosters.get(mission):
            done = "removed" if mission not in new.rosters else "replaced" if mission in old.rosters else "added"
            yield Phrase(f"history.roster.{done}", mission=mission)


@tell.register
def _dropped(event: events.PlayersDropped, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.dropped", names=moment.names(event.players))


@tell.register
def _returned(event: events.PlayerReturned, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.returned", name=moment.name(event.player))


@tell.register
def _erased(event: events.PersonErased, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.erased", id=event.person)


@tell.register
def _appointed(event: events.JudgeAppointed, moment: Moment) -> Iterator[Phrase]:
    player = moment.after.players.get(event.player or "")
    yield Phrase("history.appointed", name=moment.text(event.name), player=player and moment.name(player.id))


@tell.register
def _dismissed(event: events.JudgeDismissed, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.dismissed", name=moment.after.judge(event.judge).name or event.judge)
