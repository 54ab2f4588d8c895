"""Opening games, posting actions, and reading the record back."""

import re
from typing import Any, TypeVar
from uuid import UUID

from msgspec import Struct

from letopis.api.http import problems
from letopis.api.http.operation import Call, DryRun, Unchecked, creation, operation
from letopis.api.http.preferences import PREFER, answered_briefly, wants_brief
from letopis.missions.catalogue import AnySetup
from letopis.record.actions import GameAction
from letopis.record.bodies import RulingId
from letopis.record.signatures import Receipt
from letopis.usecases.access import KeyedRequest
from letopis.usecases.errors import LimitReached, Stale
from letopis.usecases.games import batches, entries, play, views
from letopis.usecases.games.batches import ActionBatch
from letopis.usecases.games.entries import ExplainedRuling, GameLogEntry, LoggedRuling, RulingFilter
from letopis.usecases.games.log import ReadOnlyGame, read_game
from letopis.usecases.games.play import OpenedGame, UnplayableSetup
from letopis.usecases.games.results import (
    ActionRefusal,
    ActionResult,
    BriefActionRefusal,
    BriefRefusedResult,
    BriefResult,
    refusal_in,
)
from letopis.usecases.games.views import GameFilter, GameSummary, GameView, Moment
from letopis.usecases.idempotency import keyed_request
from letopis.usecases.missions.setups import FileMissionSetup
from letopis.usecases.paging import Page, Paging

R = TypeVar("R", ActionResult, BriefResult)

IF_MATCH = {"If-Match": "The game's ETag. The write is refused if play has moved on; only the revision is compared."}
ROLL = {"type": "request_roll", "seat": "red"}


class BatchStop(Struct, frozen=True):
    """Where and why a batch stopped. No action after this one was tried."""

    index: int
    """The action's place in the batch, from 0."""
    problem: problems.Problem
    """What posting it alone would have answered."""
    refusal: ActionResult | None
    """Its entry, if it was the rules that refused it."""


class BatchResult(Struct, frozen=True):
    """What became of a batch."""

    results: list[ActionResult]
    """One for each action that stands, in order."""
    stopped: BatchStop | None
    """Null if every action stands."""


class BriefBatchStop(Struct, frozen=True):
    """Where and why a batch stopped, under `Prefer: return=minimal`."""

    index: int
    """The action's place in the batch, from 0."""
    problem: problems.Problem
    """What posting it alone would have answered."""
    refusal: BriefRefusedResult | None
    """Its entry, if it was the rules that refused it."""


class BriefBatchResult(Struct, frozen=True):
    """What became of a batch, under `Prefer: return=minimal`."""

    results: list[BriefResult]
    """One for each action that stands, in order."""
    stopped: BriefBatchStop | None
    """Null if every action stands."""
    receipt: Receipt | None
    """For the batch's latest entry, and so for all before it. Null if the batch has none."""


@creation(
    "/v1/games",
    problems=[UnplayableSetup],
    otherwise=FileMissionSetup,
    example={"mission": "football", "seats": [{"seat": "red", "player": "Anna"}, {"seat": "blue", "player": "Boris"}]},
)
async def create_game(call: Call, body: AnySetup | Unchecked) -> OpenedGame:
    """Open a game.

    Everything but `mission` has a default, rosters included. It takes an organiser's token or the admin's.
    """
    game = await play.create_game(call.service, call.caller, body)
    call.headers.update(location=f"/v1/games/{game.id}", etag=_etag(game))
    return game


@operation("GET", "/v1/games", anonymous=True)
async def list_games(call: Call, query: GameFilter) -> Page[GameSummary]:
    """List the games that the token may read, newest first."""
    return await views.list_games(call.service, call.caller, query)


@operation("GET", "/v1/games/{game_id}", anonymous=True)
async def get_game(call: Call, game_id: UUID, query: Moment) -> GameView:
    """Read a game, now or at any entry.

    Its ETag is `"revision.seq"`.
    """
    loaded = await views.game_at(call.service, call.caller, game_id, query)
    view = await views.game_view(call.service, call.caller, loaded)
    # A later correction changes how an earlier moment reads as ruled, so there the tag comes from the content.
    if not (query.history == "ruled" and query.at):
        # The tag is the same in every language and for every token, and a browser would take a 304 for any of them.
        call.headers.update({"etag": _etag(view), "cache-control": "no-store"})
    return view


@creation(
    "/v1/games/{game_id}/actions",
    problems=[ActionRefusal, BriefActionRefusal, LimitReached, ReadOnlyGame, Stale],
    headers=IF_MATCH | PREFER,
    example=ROLL,
)
async def post_action(call: Call, game_id: UUID, body: GameAction, query: DryRun) -> ActionResult | BriefResult:
    """Post an action.

    The game's `pending` lists what each seat may post, with the ids that fit.
    An action that the rules refuse is an entry too: the 422 has its `seq`, its receipt and every broken clause.
    A dry run stops short of the service's dice.
    """
    brief = wants_brief(call)
    result = await play.post_action(
        call.service, call.caller, game_id, body, revisions=revisions_of(call), dry_run=query.dry_run, brief=brief
    )
    if brief:
        answered_briefly(call)
    if not query.dry_run:
        call.headers["etag"] = _etag(result)
    if refusal := refusal_in(result):
        raise refusal
    return result


