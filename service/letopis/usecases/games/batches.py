"""Posting several actions in order. Each is an entry of its own, and they commit together."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import Annotated, Generic, TypeVar
from uuid import UUID

from msgspec import Meta, Struct
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.record.actions import GameAction
from letopis.record.bodies import ActionTaken
from letopis.record.play import Storable
from letopis.record.signatures import Receipt
from letopis.store.background import giving_way
from letopis.store.database import DatabaseAway
from letopis.store.log import IdempotencyRecord, Repeated
from letopis.usecases.access import Caller, KeyedRequest
from letopis.usecases.errors import Failure, Forbidden, NotFound, Stale, Unavailable
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import (
    Committed,
    ReadOnlyGame,
    Revisions,
    append_of,
    change_game,
    next_entry,
    read_game,
    recall_entry,
    receipt_of,
)
from letopis.usecases.games.play import authorise, decide_action
from letopis.usecases.games.results import ActionResult, BriefResult, brief_result, full_result
from letopis.usecases.idempotency import KEY_PATTERN, entry_named, record_of, reserve, seqs_in
from letopis.usecases.service import Service
from letopis.usecases.streams import Decided

R = TypeVar("R", ActionResult, BriefResult)
Tell = Callable[[Service, Caller, Committed[ActionTaken]], Awaitable[R]]
"""Makes an entry's result: `in_full`, each with its receipt, or `in_brief`."""


class ActionBatch(Value, frozen=True):
    """Actions to post in order, such as a queue that was written offline."""

    actions: Annotated[tuple[GameAction, ...], Meta(max_length=1000)]
    """The actions, oldest first."""
    keys: Annotated[tuple[Annotated[str, Meta(pattern=KEY_PATTERN)], ...], Meta(max_length=1000)] | None = None
    """For each action, the `Idempotency-Key` that it has, or would have, when posted alone."""


class _Step(Struct):
    action: GameAction
    keyed: KeyedRequest | None
    revisions: Revisions


class _Run(Committed[ActionTaken], Generic[R], frozen=True):
    """The last of some entries that follow one another, with the results of them all."""

    results: list[R]


async def post_batch(
    service: Service,
    caller: Caller,
    game_id: UUID,
    batch: ActionBatch,
    as_if_alone: Callable[[str, GameAction], KeyedRequest],
    revisions: Revisions,
    tell: Tell[R],
) -> tuple[list[R], Exception | None, Receipt | None]:
    """Gives the actions' results, of which only the last may be a refusal, and what else stopped the next action.

    The receipt is for the latest entry, and through the chain vouches for the rest. `revisions` guard the first action.
    """
    if not batch.actions:
        await read_game(service, caller, game_id)
    if batch.keys is not None and not len(batch.actions) == len(batch.keys) == len(set(batch.keys)):
        raise Invalid("keys", Phrase("game.batch_keys"))

    def steps_under(keys: Sequence[str] | None) -> list[_Step]:
        return [
            _Step(action, as_if_alone(keys[index], action) if keys else None, None if index else revisions)
            for index, action in enumerate(batch.actions)
        ]

    def is_over() -> bool:
        return len(results) == len(batch.actions) or any(last.refused for last in results[-1:])

    def take(more: Sequence[_Run[R]]) -> None:
        runs.extend(more)
        results.extend(result for run in more for result in run.results)

    steps, whole = steps_under(batch.keys), caller.keyed
    runs: list[_Run[R]] = []
    results: list[R] = []
    if whole:
        take(await _bind(service, caller, whole, game_id, steps, tell))
    if whole and not batch.keys and not is_over():
        # The batch's key vouches only for what committed with it, so each of the rest gets a key that is made from it.
        steps = steps_under([f"{whole.key.hex()}/{index}" for index in range(len(steps))])
    poster, stop = replace(caller, keyed=None), None
    taken: dict[bytes, IdempotencyRecord] = {}
    while not (stop or is_over()):
        try:
            take(await _post_some(service, poster, game_id, steps[len(results) :], tell, taken))
        except (Failure, Invalid, DatabaseAway) as error:
            # A write that met an outage may yet have committed, so it is no stop. Under keys all can be sent again.
            if isinstance(error, Unavailable | DatabaseAway) and (steps[0].keyed or not results):
                raise
            # While nothing has been written, these too are faults of the request as a whole.
            if isinstance(error, NotFound | Forbidden | Stale) and not results:
                raise
            stop = error
    return results, stop, _receipt(service, max(runs, key=lambda run: run.loaded.game.seq)) if runs else None


