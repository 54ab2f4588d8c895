"""Issuing, checking and revoking tokens.

A secret is derived from the token's id and the server's secret, so that a retry can show it again though only its hash
is stored.
"""

import asyncio
import hmac
import time
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from typing import Annotated, Any
from uuid import UUID

import msgspec
from msgspec import Meta

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Invalid, Name, Value
from letopis.record.seeds import Derive
from letopis.store.database import Sql
from letopis.store.tokens import add_tokens, find_tokens, revoke_token, stream_tokens, token_row
from letopis.usecases.access import (
    ADMIN,
    ADMIN_ID,
    Audience,
    Caller,
    Token,
    TokenRole,
    require_organiser,
    require_owner,
)
from letopis.usecases.errors import Forbidden, NotFound, Unauthorized
from letopis.usecases.games.log import read_game
from letopis.usecases.idempotency import commit, new_id, once
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service

LEASE = 1.0
"""Seconds for which a process trusts a token that it has looked up. A revocation waits that long before it answers."""

# For each role, the fields of a new token that it must have, and those that it may have.
SCOPES: dict[TokenRole, tuple[set[str], set[str]]] = {
    "admin": (set(), set()),
    "organiser": (set(), {"organiser"}),
    "judge": (set(), {"game", "tournament", "player"}),
    "app": (set(), {"game", "tournament"}),
    "scorekeeper": ({"game"}, set()),
    "seat": ({"game", "seat"}, set()),
    "player": ({"tournament", "player"}, set()),
}
SPECTATORS = "Spectators' link"
"""The name of the token that the spectators of a tournament or a game share."""
LAST_EXPIRY = datetime(9000, 1, 1, tzinfo=UTC)


class NewToken(Value, frozen=True):
    """A token to issue. A judge or an app with no game or tournament reaches all of its issuer's."""

    role: TokenRole
    name: Name | None = None
    """Whom or what it is for."""
    game: UUID | None = None
    """Needed for a seat and a scorekeeper."""
    tournament: UUID | None = None
    """Needed for a player."""
    seat: Id | None = None
    player: Id | None = None
    """The holder's player id in the tournament; also for a judge."""
    organiser: UUID | None = None
    """Gives an organiser another token to the same events."""
    expires_at: Annotated[datetime, Meta(tz=True)] | None = None
    """When it stops working. Null for never."""


class IssuedToken(Token, frozen=True, kw_only=True):
    """A token with its secret, which no list shows."""

    token: str
    """Send it as `Authorization: Bearer TOKEN`."""


class TokenFilter(Paging, frozen=True):
    """Which tokens to list."""

    role: TokenRole | None = None
    """Only tokens of this role."""
    game: UUID | None = None
    """Only tokens of this game."""
    tournament: UUID | None = None
    """Only tokens of this tournament."""


async def authenticate(service: Service, secret: bytes) -> Token:
    """The live token that has this secret."""
    if secret and hmac.compare_digest(secret, service.settings.admin_token.encode()):
        return ADMIN
    digest, now = sha256(secret).digest(), time.monotonic()
    token, trusted_until = service.tokens.get(digest) or (None, now)
    if token is None or trusted_until <= now:
        token = await _look_up(service, digest)
        service.tokens[digest] = (token, now + LEASE)
    if token.revoked_at:
        raise Unauthorized(Phrase("token.revoked"))
    if token.expires_at and token.expires_at <= service.now():
        raise Unauthorized(Phrase("token.expired"))
    return token


async def live_token(service: Service, token_id: UUID) -> Token:
    """The token that has this id, unless it has lapsed since it was shown."""
    return ADMIN if token_id == ADMIN_ID else await authenticate(service, secret_of(service.derive, token_id).encode())


def grant(
    service: Service,
    role: TokenRole,
    organiser: UUID,
    *,
    game: UUID | None = None,
    tournament: UUID | None = None,
    seat: str | None = None,
    player: str | None = None,
    judge: str | None = None,
    name: str | None = None,
) -> IssuedToken:
    """The token that comes with a seat, a table or a player: the same at every call. It works once `keep` stores it."""
    token_id = UUID(bytes=service.derive("token id", role, game, tournament, seat, judge or player)[:16], version=4)
    new = NewToken(role, name, game=game, tournament=tournament, seat=seat, player=player)
    return _issued(service, token_id, organiser, new)


def keep(issued: Iterable[IssuedToken]) -> Sql:
    """The statement that stores one or more tokens. One that is stored already stays as it is, revoked or not."""
    return add_tokens(token_rows(issued))


def token_rows(issued: Iterable[IssuedToken]) -> list[dict[str, object]]:
    """What is stored of tokens: all but their secrets."""
    return [token_row(sha256(row.pop("token").encode()).digest(), **row) for row in map(msgspec.structs.asdict, issued)]


@contextmanager
def trusting(service: Service, new: Iterable[IssuedToken]) -> Iterator[None]:
    """Spares new tokens their first look-up if the block, which stores them, succeeds."""
    trusted_until = time.monotonic() + LEASE
    yield
    for issued in new:
        token = _token(getattr(issued, name) for name in Token.__struct_fields__)
        service.tokens[sha256(issued.token.encode()).digest()] = (token, trusted_until)


