"""An audit in a reader's language, as the API and `letopis verify` give it."""

from typing import Literal
from uuid import UUID

from letopis.engine.phrases import Language
from letopis.engine.values import Value, published_as
from letopis.record.findings import Audit, Check
from letopis.record.signatures import PublicKey


@published_as("Fault")
class WordedFault(Value, frozen=True):
    """Something wrong with a record, and the entry at which it shows."""

    seq: int | None
    message: str
    """What is wrong."""


@published_as("Check")
class WordedCheck(Value, frozen=True):
    """One part of an audit. It is `pending` while dice wait for their seed, and `skipped` with nothing to check."""

    result: Literal["passed", "failed", "pending", "skipped"]
    """How this part went."""
    summary: str
    """What was checked."""
    faults: tuple[WordedFault, ...] = ()
    """What is wrong."""


class WordedAudit(Value, frozen=True):
    """What holds of a game's record. `ok` means that no part failed."""

    ok: bool
    """Whether no part failed."""
    stream: UUID
    """The id of the game or the tournament."""
    entries: int
    """How many entries the log has."""
    hash: str
    """The hash of the last entry."""
    sealed_by: PublicKey | None
    chain: WordedCheck
    receipts: WordedCheck
    dice: WordedCheck
    rules: WordedCheck


def worded_audit(audit: Audit, language: Language) -> WordedAudit:
    def worded(check: Check) -> WordedCheck:
        faults = tuple(WordedFault(fault.seq, fault.message.worded(language)) for fault in check.faults)
        return WordedCheck(check.result, check.summary.worded(language), faults)

    parts = map(worded, (audit.chain, audit.receipts, audit.dice, audit.rules))
    return WordedAudit(audit.ok, audit.stream, audit.entries, audit.hash, audit.sealed_by, *parts)
