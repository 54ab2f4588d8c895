"""A dispute: a claim against a ruling, the statements, a verdict, and at most one appeal.

Every text here is a digest; see `letopis.record.texts`.
"""

from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.record.entries import Role
from letopis.record.remedies import Remedy

Finding = Literal["upheld", "overturned"]
"""What a judge says of the disputed ruling."""

StatementKind = Literal["claim", "statement", "appeal"]

DisputeStatus = Literal["open", "decided", "appealed", "closed", "withdrawn"]
"""`open` and `appealed` wait for a judge. `decided` may still be appealed, and `closed` may not."""


class OutOfOrder(Exception):
    """A request that the record, as it stands, does not allow: a second appeal, a verdict on a withdrawn dispute."""


class Statement(Value, frozen=True):
    """What somebody said in a dispute. `seat` is null when an official spoke."""

    seq: int
    time: datetime
    seat: str | None
    kind: StatementKind
    text: str


class Judgment(Value, frozen=True):
    """A verdict. `judge` names the token that gave it."""

    seq: int
    time: datetime
    judge: str
    finding: Finding
    reason: str
    remedies: tuple[Remedy, ...]
    role: Role = "judge"


class Dispute(Value, frozen=True):
    """A dispute as it stands. Its id is the `seq` of the entry that opened it. The last verdict is the one in force."""

    id: int
    seat: str
    ruling: str
    clause: str
    status: DisputeStatus
    statements: tuple[Statement, ...]
    verdicts: tuple[Judgment, ...] = ()

    @property
    def waiting(self) -> bool:
        return self.status in ("open", "appealed")

    @property
    def appellant(self) -> str | None:
        return next((said.seat for said in self.statements if said.kind == "appeal"), None)

    def lifted_by(self, finding: Finding, orders_remedies: bool) -> int | None:
        """The verdict whose remedies a new one lifts. An appeal that finds the same and orders nothing leaves them."""
        if not self.verdicts or (finding == self.verdicts[-1].finding and not orders_remedies):
            return None
        return self.verdicts[-1].seq

    def with_statement(self, said: Statement) -> "Dispute":
        self._require_waiting("statement")
        return replace(self, statements=(*self.statements, said))

    def require_open_to(self, judge: str) -> None:
        self._require_waiting("verdict")
        if any(earlier.judge == judge for earlier in self.verdicts):
            raise OutOfOrder(Phrase("dispute.same_judge"))

    def require_open_to_photos(self) -> None:
        """One that is decided still takes them, for an appeal."""
        if self.status in ("closed", "withdrawn"):
            raise OutOfOrder(Phrase("dispute.takes_no.photo", id=self.id, status=self._status))

    def with_verdict(self, verdict: Judgment) -> "Dispute":
        self.require_open_to(verdict.judge)
        return replace(self, status="closed" if self.verdicts else "decided", verdicts=(*self.verdicts, verdict))

    def with_appeal(self, said: Statement) -> "Dispute":
        if self.appellant is not None:
            raise OutOfOrder(Phrase("dispute.appealed_once", id=self.id))
        if self.status != "decided":
            raise OutOfOrder(Phrase("dispute.no_verdict", id=self.id, status=self._status))
        return replace(self, status="appealed", statements=(*self.statements, said))

    def withdrawn_by(self, seat: str) -> "Dispute":
        """Withdrawing an appeal leaves the first verdict in force."""
        self._require_waiting("withdrawal")
        claimant = self.appellant or self.seat
        if seat != claimant:
            raise OutOfOrder(Phrase("dispute.not_claimant", seat=claimant))
        return replace(self, status="closed" if self.verdicts else "withdrawn")

    @property
    def _status(self) -> Phrase:
        return Phrase(f"dispute.status.{self.status}")

    def _require_waiting(self, what: Literal["statement", "verdict", "withdrawal"]) -> None:
        if not self.waiting:
            raise OutOfOrder(Phrase(f"dispute.takes_no.{what}", id=self.id, status=self._status))
