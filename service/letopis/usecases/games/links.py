"""Showing again the tokens that a game was opened with."""

from uuid import UUID

from msgspec import Struct

from letopis.store.tokens import find_tokens
from letopis.usecases.access import Caller, require_owner
from letopis.usecases.games.log import read_game
from letopis.usecases.games.play import table_tokens
from letopis.usecases.service import Service


class GameTokens(Struct, frozen=True):
    """The tokens that came with a game, except any that has been revoked."""

    tokens: dict[str, str]
    """By seat, the token that acts for it."""
    scorekeeper_token: str | None
    """One token that records for every seat."""


async def tokens_of_table(service: Service, caller: Caller, game_id: UUID) -> GameTokens:
    loaded = await read_game(service, caller, game_id)
    require_owner(caller, loaded.audience)
    live = {}
    for each in table_tokens(service, loaded):
        if any(row.revoked_at is None for row in await service.store.run(find_tokens, id=each.id)):
            live[each.seat] = each.token
    return GameTokens({seat: token for seat, token in live.items() if seat}, live.get(None))
