"""The read-only link to a private game. It is an app's token for that game, which its organiser can see again."""

import asyncio
from uuid import UUID

from msgspec import Struct

from letopis.store.tokens import revocation
from letopis.usecases.access import Caller, require_owner
from letopis.usecases.credentials.tokens import LEASE, SPECTATORS, IssuedToken, NewToken, is_live, issue, tokens_of
from letopis.usecases.service import Service


class GameLink(Struct, frozen=True):
    """The link with which anyone may read one game, and change nothing."""

    link: str | None
    """The path of the game's replay, with the token. Null if there is none."""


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