@operation(
    "POST",
    "/v1/games/{game_id}/actions/batch",
    once=True,
    problems=[Stale],
    headers=IF_MATCH | PREFER,
    example={"actions": [ROLL]},
)
async def post_action_batch(call: Call, game_id: UUID, body: ActionBatch) -> BatchResult | BriefBatchResult:
    """Post several actions in order, as far as the first that does not stand.

    Each is an entry of its own, and they commit together. Look at `stopped`: the status is 200 even if the batch
    stopped short. With `keys`, a queue may be sent again, longer or in part, and each action is still recorded once.
    `If-Match` guards the first.
    """
    service, caller, brief = call.service, call.caller, wants_brief(call)
    path, query = f"/v1/games/{game_id}/actions", DryRun()

    def as_if_alone(key: str, action: GameAction) -> KeyedRequest:
        return keyed_request(caller.signed_in, key, path, action, query)

    posting = service, caller, game_id, body, as_if_alone, revisions_of(call)
    if not brief:
        full, error, _ = await batches.post_batch(*posting, batches.in_full)
        stood, stop = _stopped(call, full, error)
        return BatchResult(stood, stop and BatchStop(*stop))
    results, error, receipt = await batches.post_batch(*posting, batches.in_brief)
    standing, stop = _stopped(call, results, error)
    answered_briefly(call)
    return BriefBatchResult(standing, stop and BriefBatchStop(*stop), receipt)


@operation(
    "POST",
    "/v1/games/{game_id}/actions/batch/preview",
    problems=[LimitReached, ReadOnlyGame],
    example={"actions": [ROLL]},
)
async def preview_action_batch(call: Call, game_id: UUID, body: ActionBatch) -> BatchResult:
    """Try several actions in order, and write nothing.

    It tells whether they would all stand. Like a dry run, it stops short of the service's dice.
    """
    stood, stop = _stopped(call, await batches.preview_batch(call.service, call.caller, game_id, body), None)
    return BatchResult(stood, stop and BatchStop(*stop))


def _stopped(
    call: Call, results: list[R], error: Exception | None
) -> tuple[list[R], tuple[int, problems.Problem, Any] | None]:
    """The results that stand, and the index, the problem and the refused entry of the action that does not."""
    refusal = refusal_in(results[-1]) if results else None
    if (cause := refusal or error) is None:
        return results, None
    stood = results[:-1] if refusal else results
    problem = problems.problem_of(problems.failure_of(cause, call.headers["x-request-id"]), call.caller.language)
    return stood, (len(stood), problem, refusal and refusal.extension)


@operation("POST", "/v1/games/{game_id}/make-public")
async def make_game_public(call: Call, game_id: UUID) -> GameView:
    """Let anyone read a game, for good. Its tournament and the other tables stay as they are."""
    return await views.make_public(call.service, call.caller, game_id)


@operation("GET", "/v1/games/{game_id}/log", anonymous=True)
async def list_game_entries(call: Call, game_id: UUID, query: Paging) -> Page[GameLogEntry]:
    """List a game's entries, oldest first.

    Refused and undone actions are among them. `after` is a `seq`.
    """
    return await entries.list_entries(call.service, call.caller, game_id, query)


@operation("GET", "/v1/games/{game_id}/rulings", anonymous=True)
async def list_rulings(call: Call, game_id: UUID, query: RulingFilter) -> Page[LoggedRuling]:
    """List a game's rulings, oldest first."""
    return await entries.list_rulings(call.service, call.caller, game_id, query)


@operation("GET", "/v1/games/{game_id}/rulings/{ruling_id}", anonymous=True)
async def get_ruling(call: Call, game_id: UUID, ruling_id: RulingId) -> ExplainedRuling:
    """Read a ruling with its causes."""
    loaded = await read_game(call.service, call.caller, game_id)
    return await entries.explain_ruling(call.service, loaded, ruling_id, call.caller.language)


def _etag(game: GameView | ActionResult | BriefResult) -> str:
    return f'"{game.revision}.{game.seq}"'


def revisions_of(call: Call) -> list[int] | None:
    """The revisions that `If-Match` accepts, or None for any."""
    header = call.header("if-match")
    if header is None or header == "*":
        return None
    tags = (re.fullmatch(r'(?:W/)?"?([0-9]{1,10})(?:\.[0-9]+)?"?', tag.strip()) for tag in header.split(","))
    return [int(tag[1]) for tag in tags if tag]
