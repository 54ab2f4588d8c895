"""What one seat has asked of the others, while it waits for their consent."""

from msgspec.structs import replace

from letopis.engine.values import Value
from letopis.record.bodies import CorrectionAnswered, CorrectionProposed, GameEntry


class UndoRequest(Value, frozen=True):
    """`seat` asks to go back to entry `to`, and the seats `awaiting` have yet to consent."""

    seat: str
    to: int
    """The `seq` to go back to."""
    awaiting: tuple[str, ...]
    """The seats that have yet to consent."""


class Proposal(Value, frozen=True):
    """`seat` proposes a correction, and the seats `awaiting` have yet to agree."""

    id: int
    """The `seq` of the entry that holds its remedies."""
    seat: str
    awaiting: tuple[str, ...]
    """The seats that have yet to agree."""


def proposal_after(proposal: Proposal | None, entry: GameEntry) -> Proposal | None:
    """The open proposal after an entry that makes or answers one."""
    match entry.body:
        case CorrectionProposed(awaiting=awaiting):
            return Proposal(entry.seq, entry.actor or "", awaiting)
        case CorrectionAnswered(granted=True) if proposal:
            return replace(proposal, awaiting=tuple(seat for seat in proposal.awaiting if seat != entry.actor))
        case _:
            return None
