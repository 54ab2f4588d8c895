"""Following play as it happens. Streams, the feed and webhooks carry the same messages, one for each entry."""

from uuid import UUID

from letopis.api.http.operation import Call, Download, operation
from letopis.usecases.live import feed, streams
from letopis.usecases.live.feed import CursorLost, FeedFilter, FeedPage
from letopis.usecases.live.streams import Kind, StreamStart, StreamTicket

EVENT_STREAM = "text/event-stream"
RESUMPTION = {"Last-Event-ID": "The `id` of the last event that was received."}


@operation("GET", "/v1/games/{game_id}/stream", anonymous=True, produces=[EVENT_STREAM], headers=RESUMPTION)
async def stream_game(call: Call, game_id: UUID, query: StreamStart) -> Download:
    """Follow a game as server-sent events.

    Each entry is one unnamed event, whose `id` is its `seq` and whose `data` is a `GameMessage`. The stream begins
    with the first entry unless told otherwise, and stays open after the game ends, since a verdict may follow.
    A comment comes every ten seconds.
    """
    return await _stream(call, "game", game_id, query)


@operation("POST", "/v1/games/{game_id}/stream/tickets", status=201)
async def create_game_ticket(call: Call, game_id: UUID) -> StreamTicket:
    """Get a ticket to a game's stream.

    A browser's `EventSource` can send no header, and a token does not belong in a URL.
    """
    return await streams.issue_ticket(call.service, call.caller, "game", game_id)


@operation("GET", "/v1/tournaments/{tournament_id}/stream", anonymous=True, produces=[EVENT_STREAM], headers=RESUMPTION)
async def stream_tournament(call: Call, tournament_id: UUID, query: StreamStart) -> Download:
    """Follow a tournament as server-sent events.

    As for a game, but `data` is a `TournamentMessage`. For every move at every table, read the feed.
    """
    return await _stream(call, "tournament", tournament_id, query)


@operation("POST", "/v1/tournaments/{tournament_id}/stream/tickets", status=201)
async def create_tournament_ticket(call: Call, tournament_id: UUID) -> StreamTicket:
    """Get a ticket to a tournament's stream."""
    return await streams.issue_ticket(call.service, call.caller, "tournament", tournament_id)


@operation("GET", "/v1/feed", anonymous=True, problems=[CursorLost])
async def get_feed(call: Call, query: FeedFilter) -> FeedPage:
    """Read the messages of everything that the token may see, in the order of commits.

    Nothing is missed or repeated from one page to the next. A cursor survives a restart and a restore.
    """
    return await feed.read_page(call.service, call.caller, query)


async def _stream(call: Call, kind: Kind, stream: UUID, start: StreamStart) -> Download:
    events = await streams.open_stream(call.service, call.caller, kind, stream, start, call.header("last-event-id"))
    call.headers |= {"cache-control": "no-store, no-transform", "x-accel-buffering": "no"}
    return Download(events, EVENT_STREAM)
