"""A tournament's history in words: who changed what, when, and from what."""

from collections.abc import Iterable, Iterator

from letopis.engine.phrases import Phrase
from letopis.record.texts import Texts
from letopis.tournament import events
from letopis.tournament.chronicle import changes, rounds
from letopis.tournament.chronicle.day import tell_day
from letopis.tournament.chronicle.moment import Judges, Moment
from letopis.tournament.history import read_tournament_entry, replay
from letopis.tournament.state import Tournament


def moments(before: Tournament | None, lines: Iterable[bytes], texts: Texts, judges: Judges) -> Iterator[Moment]:
    """One for each of the `lines`, which follow `before` or else begin the log. An erased text stays erased."""
    for line in lines:
        after = replay([line], texts, before)
        yield Moment(before or after, after, read_tournament_entry(line, after.head.seq), texts, judges)
        before = after


def tell(event: events.TournamentEvent, moment: Moment) -> Iterator[Phrase]:
    """A headline, and then any particulars."""
    match event:
        case events.TournamentOpened(name, public):
            yield Phrase("history.opened_public" if public else "history.opened_private", name=moment.text(name))
        case events.SettingsChanged():
            yield from changes.of_settings(moment)
        case events.PlayersEntered(players):
            names, late = moment.names([each.id for each in players]), len(moment.after.rounds) or None
            is_admitted = any(each.sign_up for each in players)
            yield Phrase("history.admitted" if is_admitted else "history.entered", names=names, late=late)
        case events.PlayerChanged():
            yield from changes.of_player(event, moment)
        case events.PlayersDropped(dropped):
            yield Phrase("history.dropped", names=moment.names(dropped))
        case events.PlayerReturned(player):
            yield Phrase("history.returned", name=moment.name(player))
        case events.PersonErased(person):
            yield Phrase("history.erased", id=person)
        case events.JudgeAppointed(name=name):
            plays_as = moment.after.players.get(event.player or "")
            yield Phrase("history.appointed", name=moment.text(name), player=plays_as and moment.name(plays_as.id))
        case events.JudgeDismissed(judge):
            yield Phrase("history.dismissed", name=moment.after.judge(judge).name or judge)
        case events.RoundPublished():
            yield from rounds.published(event, moment)
        case events.TableAdded(round, table):
            yield Phrase("history.table_added", round=round, table=table.number, names=moment.names(table.players))
        case events.RoundCancelled(round):
            yield Phrase("history.cancelled", round=round)
            yield from rounds.pairings(moment.before.round(round), moment)
        case events.ResultsEntered(note=note):
            yield from rounds.results(moment)
            if note:
                yield Phrase("history.note", note=moment.text(note))
        case events.ResultWithdrawn():
            yield from rounds.withdrawn(event, moment)
        case events.GamesCited():
            yield from rounds.results(moment)
        case events.ExtrasEntered():
            yield from changes.of_extras(event, moment)
        case events.PenaltyGiven():
            yield rounds.penalised(event, moment)
        case events.PenaltyLifted():
            yield rounds.lifted(event, moment)
        case events.TournamentFinished():
            yield Phrase("history.finished")
        case events.TournamentReopened():
            yield Phrase("history.reopened")
        case _:
            yield from tell_day(event, moment)
