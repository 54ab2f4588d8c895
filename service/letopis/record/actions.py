"""The actions that concern the record rather than the table: taking play back, and confirming the result."""

from typing import TYPE_CHECKING, ClassVar

from letopis.engine.actions import Action, Authority
from letopis.missions.catalogue import AnyAction
from letopis.record.entries import Seq


class Undo(Action, frozen=True, tag="undo"):
    """Take back the seat's last action, or everything after entry `to`.

    The other seats must `consent` if that takes back a roll, an action of theirs, or an ending that the scorekeeper
    entered. Undone entries stay in the log.
    """

    to: Seq | None = None


class Consent(Action, frozen=True, tag="consent"):
    """Agree to the undo that another seat asked for or, with `granted` false, turn it down.

    With `to`, it agrees only to going back to that entry, so a request that has changed meanwhile gets nothing.
    """

    granted: bool = True
    """False turns the undo down."""
    to: Seq | None = None


class GrantUndo(Action, frozen=True, tag="grant_undo"):
    """A judge takes play back for the seat, with nobody's consent: as the seat asked, or else as `undo` would."""

    authority: ClassVar[Authority] = "judge"

    to: Seq | None = None


class WithdrawSlip(Action, frozen=True, tag="withdraw_slip"):
    """Take back the slips that were entered last, and leave the game as it stood before them."""

    authority: ClassVar[Authority] = "judge"
    impersonal: ClassVar[bool] = True


class Confirm(Action, frozen=True, tag="confirm"):
    """Agree with the result. The game is `confirmed` once every seat still in it has, and no dispute is open."""


RECORD_ACTIONS = (Undo, Consent, GrantUndo, WithdrawSlip, Confirm)

if TYPE_CHECKING:
    GameAction = Action
else:
    GameAction = AnyAction | Undo | Consent | GrantUndo | WithdrawSlip | Confirm
