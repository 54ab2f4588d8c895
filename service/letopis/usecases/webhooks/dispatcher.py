"""The background work of webhooks, which any number of processes share: queueing from the feed, and sending."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from uuid import UUID

import msgspec

from letopis.store import webhooks as queue
from letopis.store.background import PeriodicTask, in_background
from letopis.store.database import AnyRow, DatabaseAway
from letopis.store.scopes import Scope, in_scope
from letopis.store.webhooks import Lane
from letopis.usecases.access import run_by
from letopis.usecases.live.feed import read_range
from letopis.usecases.live.messages import read_messages
from letopis.usecases.service import Service
from letopis.usecases.webhooks.addresses import Guard
from letopis.usecases.webhooks.sender import DeliveryAttempt, Parcel, Sender, cloud_event
from letopis.usecases.webhooks.subscriptions import secrets_of

MOST_FAILURES = 84
"""Failures in a row, which take about three days, after which a webhook is paused."""
_LONGEST_WAIT = 3600
_LONGEST_ASKED = 24 * 3600
_SENDERS_PER_WEBHOOK = 4
_QUEUED_AT_ONCE = 200
_SENT_IN_A_TURN = 50
_ATTEMPTS_KEPT = 10
_LOG_AGE = timedelta(days=30)
_GONE = 410

logger = logging.getLogger(__name__)


def back_off(failures: int, asked: float = 0) -> timedelta:
    """About 1, 2, 4 ... seconds, up to an hour, and no less than the receiver has `asked` for, up to a day."""
    usual = min(2 ** min(failures - 1, 12), _LONGEST_WAIT) * random.uniform(0.9, 1.1)
    return timedelta(seconds=max(usual, min(asked, _LONGEST_ASKED)))


@asynccontextmanager
async def dispatching_webhooks(service: Service) -> AsyncIterator[None]:
    dispatcher = _Dispatcher(service)
    try:
        async with in_background(dispatcher.task.run(), dispatcher.follow_feed()):
            yield
    finally:
        await dispatcher.finish()


class _Dispatcher:
    """With no webhook, all that it does is one small query a second."""

    def __init__(self, service: Service) -> None:
        settings = service.settings
        self.task = PeriodicTask("Webhook delivery", self._dispatch, pause=0.05, interval=1)
        self._service = service
        self._database = service.store.database
        self._sender = Sender(Guard(settings.webhook_networks), settings.webhook_timeout)
        self._lease = timedelta(seconds=settings.webhook_timeout * 1.5)
        self._senders: dict[asyncio.Task[None], UUID] = {}
        # Senders take only a few of the pool's connections, so that a crowd of them cannot keep a write waiting.
        self._turns = asyncio.Semaphore(2)
        self._subscribed = asyncio.Event()
        self._stopping = False
        self._prune_at = 0.0

    async def follow_feed(self) -> None:
        feed, seen = self._service.store.feed, 0
        while await self._subscribed.wait():
            seen = await feed.wait(seen)
            self.task.nudge()

    async def finish(self) -> None:
        """Lets attempts under way be logged. One that takes longer is made again when its lease runs out."""
        self._stopping = True
        if self._senders:
            await asyncio.wait(self._senders, timeout=2)
        await asyncio.gather(*(task for task in list(self._senders) if task.cancel()), return_exceptions=True)

    async def _dispatch(self) -> None:
        async with self._database.connect() as connection:
            active = await queue.active_webhooks(connection)
            if active and time.monotonic() > self._prune_at:
                self._prune_at = time.monotonic() + 3600
                await queue.prune(connection, _LOG_AGE)
        if active:
            self._subscribed.set()
        else:
            self._subscribed.clear()
        for webhook in active:
            if await self._enqueue(webhook) or webhook.due:
                await self._start_senders(webhook.id)

    async def _enqueue(self, webhook: AnyRow) -> bool:
        """Queues the next part of the feed, and says whether it held anything for the webhook."""
        end = self._service.store.feed.position
        if webhook.position >= end:
            return False
        read = await read_range(
            self._service, _scope(webhook), webhook.types, webhook.position, end, _QUEUED_AT_ONCE, webhook.language
        )
        found = [
            {
                "id": position,
                "stream": message.stream,
                "kind": message.kind,
                "seq": message.seq,
                "type": message.type,
            }
            for position, message in read.messages.items()
        ]
        async with self._database.begin() as connection:
            await queue.enqueue(connection, webhook.id, webhook.position, read.reached, found)
        if read.reached < end:
            self.task.nudge()
        return bool(found)

    async def _start_senders(self, webhook: UUID) -> None:
        if free := _SENDERS_PER_WEBHOOK - list(self._senders.values()).count(webhook):
            for lane in await self._service.store.run(queue.claim, webhook, free, self._lease):
                task = asyncio.create_task(self._send(lane))
                self._senders[task] = webhook
                task.add_done_callback(self._senders.pop)

    async def _send(self, first: Lane) -> None:
        """Works through lanes of one webhook until none is due. A lane that it drops comes due with its lease."""
        lanes = [first]
        try:
            while lanes:
                await self._take_turn(lanes[0])
                if self._stopping:
                    return
                async with self._turns, self._database.connect() as connection:
                    lanes = await queue.claim(connection, first.webhook, 1, self._lease)
        except DatabaseAway:
            logger.warning("A delivery was put off: the database is away", extra={"webhook": str(first.webhook)})
        except Exception:
            logger.exception("A delivery was put off", extra={"webhook": str(first.webhook)})

    async def _take_turn(self, lane: Lane) -> None:
        for _ in range(_SENT_IN_A_TURN):
            if self._stopping:
                break
            if not await self._send_next(lane):
                return
        async with self._turns, self._database.connect() as connection:
            await queue.release(connection, lane)

    async def _send_next(self, lane: Lane) -> bool:
        """Tries the lane's first delivery, and says whether the lane is still held."""
        async with self._turns:
            async with self._database.begin() as connection:
                due = await queue.next_in(connection, lane, self._lease)
            if due is None:
                return False
            [message] = await read_messages(self._service, due.stream, due.kind, due.seq - 1, due.seq, due.language)
        parcel = Parcel.of(cloud_event(message), due.url, due.format)
        attempt, asked = await self._sender.send(parcel, secrets_of(self._service, due))
        await self._settle(lane, due, attempt, asked)
        return attempt.error is None

    async def _settle(self, lane: Lane, due: AnyRow, attempt: DeliveryAttempt, asked: float) -> None:
        attempts = [*due.attempts, msgspec.to_builtins(attempt)][-_ATTEMPTS_KEPT:]
        failures = due.failures + 1 if attempt.error else 0
        async with self._turns, self._database.begin() as connection:
            if attempt.status == _GONE or failures >= MOST_FAILURES:
                logger.warning("A webhook was paused. %s", attempt.error, extra={"webhook": str(lane.webhook)})
                await queue.update_webhook(connection, lane.webhook, paused=True)
            await queue.settle(
                connection, lane, due.delivery, attempts, back_off(failures, asked) if failures else None
            )


def _scope(webhook: AnyRow) -> Scope:
    """A game or a tournament was readable when the webhook was made, and who may read a stream never changes."""
    if webhook.game or webhook.tournament:
        return in_scope(webhook.game, webhook.tournament)
    return run_by(webhook.organiser)
