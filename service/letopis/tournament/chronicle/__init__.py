"""A tournament's history in words: who changed what, when, and from what."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.record.texts import Texts
from letopis.tournament import events
from letopis.tournament.chronicle import changes, rounds
from letopis.tournament.chronicle.day import tell_day
from letopis.tournament.chronicle.moment import Judges, Moment
from letopis.tournament.day.events import DayEvent
from letopis.tournament.events import TournamentEntry
from letopis.tournament.history import read_tournament_entry, replay


class Passage(Value, frozen=True):
    """One entry in words."""

    entry: TournamentEntry
    who: Phrase
    headline: Phrase
    particulars: Sequence[Phrase]


def passages(lines: Sequence[bytes], texts: Texts, judges: Judges, first: int = 1) -> Iterator[Passage]:
    """The entries from number `first` on. `lines` are the log from its start, and an erased text stays erased."""
    before = replay(lines[: first - 1], texts) if first > 1 else None
    for seq, line in enumerate(lines[first - 1 :], first):
        entry, after = read_tournament_entry(line, seq), replay([line], texts, before)
        moment = Moment(before or after, after, entry, texts, judges)
        headline, *particulars = tell(entry.body, moment)
        yield Passage(entry, moment.who(entry.submitter), headline, particulars)
        before = after


def tell(event: events.TournamentEvent, moment: Moment) -> Iterator[Phrase]:
    """A headline, and then any particulars."""
    if isinstance(event, DayEvent):
        yield from tell_day(event, moment)
        return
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
            assert_never(event)
