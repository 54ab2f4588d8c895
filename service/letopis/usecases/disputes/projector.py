"""Keeps the judges' queue up with the log."""

from collections.abc import Sequence
from typing import get_args
from uuid import UUID

import msgspec

from letopis.engine.values import Language
from letopis.missions.catalogue import playable_of
from letopis.store.database import Connection
from letopis.store.disputes import add_dispute, disputes, update_dispute
from letopis.store.feed import Recorded
from letopis.store.projections import Projector
from letopis.store.runs import read_lines
from letopis.usecases.games.cache import replayed


class _Topic(msgspec.Struct):
    type: str
    dispute: int | None = None


class _Envelope(msgspec.Struct):
    stream: UUID
    body: _Topic


_ENVELOPE = msgspec.json.Decoder(_Envelope)


async def _apply(connection: Connection, entries: Sequence[Recorded]) -> None:
    by_game: dict[UUID, dict[int, Recorded]] = {}
    last: dict[UUID, int] = {}
    for recorded in entries:
        if b"dispute" not in recorded.line:
            continue
        entry = _ENVELOPE.decode(recorded.line)
        dispute = recorded.seq if entry.body.type == "dispute_opened" else entry.body.dispute
        # An imported game keeps its first id in its entries. No judge here can decide its disputes.
        if dispute is not None and entry.stream == recorded.stream:
            by_game.setdefault(recorded.stream, {}).setdefault(dispute, recorded)
            last[recorded.stream] = recorded.seq
    for id, touched in by_game.items():
        await _project(connection, id, last[id], touched)


async def _project(connection: Connection, id: UUID, until: int, touched: dict[int, Recorded]) -> None:
    game = await replayed(await read_lines(connection, id, until=until))
    played = playable_of(game.opening.setup)
    for number, first in touched.items():
        dispute = game.disputes[number]
        claim, verdict = dispute.statements[0], dispute.verdicts[-1] if dispute.verdicts else None
        standing = {
            "status": dispute.status,
            "finding": verdict and verdict.finding,
            "reason": verdict and verdict.reason,
        }
        if first.seq != number:
            await update_dispute(connection, id, number, **standing)
            continue
        await add_dispute(
            connection,
            game=id,
            id=number,
            position=first.position,
            opened_at=claim.time,
            mission=played.id,
            source=played.stream,
            titles={each: game.words(each).title(dispute.clause) for each in get_args(Language)}
            if played.file
            else None,
            seat=dispute.seat,
            ruling=dispute.ruling,
            clause=dispute.clause,
            claim=claim.text,
            **standing,
        )


DISPUTES = Projector("disputes", {"game"}, (disputes,), _apply)
