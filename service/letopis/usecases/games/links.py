"""The ways into a game, which its organiser can see again: the tokens that it was opened with, and a read-only link.

The link to a private game is an app's token for that game.
"""

import asyncio
from uuid import UUID

from msgspec import Struct

from letopis.store.tokens import revocation
from letopis.usecases.access import Caller, require_owner
from letopis.usecases.credentials.tokens import LEASE, SPECTATORS, IssuedToken, NewToken, is_live, issue, tokens_of
from letopis.usecases.games.log import read_game
from letopis.usecases.games.play import table_tokens
from letopis.usecases.service import Service


class GameTokens(Struct, frozen=True):
    """The tokens that came with a game, except any that has been revoked."""

    tokens: dict[str, str]
    """By seat, the token that acts for it."""
    scorekeeper_token: str | None
    """One token that records for every seat."""


class GameLink(Struct, frozen=True):
    """The link with which anyone may read one game, and change nothing."""

    link: str | None
    """The path of the game's replay, with the token. Null if there is none."""


async def tokens_of_table(service: Service, caller: Caller, game_id: UUID) -> GameTokens:
    loaded = await read_game(service, caller, game_id)
    require_owner(caller, loaded.audience)
    unrevoked = {each.id for each in await tokens_of(service, loaded.audience, "game") if each.revoked_at is None}
    live = {each.seat: each.token for each in table_tokens(service, loaded) if each.id in unrevoked}
    return GameTokens({seat: token for seat, token in live.items() if seat}, live.get(None))


async def get_link(service: Service, caller: Caller, game_id: UUID) -> GameLink:
    live = await _live_tokens(service, caller, game_id)
    return _link(live[0]) if live else GameLink(None)


async def make_link(service: Service, caller: Caller, game_id: UUID) -> GameLink:
    live = await _live_tokens(service, caller, game_id)
    return _link(live[0] if live else await issue(service, caller, NewToken("app", SPECTATORS, game_id)))


async def revoke_link(service: Service, caller: Caller, game_id: UUID) -> None:
    """Two requests at once may each have made a token."""
    if live := await _live_tokens(service, caller, game_id):
        await service.store.log.append(also=[revocation(token.id, service.now()) for token in live])
        await asyncio.sleep(LEASE)


async def _live_tokens(service: Service, caller: Caller, game_id: UUID) -> list[IssuedToken]:
    audience = await service.audience(game_id, "game")
    require_owner(caller, audience)
    tokens = await tokens_of(service, audience, "game")
    return [each for each in tokens if (each.role, each.name) == ("app", SPECTATORS) and is_live(each, service.now())]


def _link(token: IssuedToken) -> GameLink:
    return GameLink(f"/games/{token.game}#token={token.token}")
