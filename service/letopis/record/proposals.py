"""Corrections by consent. A seat proposes remedies, and the last seat to agree writes the entry that a judge would.

They reach as far back as an undo does, and no further. Each function raises `OutOfOrder`, `Invalid` or `InConflict`.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.state import AnyState
from letopis.engine.values import Invalid
from letopis.record.agreements import is_an_officials
from letopis.record.amendments import Amendment, amend
from letopis.record.bodies import CorrectionAnswered, CorrectionProposed, GameCorrected
from letopis.record.disputes import OutOfOrder
from letopis.record.entries import Stamp
from letopis.record.game import Game
from letopis.record.hearings import InConflict, remedies_to_log
from letopis.record.history import History, Place
from letopis.record.play import Written, with_seed_turned, write
from letopis.record.remedies import Insert, Remedy, Replace, Rewind, Void
from letopis.record.seeds import Derive
from letopis.record.texts import Redactor

Answer = CorrectionAnswered | GameCorrected


def preview(history: History, seat: str, remedies: Sequence[Remedy], stamp: Stamp, derive: Derive) -> Amendment:
    """What a seat's remedies would do, conflicts included."""
    redactor = Redactor(stamp.entropy, history.game.seq + 1)
    return _amended(history, _to_log(history.game, seat, remedies, redactor, derive))


def propose(
    history: History, seat: str, reason: str, remedies: Sequence[Remedy], stamp: Stamp, derive: Derive
) -> Written[CorrectionProposed]:
    game, redactor = history.game, Redactor(stamp.entropy, history.game.seq + 1)
    body = proposed(history, seat, redactor.redact(reason, seat), _to_log(game, seat, remedies, redactor, derive))
    return write(game, stamp, seat, body, game.state, redactor.texts)


def answer(history: History, proposal: int, seat: str, granted: bool, stamp: Stamp, derive: Derive) -> Written[Answer]:
    body, state = answered(history, proposal, seat, granted)
    if isinstance(body, GameCorrected):
        body = with_seed_turned(history.game, body, state, derive)
    return write(history.game, stamp, seat, body, state)


def proposed(history: History, seat: str, reason: str, remedies: tuple[Remedy, ...]) -> CorrectionProposed:
    """Every other seat that was in the game at the first action touched must agree. An audit comes this way too."""
    if seat not in history.game.state.score:
        raise Invalid("seat", Phrase("remedy.no_seat", seat=seat))
    amended = _settled(history, remedies)
    others = tuple(other for other in amended.state_before(history, _reach(amended)).seats if other != seat)
    return CorrectionProposed(reason=reason, remedies=remedies, awaiting=others or (seat,))


def answered(history: History, proposal: int, seat: str, granted: bool) -> tuple[Answer, AnyState]:
    """The entry that a seat's answer makes, and the state after it. An audit comes this way too."""
    game, asked = history.game, open_proposal(history, proposal)
    assert game.proposal is not None
    awaiting = game.proposal.awaiting
    if seat not in awaiting and (granted or seat != game.proposal.seat):
        raise OutOfOrder(Phrase("proposal.unasked"))
    if not granted or len(awaiting) > 1:
        return CorrectionAnswered(proposal=proposal, granted=granted), game.state
    amended = _settled(history, asked.remedies)
    body = GameCorrected(reason=asked.reason, remedies=asked.remedies, proposal=proposal)
    return replace(body, base=amended.base, actions=amended.actions), amended.state


def open_proposal(history: History, proposal: int) -> CorrectionProposed:
    if history.game.proposal is None or history.game.proposal.id != proposal:
        raise OutOfOrder(Phrase("proposal.not_open", id=proposal))
    body = history.entry(proposal).body
    assert isinstance(body, CorrectionProposed)
    return body


def _to_log(
    game: Game, seat: str, remedies: Sequence[Remedy], redactor: Redactor, derive: Derive
) -> tuple[Remedy, ...]:
    """With another seat's salts, a preview would tell which guess at its secret is right."""

    def own_secrets(purpose: str, *parts: str) -> bytes:
        if parts[1] != seat:
            raise Invalid("remedies", Phrase("proposal.secret"))
        return derive(purpose, *parts)

    return remedies_to_log(game, remedies, seat, redactor, own_secrets)


def _amended(history: History, remedies: Sequence[Remedy]) -> Amendment:
    game = history.game
    if game.status == "confirmed":
        raise OutOfOrder(Phrase("proposal.confirmed"))
    for index, remedy in enumerate(remedies):
        is_play = isinstance(remedy, Replace | Insert) and remedy.action.authority == "seat"
        if not (is_play or isinstance(remedy, Void | Rewind)):
            raise Invalid(f"remedies[{index}]", Phrase("proposal.judges_only"))
    amended = amend(history, remedies)
    if amended.base is not None and _last_official(history) >= _reach(amended):
        raise OutOfOrder(Phrase("proposal.official"))
    return amended


def _settled(history: History, remedies: Sequence[Remedy]) -> Amendment:
    amended = _amended(history, remedies)
    if amended.base is None:
        raise Invalid("remedies", Phrase("proposal.no_change"))
    if amended.conflicts:
        raise InConflict(amended.conflicts)
    return amended


def _reach(amended: Amendment) -> Place:
    """The first action that is touched."""
    return min(change.place for change in amended.changes if change.effect != "unchanged")


def _last_official(history: History) -> Place:
    """Where an official last had a hand in play."""
    bodies = {seq: history.entry(seq).body for seq in history.game.corrections}
    agreed = {seq for seq, body in bodies.items() if isinstance(body, GameCorrected) and body.proposal}
    actions = ((move.seq, move.part) for move in history.moves() if is_an_officials(move))
    return max([(0, 0), *((seq, 0) for seq in bodies.keys() - agreed), *actions])