async def issue(service: Service, caller: Caller, new: NewToken) -> IssuedToken:
    issuer = require_organiser(caller)
    token_id = new_id(service, caller)

    async def write() -> IssuedToken:
        _check(new, service.now())
        issued = _issued(service, token_id, await _organiser(service, caller, new, token_id), new)
        await commit(service, caller, also=[keep([issued])])
        return issued

    async def again(*_: object) -> IssuedToken:
        [first] = await service.store.run(find_tokens, id=token_id)
        return msgspec.structs.replace(_issued(service, token_id, first.organiser, new), created_at=first.created_at)

    if new.role in ("admin", "organiser") and issuer.role != "admin":
        raise Forbidden(Phrase("token.admin_issues", role=new.role))
    return await once(service, caller, write, again)


async def find(service: Service, caller: Caller, wanted: TokenFilter) -> Page[Token]:
    asker = require_organiser(caller)
    given = {"role": wanted.role, "game": wanted.game, "tournament": wanted.tournament}
    whose = None if asker.role == "admin" else asker.organiser
    rows = await service.store.run(find_tokens, wanted.uuid(), wanted.limit + 1, organiser=whose, **given)
    return page([_token(row) for row in rows], wanted, lambda token: token.id)


async def tokens_of(service: Service, audience: Audience, kind: str = "tournament") -> list[IssuedToken]:
    """A tournament's or a game's tokens with their secrets, oldest first. The caller has checked who asks."""
    found = map(_token, await service.store.run(stream_tokens, audience.owner, kind, audience.stream))
    return [IssuedToken(**msgspec.structs.asdict(each), token=secret_of(service.derive, each.id)) for each in found]


def is_live(token: Token, now: datetime) -> bool:
    return token.revoked_at is None and (token.expires_at is None or now < token.expires_at)


async def revoke(service: Service, caller: Caller, token_id: UUID) -> None:
    asker = caller.signed_in
    if token_id == ADMIN_ID and asker.role == "admin":
        raise Forbidden(Phrase("token.is_setting"))
    if (asker.role, asker.name) == ("app", SPECTATORS):
        raise Forbidden(Phrase("day.shared_link"))
    whose = None if token_id == asker.id or require_organiser(caller).role == "admin" else asker.organiser
    if not await service.store.run(revoke_token, token_id, service.now(), whose):
        raise NotFound(Phrase("token.unknown"))
    await asyncio.sleep(LEASE)


def _check(new: NewToken, now: datetime) -> None:
    needed, optional = SCOPES[new.role]
    for name in ("game", "tournament", "seat", "player", "organiser"):
        if getattr(new, name) is None and name in needed:
            raise Invalid(name, Phrase("token.role_needs", role=new.role))
        if getattr(new, name) is not None and name not in needed | optional:
            raise Invalid(name, Phrase("token.role_excludes", role=new.role))
    if new.game and new.tournament:
        raise Invalid("tournament", Phrase("token.game_and_tournament"))
    if new.player and not new.tournament:
        raise Invalid("tournament", Phrase("token.player_needs"))
    if new.expires_at and not now < new.expires_at < LAST_EXPIRY:
        raise Invalid("expires_at", Phrase("token.bad_expiry", year=LAST_EXPIRY.year))


async def _organiser(service: Service, caller: Caller, new: NewToken, token_id: UUID) -> UUID:
    """On whose behalf the new token will act."""
    if scope := new.game or new.tournament:
        audience = await service.audience(scope, "game" if new.game else "tournament")
        require_owner(caller, audience)
        if new.seat:
            (await read_game(service, caller, scope)).check_seat(new.seat)
        return audience.owner
    if new.role != "organiser":
        return caller.signed_in.organiser
    if new.organiser and not await service.store.run(find_tokens, id=new.organiser, organiser=new.organiser):
        raise Invalid("organiser", Phrase("token.unknown_organiser"))
    return new.organiser or token_id


def _issued(service: Service, token_id: UUID, organiser: UUID, new: NewToken) -> IssuedToken:
    secret = secret_of(service.derive, token_id)
    fields = msgspec.structs.asdict(msgspec.structs.replace(new, organiser=organiser))
    return IssuedToken(id=token_id, token=secret, created_at=service.now(), revoked_at=None, **fields)


def secret_of(derive: Derive, token_id: UUID) -> str:
    return "lt_" + urlsafe_b64encode(derive("token", str(token_id))[:24]).decode()


async def _look_up(service: Service, digest: bytes) -> Token:
    row = await service.store.tokens.row(digest)
    if row is None:
        raise Unauthorized(Phrase("token.not_issued"))
    return _token(row)


def _token(row: Iterable[Any]) -> Token:
    """The fields of `Token` stand in the order of its table's columns."""
    values: Iterable[Any] = (value.astimezone(UTC) if isinstance(value, datetime) else value for value in row)
    return Token(**dict(zip(Token.__struct_fields__, values, strict=True)))
