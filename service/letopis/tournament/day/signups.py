"""Signing up, being admitted, and checking in."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Name, Value
from letopis.record.texts import Redactor, Texts
from letopis.tournament.day import events
from letopis.tournament.day.state import SignUp
from letopis.tournament.events import PlayersDropped, PlayersEntered
from letopis.tournament.refusals import Full, WrongStage, require_open
from letopis.tournament.registration import NewPlayer, enter_players
from letopis.tournament.settings import MAX_PLAYERS, PlayerId
from letopis.tournament.state import Tournament, name_key

MAX_WAITING = 1000
MAX_BY_ONE_LINK = MAX_PLAYERS
"""Anybody may sign up, and the log keeps every entry. So past these, only the organiser can make it grow."""

SignUpCode = Annotated[str, Meta(max_length=64, description="From the sign-up link. A public event needs none.")]


class NewSignUp(Value, frozen=True):
    """A request to play."""

    name: Name
    """The person's name."""
    club: Name | None = None
    """The player's club."""
    army: Name | None = None
    """A label for the player's army."""
    code: SignUpCode | None = None
    key: Annotated[str, Meta(min_length=20, max_length=200)] | None = None
    """A random secret. A request that repeats it signs nobody up, and tells what became of the first."""


class SignUpChoice(Value, frozen=True):
    """Which sign-ups to answer."""

    sign_ups: Annotated[tuple[events.SignUpId, ...], Meta(min_length=1, max_length=MAX_WAITING)]
    """The sign-ups' ids."""


class CheckIn(Value, frozen=True):
    """Who has arrived."""

    players: Annotated[tuple[PlayerId, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    """The players' ids."""
    present: bool = True
    """False takes a check-in back."""


def open_sign_up(tournament: Tournament) -> events.SignUpOpened:
    require_open(tournament)
    return events.SignUpOpened()


def close_sign_up(tournament: Tournament) -> events.SignUpClosed:
    if tournament.day.sign_up_link is None:
        raise WrongStage(Phrase("signup.closed"))
    return events.SignUpClosed()


def takes_sign_ups(tournament: Tournament) -> bool:
    return tournament.day.sign_up_link is not None and not tournament.finished


def require_room(tournament: Tournament) -> None:
    day = tournament.day
    if not takes_sign_ups(tournament):
        raise WrongStage(Phrase("signup.closed"))
    if len(tournament.players) >= MAX_PLAYERS:
        raise Full(Phrase("player.too_many", limit=MAX_PLAYERS))
    if len(day.waiting) >= MAX_WAITING:
        raise Full(Phrase("signup.too_many_waiting", limit=MAX_WAITING))
    if sum(each.link == day.sign_up_link for each in day.sign_ups.values()) >= MAX_BY_ONE_LINK:
        raise Full(Phrase("signup.link_spent", limit=MAX_BY_ONE_LINK))


def sign_up(tournament: Tournament, new: NewSignUp, key: str, withheld: Texts, redactor: Redactor) -> events.SignedUp:
    """`key` is the hash to log, and `withheld` has the names of those who wait."""
    require_room(tournament)
    if not name_key(new.name):
        raise Invalid("name", Phrase("player.needs_name"))
    waiting = (withheld.get(each.request.name) for each in tournament.day.waiting.values())
    names = {name_key(name) for name in (*waiting, *(each.name for each in tournament.players.values())) if name}
    if name_key(new.name) in names or signed_up_with(tournament, key):
        raise WrongStage(Phrase("signup.namesake", name=new.name.strip()))
    id = f"s{len(tournament.day.sign_ups) + 1}"
    club, army = (redactor.redact_if_any(text, id) for text in (new.club, new.army))
    return events.SignedUp(id, key, redactor.redact(new.name.strip(), id), club, army)


def signed_up_with(tournament: Tournament, key: str) -> SignUp | None:
    return next((each for each in tournament.day.sign_ups.values() if each.request.key == key), None)


def admit(tournament: Tournament, ids: Sequence[str], withheld: Texts, redactor: Redactor) -> PlayersEntered:
    requests = _waiting(tournament, ids)
    if missed := next((each for each in requests if each.name not in withheld), None):
        raise WrongStage(Phrase("signup.not_waiting", id=missed.sign_up))
    players = [
        NewPlayer(withheld[each.name], withheld.get(each.club or ""), withheld.get(each.army or ""))
        for each in requests
    ]
    registered = zip(enter_players(tournament, players, redactor).players, requests, strict=True)
    return PlayersEntered(tuple(replace(player, sign_up=request.sign_up) for player, request in registered))


def decline(tournament: Tournament, ids: Sequence[str]) -> events.SignUpsDeclined:
    return events.SignUpsDeclined(tuple(each.sign_up for each in _waiting(tournament, ids)))


def check_in(tournament: Tournament, new: CheckIn) -> events.PlayersCheckedIn:
    require_open(tournament)
    if stranger := next((id for id in new.players if id not in tournament.players), None):
        raise Invalid("players", Phrase("player.unknown", id=stranger))
    return events.PlayersCheckedIn(tuple(dict.fromkeys(new.players)), new.present)


def drop_absent(tournament: Tournament) -> PlayersDropped:
    require_open(tournament)
    playing = [player for player in tournament.players.values() if not player.dropped]
    absent = tuple(player.id for player in playing if not player.checked_in)
    if not 0 < len(absent) < len(playing):
        raise WrongStage(Phrase("signup.nobody_checked_in" if absent else "signup.nobody_absent"))
    return PlayersDropped(absent)


def _waiting(tournament: Tournament, ids: Sequence[str]) -> list[events.SignedUp]:
    waiting = tournament.day.waiting
    if answered := next((id for id in ids if id not in waiting), None):
        raise WrongStage(Phrase("signup.not_waiting", id=answered))
    return [waiting[id].request for id in dict.fromkeys(ids)]
