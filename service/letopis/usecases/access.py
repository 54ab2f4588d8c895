"""Who is asking, and what they may do with a game or a tournament.

A stream belongs to the organiser who made it, and a token to the organiser who issued it. A token reaches the game or
tournament that it names, with that tournament's games; one that names neither reaches all of its organiser's. The
admin counts as an organiser who reaches everything. Within its reach, a token's role says what it may do.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cached_property
from typing import Literal
from uuid import UUID

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Language
from letopis.record.entries import Submitter
from letopis.store.log import Ownership
from letopis.store.scopes import EVERYTHING, PUBLIC, Scope, owned_by, under
from letopis.usecases.errors import Forbidden, NotFound, Unauthorized

TokenRole = Literal["admin", "organiser", "judge", "scorekeeper", "seat", "player", "app"]

ADMIN_ID = UUID(int=0)


class Token(Struct, frozen=True, kw_only=True, dict=True):
    """A token's role and reach, without its secret."""

    id: UUID
    """The token's id, which is no secret."""
    role: TokenRole
    organiser: UUID
    """On whose behalf it acts. All zeros stand for the admin."""
    name: str | None
    """Whom or what it was issued to."""
    game: UUID | None
    """The one game that it reaches."""
    tournament: UUID | None
    """The one tournament that it reaches, with its games."""
    seat: str | None
    player: str | None
    """The id of the tournament's player who holds it."""
    created_at: datetime
    """When it was made."""
    expires_at: datetime | None
    """When it stops working. Null for never."""
    revoked_at: datetime | None
    """Null unless it has been revoked."""

    @cached_property
    def submitter(self) -> Submitter:
        """How entries name it."""
        return Submitter(self.role, str(self.id))


class KeyedRequest(Struct, frozen=True):
    """An idempotency key, digested with its token and route, and a digest of the request that brings it."""

    key: bytes
    request: bytes


class Caller(Struct, frozen=True):
    """Who asks, in which language, and under which idempotency key."""

    token: Token | None
    language: Language = "en"
    keyed: KeyedRequest | None = None

    @property
    def signed_in(self) -> Token:
        if self.token is None:
            raise Unauthorized(Phrase("access.no_token"))
        return self.token


class Audience(Struct, frozen=True):
    """Whose a stream is. `parent` is a game's tournament. All that can change is that it becomes `public`."""

    stream: UUID
    owner: UUID
    public: bool
    parent: UUID | None = None

    @classmethod
    def of(cls, stream: UUID, ownership: Ownership) -> "Audience":
        return cls(stream, ownership.owner or ADMIN_ID, ownership.public, ownership.parent)

    @property
    def ownership(self) -> Ownership:
        return Ownership(self.owner, self.public, self.parent)


ADMIN = Token(
    id=ADMIN_ID,
    role="admin",
    organiser=ADMIN_ID,
    name=None,
    game=None,
    tournament=None,
    seat=None,
    player=None,
    created_at=datetime.fromtimestamp(0, UTC),
    expires_at=None,
    revoked_at=None,
)
"""What the admin token of the settings stands for."""


def is_insider(token: Token | None, audience: Audience) -> bool:
    """Whether the stream is within the token's reach. `within_reach` says the same for a query."""
    if token is None:
        return False
    if scope := token.game or token.tournament:
        return scope in (audience.stream, audience.parent)
    return token.organiser in (ADMIN_ID, audience.owner)


def may_read(token: Token | None, audience: Audience) -> bool:
    return audience.public or is_insider(token, audience)


def visible_to(token: Token | None) -> Scope:
    """The streams that the token may read."""
    return PUBLIC if token is None else PUBLIC | within_reach(token)


def within_reach(token: Token) -> Scope:
    """The streams of which the token is an insider."""
    scope = token.game or token.tournament
    return under(scope) if scope else run_by(token.organiser)


def run_by(organiser: UUID) -> Scope:
    return EVERYTHING if organiser == ADMIN_ID else owned_by(organiser)


def may_own(token: Token | None, audience: Audience) -> bool:
    return token is not None and token.role in ("admin", "organiser") and is_insider(token, audience)


def may_judge(token: Token | None, audience: Audience) -> bool:
    return token is not None and token.role in ("admin", "organiser", "judge") and is_insider(token, audience)


def seats_held(token: Token | None, audience: Audience, players: Mapping[str, str | None]) -> frozenset[str]:
    """The seats that the token may act for. `players` gives each seat's player id in the tournament, if any."""
    if token is None or not is_insider(token, audience):
        return frozenset()
    if token.role in ("admin", "organiser", "scorekeeper"):
        return frozenset(players)
    if token.role == "seat":
        return frozenset(seat for seat in players if seat == token.seat)
    if token.role == "player":
        return frozenset(seat for seat, player in players.items() if player == token.player)
    return frozenset()


def require_reader(caller: Caller, audience: Audience) -> None:
    """A stranger is told what they would be told of a stream that does not exist."""
    if not may_read(caller.token, audience):
        if caller.token is None:
            raise Unauthorized(Phrase("access.private"))
        raise missing(audience.stream)


def require_owner(caller: Caller, audience: Audience) -> None:
    require_reader(caller, audience)
    if not may_own(caller.signed_in, audience):
        raise Forbidden(Phrase("access.owner_only"))


def require_judge(caller: Caller, audience: Audience) -> None:
    require_reader(caller, audience)
    if not may_judge(caller.signed_in, audience):
        raise Forbidden(Phrase("access.officials_only"))


def require_organiser(caller: Caller) -> Token:
    """The caller's token, if it may make games, tournaments and tokens."""
    if caller.signed_in.role not in ("admin", "organiser"):
        raise Forbidden(Phrase("access.organisers_only"))
    return caller.signed_in


def missing(stream: UUID) -> NotFound:
    return NotFound(Phrase("access.nothing_to_see", id=stream))
