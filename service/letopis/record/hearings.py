"""Writing the entries of a dispute, and a judge's corrections. Each raises `OutOfOrder` or `Invalid`."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from letopis.engine.actions import Action
from letopis.engine.phrases import Phrase
from letopis.engine.state import AnyState
from letopis.engine.values import Invalid
from letopis.record.amendments import Amendment, Change, amend
from letopis.record.bodies import (
    DisputeOpened,
    DisputeWithdrawn,
    GameCorrected,
    PhotoAdded,
    PhotoErased,
    StatementMade,
    TextsErased,
    VerdictAppealed,
    VerdictGiven,
)
from letopis.record.disputes import Finding, OutOfOrder
from letopis.record.entries import Stamp
from letopis.record.game import Game
from letopis.record.history import History
from letopis.record.photos import text_of
from letopis.record.play import Written, fit_to_log, with_seed_turned, write
from letopis.record.remedies import Insert, Remedy, Replace
from letopis.record.seeds import Derive
from letopis.record.texts import Redactor

C = TypeVar("C", bound=VerdictGiven | GameCorrected)


class InConflict(Exception):
    """Remedies that leave actions in conflict. The judge must say what becomes of each."""

    def __init__(self, conflicts: list[Change]) -> None:
        super().__init__("The remedies leave actions in conflict.")
        self.conflicts = conflicts


def open_dispute(history: History, seat: str, ruling: str, claim: str, stamp: Stamp) -> Written[DisputeOpened]:
    game, disputed = history.game, history.ruling(ruling)
    if disputed is None:
        raise Invalid("ruling", Phrase("dispute.no_ruling", ruling=ruling))
    for earlier in game.disputes.values():
        if (earlier.seat, earlier.ruling) == (seat, ruling) and earlier.status != "withdrawn":
            advice = Phrase("dispute.instead.waiting" if earlier.waiting else f"dispute.instead.{earlier.status}")
            raise OutOfOrder(Phrase("dispute.repeated", seat=seat, id=earlier.id, advice=advice))
    redactor = _redactor(game, stamp)
    body = DisputeOpened(ruling=ruling, clause=disputed.clause, claim=redactor.redact(claim, seat))
    return write(game, stamp, seat, body, game.state, redactor.texts)


def make_statement(game: Game, dispute: int, seat: str | None, text: str, stamp: Stamp) -> Written[StatementMade]:
    redactor = _redactor(game, stamp)
    body = StatementMade(dispute=dispute, text=redactor.redact(text, seat or stamp.submitter.id))
    return write(game, stamp, seat, body, game.state, redactor.texts)


def appeal(game: Game, dispute: int, seat: str, claim: str, stamp: Stamp) -> Written[VerdictAppealed]:
    redactor = _redactor(game, stamp)
    body = VerdictAppealed(dispute=dispute, claim=redactor.redact(claim, seat))
    return write(game, stamp, seat, body, game.state, redactor.texts)


def withdraw(game: Game, dispute: int, seat: str, stamp: Stamp) -> Written[DisputeWithdrawn]:
    return write(game, stamp, seat, DisputeWithdrawn(dispute=dispute), game.state)


def add_photo(
    game: Game,
    seat: str | None,
    jpeg: bytes,
    size: tuple[int, int],
    turn: int | None,
    dispute: int | None,
    stamp: Stamp,
) -> Written[PhotoAdded]:
    now, redactor = game.state.turn, _redactor(game, stamp)
    if turn is not None and turn > now:
        raise Invalid("turn", Phrase("photo.future_turn", turn=now))
    digest = redactor.redact(text_of(jpeg), seat or stamp.submitter.id)
    body = PhotoAdded(photo=digest, width=size[0], height=size[1], turn=now if turn is None else turn, dispute=dispute)
    return write(game, stamp, seat, body, game.state, redactor.texts)


def erase_photo(game: Game, photo: int, stamp: Stamp) -> Written[PhotoErased]:
    return write(game, stamp, None, PhotoErased(photo=photo), game.state)


def note_erasure(game: Game, person: str, stamp: Stamp) -> Written[TextsErased]:
    return write(game, stamp, None, TextsErased(person=person), game.state)


def preview(
    history: History, remedies: Sequence[Remedy], lifted: int | None, stamp: Stamp, derive: Derive
) -> Amendment:
    """What remedies would do, conflicts included."""
    game = history.game
    return amend(history, remedies_to_log(game, remedies, stamp.submitter.id, _redactor(game, stamp), derive), lifted)


def give_verdict(
    history: History,
    dispute: int,
    finding: Finding,
    reason: str,
    remedies: Sequence[Remedy],
    stamp: Stamp,
    derive: Derive,
) -> Written[VerdictGiven]:
    """Raises `InConflict` rather than skip an action."""
    history.game.disputes[dispute].require_open_to(stamp.submitter.id)
    body = VerdictGiven(dispute=dispute, finding=finding, reason=reason, remedies=tuple(remedies))
    return _ordered(history, body, stamp, derive)


def correct(
    history: History, reason: str, remedies: Sequence[Remedy], stamp: Stamp, derive: Derive
) -> Written[GameCorrected]:
    """Remedies with no dispute. Raises `InConflict` rather than skip an action."""
    return _ordered(history, GameCorrected(reason=reason, remedies=tuple(remedies)), stamp, derive)


def remedied(history: History, body: C) -> tuple[C, AnyState]:
    """The game's next entry with what its remedies do, and the state after it. An audit comes this way too."""
    amended = amend(history, body.remedies, history.game.lifted_by(body))
    if amended.conflicts:
        raise InConflict(amended.conflicts)
    return replace(body, base=amended.base, actions=amended.actions), amended.state


def _ordered(history: History, said: C, stamp: Stamp, derive: Derive) -> Written[C]:
    """The entry for what a judge has `said`, whose words and secrets are yet to be left out of the chain."""
    game, judge, redactor = history.game, stamp.submitter.id, _redactor(history.game, stamp)
    logged = remedies_to_log(game, said.remedies, judge, redactor, derive)
    body, state = remedied(history, replace(said, reason=redactor.redact(said.reason, judge), remedies=logged))
    return write(game, stamp, None, with_seed_turned(game, body, state, derive), state, redactor.texts)


def remedies_to_log(
    game: Game, remedies: Sequence[Remedy], author: str, redactor: Redactor, derive: Derive
) -> tuple[Remedy, ...]:
    """With their actions' secrets and notes left out of the chain."""

    def fit(remedy: Remedy) -> Remedy:
        if isinstance(remedy, Replace | Insert):
            state = game.state_as_ruled(remedy.after if isinstance(remedy, Insert) else remedy.seq - 1)
            return replace(remedy, action=fit_to_log(game, state, remedy.action, author, redactor, derive))
        return fit_to_log(game, game.state, remedy, author, redactor, derive) if isinstance(remedy, Action) else remedy

    return tuple(map(fit, remedies))


def _redactor(game: Game, stamp: Stamp) -> Redactor:
    return Redactor(stamp.entropy, game.seq + 1)
