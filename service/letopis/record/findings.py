"""What an audit finds, before it is put into a language."""

from collections.abc import Sequence
from typing import Literal
from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.record.entries import NO_HASH, Broken
from letopis.record.signatures import PublicKey

MOST_FAULTS = 100
"""How many faults of one kind are listed."""


class Fault(Value, frozen=True):
    """Something wrong with a record, and the entry at which it shows."""

    seq: int | None
    message: Phrase


class Check(Value, frozen=True):
    """One part of an audit. It is `pending` while dice wait for their seed, and `skipped` with nothing to check."""

    result: Literal["passed", "failed", "pending", "skipped"]
    summary: Phrase
    faults: tuple[Fault, ...] = ()


UNCHECKED = Check("skipped", Phrase("audit.unchecked"))


class Audit(Value, frozen=True):
    """What holds of a game's record. `ok` means that no part failed."""

    ok: bool
    stream: UUID
    entries: int
    hash: str
    sealed_by: PublicKey | None
    chain: Check
    receipts: Check
    dice: Check
    rules: Check

    @classmethod
    def unreadable(cls, stream: UUID, broken: Broken) -> "Audit":
        """The audit of a record whose very first line makes no sense."""
        chain = failed([Fault(broken.seq, broken.message)])
        return cls(False, stream, 0, NO_HASH, None, chain, UNCHECKED, UNCHECKED, UNCHECKED)

    @property
    def faults(self) -> tuple[Fault, ...]:
        return (*self.chain.faults, *self.receipts.faults, *self.dice.faults, *self.rules.faults)


def failed(faults: Sequence[Fault]) -> Check:
    return Check("failed", Phrase("audit.faults", count=len(faults)), tuple(faults[:MOST_FAULTS]))
