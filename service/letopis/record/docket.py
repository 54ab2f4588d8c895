"""A game's disputes, folded from its entries."""

from collections.abc import Mapping
from functools import partial

from letopis.engine.phrases import Phrase
from letopis.record.bodies import (
    DisputeOpened,
    DisputeWithdrawn,
    GameEntry,
    StatementMade,
    VerdictAppealed,
    VerdictGiven,
)
from letopis.record.disputes import Dispute, Judgment, OutOfOrder, Statement

Disputes = Mapping[int, Dispute]


def heard(disputes: Disputes, entry: GameEntry) -> Disputes:
    """The disputes after an entry of any kind. Raises `OutOfOrder`."""
    seq, time, seat, body = entry.seq, entry.time, entry.actor, entry.body
    said = partial(Statement, seq, time, seat)
    match body:
        case DisputeOpened():
            dispute = Dispute(seq, seat or "", body.ruling, body.clause, "open", (said("claim", body.claim),))
        case StatementMade():
            dispute = dispute_among(disputes, body.dispute).with_statement(said("statement", body.text))
        case VerdictAppealed():
            dispute = dispute_among(disputes, body.dispute).with_appeal(said("appeal", body.claim))
        case DisputeWithdrawn():
            dispute = dispute_among(disputes, body.dispute).withdrawn_by(seat or "")
        case VerdictGiven():
            judge = entry.submitter
            verdict = Judgment(seq, time, judge.id, body.finding, body.reason, body.remedies, judge.role)
            dispute = dispute_among(disputes, body.dispute).with_verdict(verdict)
        case _:
            return disputes
    return {**disputes, dispute.id: dispute}


def dispute_among(disputes: Disputes, dispute: int) -> Dispute:
    if dispute not in disputes:
        raise OutOfOrder(Phrase("dispute.not_opened", seq=dispute))
    return disputes[dispute]
