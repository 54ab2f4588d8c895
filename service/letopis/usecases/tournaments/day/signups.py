"""Signing up with no token, and the officials' side of it: admitting, declining and checking in."""

import hmac
import secrets
from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.record.texts import Redactor
from letopis.tournament.day import signups
from letopis.tournament.day.signups import CheckIn, NewSignUp, SignUpChoice, SignUpCode
from letopis.tournament.day.state import EventDetails, SignUp, SignUpStatus
from letopis.tournament.events import TournamentEvent
from letopis.tournament.state import Tournament
from letopis.usecases.access import ADMIN, Caller, may_read, require_judge, require_owner, require_reader
from letopis.usecases.credentials.tokens import grant
from letopis.usecases.errors import Forbidden
from letopis.usecases.paging import Page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.day.withholding import withheld_texts
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import change, glance, load, problems
from letopis.usecases.tournaments.people import enter_by
from letopis.usecases.tournaments.views import EnteredPlayer, Secret, TournamentPlayer, show_player


class InvitationQuery(Value, frozen=True):
    """What a sign-up link brings."""

    code: SignUpCode | None = None


class Invitation(Struct, frozen=True):
    """What somebody who might sign up is told of an event."""

    name: str
    """The tournament's name."""
    details: EventDetails
    open: bool
    """Whether it takes sign-ups."""


class SignUpLink(Struct, frozen=True):
    """Where players sign up."""

    link: str
    """The path of the page, with its code."""


class SignUpAnswer(Struct, frozen=True):
    """What has become of a sign-up."""

    id: str
    """The sign-up's id."""
    key: str
    """Send the request again with this `key` to learn the organiser's answer. Keep it secret: it fetches the token."""
    status: SignUpStatus
    """Whether the organiser has answered, and how."""
    player: str | None
    """The player's id, once admitted."""
    token: Secret | None


class WaitingSignUp(Struct, frozen=True):
    """Somebody who waits to be admitted. In an imported tournament their words are null."""

    id: str
    """The sign-up's id."""
    time: datetime
    """When they signed up."""
    name: str | None
    """The person's name."""
    club: str | None
    """The player's club."""
    army: str | None
    """A label for the player's army."""


async def open_sign_up(service: Service, caller: Caller, id: UUID) -> SignUpLink:
    link = sign_up_link(service, await change(service, caller, id, lambda state, _: signups.open_sign_up(state)))
    assert link is not None
    return SignUpLink(link)


async def close_sign_up(service: Service, caller: Caller, id: UUID) -> None:
    await change(service, caller, id, lambda state, _: signups.close_sign_up(state))


def sign_up_link(service: Service, loaded: LoadedTournament) -> str | None:
    is_open = signups.takes_sign_ups(loaded.state)
    return f"/tournaments/{loaded.id}/sign-up?code={_code(service, loaded)}" if is_open else None


async def get_invitation(service: Service, caller: Caller, id: UUID, code: str | None) -> Invitation:
    loaded = await (glance(service, caller, id) if code is None else load(service, id))
    _require_invited(service, caller, loaded, code)
    state = loaded.state
    return Invitation(state.name, state.day.details, signups.takes_sign_ups(state) and not loaded.imported)


async def sign_up(service: Service, caller: Caller, id: UUID, new: NewSignUp) -> SignUpAnswer:
    key = new.key or secrets.token_urlsafe(24)
    logged = service.derive("sign-up key", id, key).hex()
    # Only the tournament itself can tell whether a code or a key is good.
    loaded = await (load(service, id) if new.code or new.key else glance(service, caller, id))
    if signups.signed_up_with(loaded.state, logged) is None:
        _require_invited(service, caller, loaded, new.code)
        with problems():
            signups.require_room(loaded.state)
        # A crowd queues here, so that the desk never has more than one sign-up ahead of it.
        async with service.allowance.place(caller.token, "registration"), service.lock("sign-ups"):
            loaded = await _signed_up(service, caller, await load(service, id), new, logged)
    found = signups.signed_up_with(loaded.state, logged)
    assert found is not None
    issued = found.player and grant(service, "player", loaded.audience.owner, tournament=id, player=found.player)
    return SignUpAnswer(found.request.sign_up, key, found.status, found.player, issued.token if issued else None)


async def _signed_up(
    service: Service, caller: Caller, loaded: LoadedTournament, new: NewSignUp, key: str
) -> LoadedTournament:
    if signups.signed_up_with(loaded.state, key):
        return loaded
    names = await withheld_texts(service, loaded.id, [each.request.name for each in loaded.state.day.waiting.values()])

    def decide(state: Tournament, redactor: Redactor) -> TournamentEvent:
        _require_invited(service, caller, LoadedTournament(state, loaded.audience), new.code)
        return signups.sign_up(state, new, key, names, redactor)

    # The entry's submitter is a would-be player, who has no token yet and goes by an id that opens nothing.
    applicant = Caller(replace(ADMIN, role="player", id=UUID(key[:32]), tournament=loaded.id), caller.language)
    return await change(service, applicant, loaded.id, decide, authority=require_reader)


async def list_waiting(service: Service, caller: Caller, id: UUID) -> Page[WaitingSignUp]:
    waiting = (await glance(service, caller, id, require_judge)).state.day.waiting
    texts = await withheld_texts(service, id, _digests(waiting.values()))

    def shown(id: str, each: SignUp) -> WaitingSignUp:
        words = (texts.get(digest or "") for digest in (each.request.name, each.request.club, each.request.army))
        return WaitingSignUp(id, each.time, *words)

    return Page([shown(id, each) for id, each in waiting.items()], None)


async def admit(service: Service, caller: Caller, id: UUID, choice: SignUpChoice) -> list[EnteredPlayer]:
    waiting = (await glance(service, caller, id, require_owner)).state.day.waiting
    ids = [*dict.fromkeys(choice.sign_ups)]
    texts = await withheld_texts(service, id, _digests(waiting[each] for each in ids if each in waiting))
    return await enter_by(
        service, caller, id, len(ids), lambda state, redactor: signups.admit(state, ids, texts, redactor)
    )


async def decline(service: Service, caller: Caller, id: UUID, choice: SignUpChoice) -> None:
    await change(service, caller, id, lambda state, _: signups.decline(state, choice.sign_ups))


async def check_in(service: Service, caller: Caller, id: UUID, new: CheckIn) -> Page[TournamentPlayer]:
    loaded = await change(service, caller, id, lambda state, _: signups.check_in(state, new), authority=require_judge)
    return Page([show_player(loaded.state.player(player)) for player in dict.fromkeys(new.players)], None)


async def drop_absent(service: Service, caller: Caller, id: UUID) -> Page[TournamentPlayer]:
    loaded = await change(service, caller, id, lambda state, _: signups.drop_absent(state))
    return Page([show_player(player) for player in loaded.state.players.values() if not player.checked_in], None)


def _digests(sign_ups: Iterable[SignUp]) -> list[str]:
    return [digest for each in sign_ups for digest in each.digests]


def _code(service: Service, loaded: LoadedTournament) -> str:
    return service.derive("sign-up code", loaded.id, loaded.state.day.sign_up_link)[:10].hex()


def _require_invited(service: Service, caller: Caller, loaded: LoadedTournament, code: str | None) -> None:
    if code is None or may_read(caller.token, loaded.audience):
        require_reader(caller, loaded.audience)
    elif not (loaded.state.day.sign_up_link and hmac.compare_digest(code.encode(), _code(service, loaded).encode())):
        raise Forbidden(Phrase("signup.link_lapsed"))