async def preview_batch(service: Service, caller: Caller, game_id: UUID, batch: ActionBatch) -> list[ActionResult]:
    """What the actions would answer, as far as a refusal. Nothing is written, and the service rolls no dice."""
    loaded, results = await read_game(service, caller, game_id), []
    if loaded.imported:
        raise ReadOnlyGame(Phrase("game.imported"))
    async for action in giving_way(batch.actions):
        authorise(caller, loaded, action)
        decide = partial(decide_action, service, action, None, dry_run=True)
        written = await next_entry(decide, loaded, service.stamp(caller))
        loaded = replace(loaded, game=written.game)
        results.append(await full_result(service, Committed(loaded, written.body, None), caller.language))
        if written.body.refused:
            break
    return results


async def in_full(service: Service, caller: Caller, entry: Committed[ActionTaken]) -> ActionResult:
    return await full_result(service, replace(entry, receipt=_receipt(service, entry)), caller.language)


async def in_brief(service: Service, caller: Caller, entry: Committed[ActionTaken]) -> BriefResult:
    return await brief_result(service, replace(entry, receipt=None) if entry.receipt else entry, caller.language)


def _receipt(service: Service, entry: Committed[ActionTaken]) -> Receipt:
    return entry.receipt or receipt_of(service, entry.loaded)


async def _bind(
    service: Service, caller: Caller, whole: KeyedRequest, game_id: UUID, steps: Sequence[_Step], tell: Tell[R]
) -> list[_Run[R]]:
    """Binds the batch's own key to its first entries if they go through at once, and else to none. Gives those."""
    try:
        if steps:
            return [await change_game(service, caller, game_id, partial(_decide, service, caller, steps, tell))]
    except (Repeated, Failure, Invalid) as error:
        if isinstance(error, Unavailable):
            raise
    # A game that is out of reach leaves the key free.
    await read_game(service, caller, game_id)
    return [await _recall(service, caller, game_id, seq, tell) for seq in seqs_in(await reserve(service, whole))]


async def _post_some(
    service: Service,
    caller: Caller,
    game_id: UUID,
    steps: Sequence[_Step],
    tell: Tell[R],
    taken: dict[bytes, IdempotencyRecord],
) -> list[_Run[R]]:
    """The first step's entry if its key is `taken`, or else new entries as far as the next key that is.

    As in `once`, keys are looked up only when a write does not go through. They join `taken`, and nothing is given.
    """
    keyed = steps[0].keyed
    if keyed and keyed.key in taken:
        _, seq = entry_named(keyed, taken[keyed.key])
        return [await _recall(service, replace(caller, keyed=keyed), game_id, seq, tell)]
    new = list(takewhile(lambda step: not (step.keyed and step.keyed.key in taken), steps))
    try:
        return [await change_game(service, caller, game_id, partial(_decide, service, caller, new, tell))]
    except (Repeated, Failure, Invalid) as error:
        taken |= await service.store.log.recall_all([step.keyed.key for step in steps if step.keyed])
        if isinstance(error, Repeated) or (keyed and keyed.key in taken):
            return []
        raise


async def _recall(service: Service, caller: Caller, game_id: UUID, seq: int, tell: Tell[R]) -> _Run[R]:
    entry = await recall_entry(service, caller, game_id, seq)
    return _Run(entry.loaded, entry.body, entry.receipt, [await tell(service, caller, entry)])


async def _decide(
    service: Service, caller: Caller, steps: Sequence[_Step], tell: Tell[R], before: LoadedGame
) -> Decided[_Run[R]]:
    """Decides the steps as far as a refusal. One that fails is left for the next write, which it will be first in."""
    loaded, stamp = before, service.stamp(caller)
    entries: list[Storable] = []
    results: list[R] = []
    rights: set[tuple[str, str]] = set()
    async for step in giving_way(steps):
        try:
            if (right := (step.action.seat, step.action.authority)) not in rights:
                authorise(caller, loaded, step.action)
                rights.add(right)
            written = await next_entry(partial(decide_action, service, step.action, step.revisions), loaded, stamp)
        except Exception:
            if not entries:
                raise
            break
        loaded = replace(loaded, game=written.game)
        # Keeping every entry's state and rulings until the commit would make deciding a tenth slower.
        entries.append(Storable(written.line, written.texts))
        results.append(await tell(service, caller, Committed(loaded, written.body, None)))
        if written.body.refused:
            break
    places = zip(steps, range(before.game.seq + 1, loaded.game.seq + 1), strict=False)
    records = [record_of(service, step.keyed, before.id, seq) for step, seq in places if step.keyed]
    return Decided(_Run(loaded, written.body, None, results), [append_of(before, entries)], records=records)
