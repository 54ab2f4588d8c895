"""What each entry does to the day."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.record.texts import Texts
from letopis.tournament.day import clock, events
from letopis.tournament.day.state import Clock, Day, EventDetails, HandedList, SignUp, SignUpStatus
from letopis.tournament.events import PersonErased, PlayersEntered, TournamentEntry
from letopis.tournament.state import NotInTournament, Tournament


def evolve_day(tournament: Tournament, entry: TournamentEntry, texts: Texts) -> Tournament:
    """Follows an entry that the rest of the tournament has taken in already."""
    day, event = tournament.day, entry.body
    match event:
        case events.MadePublic():
            return replace(tournament, public=True)
        case events.PlayersCheckedIn(players, present):
            arrived = {id: replace(tournament.player(id), checked_in=present) for id in players}
            return replace(tournament, players={**tournament.players, **arrived})
        case PlayersEntered(registered):
            day = _answered(day, "admitted", {each.sign_up: each.id for each in registered if each.sign_up})
        case PersonErased(person):
            day = _with_lists(day, person, ())
        case _ if isinstance(event, events.DayEvent):
            day = _evolve(tournament, entry, event, texts)
    if day.clock and day.clock.round != len(tournament.rounds):
        day = replace(day, clock=None)
    return tournament if day is tournament.day else replace(tournament, day=day)


def _evolve(tournament: Tournament, entry: TournamentEntry, event: events.DayEvent, texts: Texts) -> Day:
    day = tournament.day
    match event:
        case events.MadePublic() | events.PlayersCheckedIn():
            return day
        case events.DetailsChanged(date, place, description, limit):
            return replace(day, details=EventDetails(date, texts.get(place or ""), texts.get(description or ""), limit))
        case events.SpectatorsInvited(token_id):
            return replace(day, spectators=token_id)
        case events.SpectatorsDismissed():
            return replace(day, spectators=None)
        case events.SignUpOpened():
            return replace(day, sign_up_link=entry.seq)
        case events.SignUpClosed():
            return replace(day, sign_up_link=None)
        case events.SignedUp(id):
            if day.sign_up_link is None or id in day.sign_ups:
                raise NotInTournament(Phrase("audit.tournament.signup", id=id))
            return replace(day, sign_ups={**day.sign_ups, id: SignUp(event, entry.time, day.sign_up_link)})
        case events.SignUpsDeclined(ids):
            return _answered(day, "declined", dict.fromkeys(ids))
        case events.ListsSealed():
            return replace(day, sealing="sealed")
        case events.ListHandedIn(player):
            kept = [each for each in day.lists.get(tournament.player(player).id, ()) if not replaces(event, each)]
            handed = HandedList(event, entry.seq, entry.time, sealed=day.sealing == "sealed")
            return _with_lists(day, player, [*kept, handed])
        case events.ListsWithdrawn(player):
            return _with_lists(day, tournament.player(player).id, ())
        case events.ListsRevealed():
            opened = {id: tuple(replace(each, sealed=False) for each in lists) for id, lists in day.lists.items()}
            return replace(day, sealing="revealed", lists=opened)
        case events.ClockStarted(round, minutes):
            return replace(day, clock=Clock(tournament.round(round).number, entry.time, minutes * 60))
        case events.ClockPaused() | events.ClockResumed() | events.ClockExtended():
            if day.clock is None:
                raise NotInTournament(Phrase("clock.none"))
            if event.table is not None:
                tournament.round(day.clock.round).table(event.table)
            return replace(day, clock=clock.changed(day.clock, event, entry.time))
        case events.ClockCleared():
            return replace(day, clock=None)
        case _:
            assert_never(event)


def replaces(new: events.ListHandedIn, old: HandedList) -> bool:
    """A player has one list for each game: two lists are for one game if they share a mission, or neither has any."""
    return new.missions == old.entry.missions or not set(new.missions).isdisjoint(old.entry.missions)


def _with_lists(day: Day, player: str, lists: Iterable[HandedList]) -> Day:
    return replace(day, lists={**day.lists, player: tuple(lists)})


def _answered(day: Day, status: SignUpStatus, players: Mapping[str, str | None]) -> Day:
    if not players:
        return day
    if unknown := players.keys() - day.waiting.keys():
        raise NotInTournament(Phrase("signup.not_waiting", id=min(unknown)))
    answered = {id: replace(day.sign_ups[id], status=status, player=player) for id, player in players.items()}
    return replace(day, sign_ups={**day.sign_ups, **answered})
