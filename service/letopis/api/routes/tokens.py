"""Who may do what. No list shows a token's secret."""

from uuid import UUID

from letopis.api.http.operation import Call, creation, operation
from letopis.usecases.access import Token
from letopis.usecases.credentials import tokens
from letopis.usecases.credentials.tokens import IssuedToken, NewToken, TokenFilter
from letopis.usecases.games.links import GameTokens, tokens_of_table
from letopis.usecases.paging import Page


@creation("/v1/tokens", example={"role": "app", "name": "Club scoreboard"})
async def create_token(call: Call, body: NewToken) -> IssuedToken:
    """Issue a token.

    The admin issues any token. An organiser issues judges, apps, seats, scorekeepers and players for their own games
    and tournaments.
    """
    return await tokens.issue(call.service, call.caller, body)


@operation("GET", "/v1/tokens")
async def list_tokens(call: Call, query: TokenFilter) -> Page[Token]:
    """List the tokens of an organiser, or all of them for the admin."""
    return await tokens.find(call.service, call.caller, query)


@operation("GET", "/v1/tokens/self")
async def get_own_token(call: Call) -> Token:
    """Read the role and scope of the token that asks."""
    return call.caller.signed_in


@operation("GET", "/v1/games/{game_id}/tokens")
async def get_game_tokens(call: Call, game_id: UUID) -> GameTokens:
    """Read again the tokens that a game was opened with. Only its organiser and the admin may."""
    call.headers["cache-control"] = "no-store"
    return await tokens_of_table(call.service, call.caller, game_id)


@operation("DELETE", "/v1/tokens/{token_id}", status=204)
async def revoke_token(call: Call, token_id: UUID) -> None:
    """Revoke a token.

    Its organiser, the admin and the token itself may do so. The answer takes a second, after which no process of the
    service accepts the token.
    """
    await tokens.revoke(call.service, call.caller, token_id)
