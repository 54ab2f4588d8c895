"""Posting several actions in order. Each is an entry of its own, under an idempotency key of its own."""

from collections.abc import Callable, Sequence
from typing import Annotated
from uuid import UUID

from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.record.actions import GameAction
from letopis.store.database import DatabaseAway
from letopis.usecases.access import Caller, KeyedRequest
from letopis.usecases.errors import Failure, Forbidden, Stale, Unavailable
from letopis.usecases.games.log import Revisions, read_game
from letopis.usecases.games.play import ActionRefusal, ActionResult, post_action
from letopis.usecases.idempotency import KEY_PATTERN, reserve
from letopis.usecases.service import Service


class ActionBatch(Value, frozen=True):
    """Actions to post in order, such as a queue that was written offline."""

    actions: Annotated[tuple[GameAction, ...], Meta(max_length=1000)]
    """The actions, oldest first."""
    keys: Annotated[tuple[Annotated[str, Meta(pattern=KEY_PATTERN)], ...], Meta(max_length=1000)] | None = None
    """For each action, the `Idempotency-Key` that it has, or would have, when posted alone."""


async def post_batch(
    service: Service,
    caller: Caller,
    game_id: UUID,
    batch: ActionBatch,
    as_if_alone: Callable[[str, GameAction], KeyedRequest],
    revisions: Revisions,
) -> tuple[list[ActionResult], Exception | None]:
    """Gives the results of the actions that stand, and what stopped the next one. `revisions` guard the first."""
    await read_game(service, caller, game_id)
    keys = await _keys(service, caller, batch)
    results: list[ActionResult] = []
    for index, action in enumerate(batch.actions):
        poster = replace(caller, keyed=as_if_alone(keys[index], action) if keys else None)
        try:
            result = await post_action(service, poster, game_id, action, revisions=None if index else revisions)
        except (Failure, Invalid, DatabaseAway) as error:
            # While nothing has been written, these are faults of the request as a whole.
            if not results and isinstance(error, Forbidden | Stale | Unavailable | DatabaseAway):
                raise
            return results, error
        if result.refused:
            return results, ActionRefusal(result)
        results.append(result)
    return results, None


async def _keys(service: Service, caller: Caller, batch: ActionBatch) -> Sequence[str] | None:
    """Each action's idempotency key: its own, or else one made from the batch's."""
    whole, keys = caller.keyed, batch.keys
    if keys is not None and not len(batch.actions) == len(keys) == len(set(keys)):
        raise Invalid("keys", Phrase("game.batch_keys"))
    if whole is None:
        return keys
    await reserve(service, whole)
    return keys or [f"{whole.key.hex()}/{index}" for index in range(len(batch.actions))]
