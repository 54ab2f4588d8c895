"""What posting an action answers: in full, or in brief for a client that asks for no more."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import UNSET, Struct, UnsetType

from letopis.engine.state import Outcome
from letopis.engine.values import Language
from letopis.missions.catalogue import AnyEvent
from letopis.record.bodies import ActionTaken
from letopis.record.game import GameStatus
from letopis.record.signatures import Receipt
from letopis.usecases.errors import AgainstRules
from letopis.usecases.games.log import Committed, words_of
from letopis.usecases.service import Service
from letopis.usecases.wording import WordedPending, WordedRuling, worded_pending, worded_rulings


class ActionResult(Struct, frozen=True):
    """The entry that an action became, and how the game stands after it."""

    seq: int
    revision: int
    """The `seq` of the last entry that changed play."""
    refused: bool
    """Whether the rules refused the action."""
    events: tuple[AnyEvent, ...]
    """What changed in the game, in order."""
    rulings: list[WordedRuling]
    """What the referee decided, in order."""
    game_status: GameStatus
    """The game's status after this entry."""
    provisional: bool
    """Whether a dispute is open."""
    score: dict[str, int]
    """Points by seat."""
    outcome: Outcome | None
    """Null until the game has ended."""
    pending: WordedPending
    receipt: Receipt | None
    """Null in a dry run."""


class BriefResult(Struct, frozen=True):
    """The answer to an action under `Prefer: return=minimal`. It has no rulings, events or `pending`."""

    seq: int
    revision: int
    """The `seq` of the last entry that changed play."""
    refused: bool
    """Whether the rules refused the action."""
    game_status: GameStatus
    """The game's status after this entry."""
    provisional: bool
    """Whether a dispute is open."""
    score: dict[str, int]
    """Points by seat."""
    outcome: Outcome | None
    """Null until the game has ended."""
    receipt: Receipt | UnsetType = UNSET
    """Left out of a dry run, and inside a batch, which has one for all its entries."""


class BriefRefusedResult(BriefResult, frozen=True, kw_only=True):
    """A refusal under `Prefer: return=minimal`. It keeps its rulings."""

    rulings: list[WordedRuling]
    """Every clause that the action broke."""


class ActionRefusal(AgainstRules):
    """The rules refuse this action."""

    carries: ClassVar[type[Struct]] = ActionResult

    def __init__(self, result: ActionResult | BriefRefusedResult) -> None:
        super().__init__(summary_of(result.rulings), result, code="game.refused")


class BriefActionRefusal(ActionRefusal):
    """The same type of problem, as it comes under `Prefer: return=minimal`."""

    carries = BriefRefusedResult

    @classmethod
    def _slug(cls) -> str:
        return ActionRefusal._slug()


async def full_result(service: Service, posted: Committed[ActionTaken], language: Language) -> ActionResult:
    game, body, words = posted.loaded.game, posted.body, await words_of(service, posted.loaded, language)
    return ActionResult(
        seq=game.seq,
        revision=game.revision,
        refused=body.refused,
        events=body.events,
        rulings=worded_rulings(words, body.rulings),
        game_status=game.status,
        provisional=game.provisional,
        score=game.state.score,
        outcome=game.state.outcome,
        pending=worded_pending(words, game),
        receipt=posted.receipt,
    )


async def brief_result(service: Service, posted: Committed[ActionTaken], language: Language) -> BriefResult:
    game, body = posted.loaded.game, posted.body
    standing = game.seq, game.revision, body.refused, game.status, game.provisional, game.state.score
    if not body.refused:
        return BriefResult(*standing, game.state.outcome, posted.receipt or UNSET)
    rulings = worded_rulings(await words_of(service, posted.loaded, language), body.rulings)
    return BriefRefusedResult(*standing, game.state.outcome, posted.receipt or UNSET, rulings=rulings)


def refusal_in(result: ActionResult | BriefResult) -> ActionRefusal | None:
    """The problem that an action is answered with, if the rules refused it."""
    if isinstance(result, BriefRefusedResult):
        return BriefActionRefusal(result)
    return ActionRefusal(result) if isinstance(result, ActionResult) and result.refused else None


def summary_of(rulings: Sequence[WordedRuling]) -> str:
    return " ".join(f"{ruling.clause}: {ruling.text}" for ruling in rulings)
