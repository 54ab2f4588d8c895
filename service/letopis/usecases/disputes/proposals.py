"""Players putting their own record right: trying remedies, proposing them, and answering a proposal."""

from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict, replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Text, Value
from letopis.record import proposals
from letopis.record.amendments import Amendment, amend
from letopis.record.bodies import CorrectionProposed
from letopis.record.disputes import OutOfOrder
from letopis.record.entries import Seq, Stamp
from letopis.record.history import History
from letopis.record.play import Written
from letopis.record.remedies import Part, Remedies
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute
from letopis.usecases.disputes.claims import require_speaker
from letopis.usecases.disputes.verdicts import RemedyPreview, remedy_preview, write_remedies
from letopis.usecases.disputes.views import EntryResult, ErasableText, entry_result
from letopis.usecases.errors import Conflict, LimitReached
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import ReadOnlyGame, Revisions, history_of, read_game, texts_of, write_on_history
from letopis.usecases.games.play import ENTRY_LIMIT
from letopis.usecases.games.views import GameView, game_view
from letopis.usecases.service import Service


class ActionPlace(Value, frozen=True):
    """An action, as a remedy names it."""

    seq: Seq
    part: Part = 0


class DraftProposal(Value, frozen=True, kw_only=True):
    """Remedies for a seat to try."""

    seat: Id
    remedies: Remedies = ()
    """`void`, `replace`, `insert` and `rewind`, with the seats' own actions. They apply in this order."""
    before: ActionPlace | None = None
    """The action before which to show the game. By default, the first in conflict."""


class NewProposal(Value, frozen=True, kw_only=True):
    """A seat's remedies, and the reason for them."""

    seat: Id
    reason: Text
    """Why, in the player's words."""
    remedies: Remedies
    """`void`, `replace`, `insert` and `rewind`, with the seats' own actions. They apply in this order."""


class ProposalAnswer(Value, frozen=True):
    """A seat's answer to a proposal."""

    seat: Id
    granted: bool = True
    """False turns the proposal down or, from the seat that made it, withdraws it."""


class ProposalPreview(RemedyPreview, frozen=True):
    """What a seat's remedies would make of a game."""

    game: GameView | None
    """The game as they leave it just `before` an action. If a prompt is pending there, `insert` its answer."""


class ProposalView(Struct, frozen=True):
    """An open proposal, and what it would do."""

    id: int
    """The `seq` of the entry that made it."""
    seat: str
    awaiting: tuple[str, ...]
    """The seats that have yet to agree."""
    reason: ErasableText
    remedies: Remedies
    """What the seat proposes."""
    preview: RemedyPreview


class ProposalResult(EntryResult, frozen=True, kw_only=True):
    """A proposal or an answer to it, and how the game stands after that entry."""

    id: int
    """The proposal's id."""
    awaiting: tuple[str, ...]
    """The seats that have yet to agree. Empty once it is applied or turned down."""


async def preview(service: Service, caller: Caller, game_id: UUID, draft: DraftProposal) -> ProposalPreview:
    loaded = await read_game(service, caller, game_id)
    require_speaker(caller, loaded, draft.seat)
    if loaded.imported:
        raise ReadOnlyGame(Phrase("game.imported"))
    history, stamp = await history_of(service, loaded), service.stamp(caller)

    def work() -> tuple[Amendment, LoadedGame | None]:
        amended = proposals.preview(history, draft.seat, draft.remedies, stamp, service.derive)
        conflict = next((each.place for each in amended.conflicts), None)
        place = (draft.before.seq, draft.before.part) if draft.before else conflict
        return amended, place and replace(loaded, game=replace(loaded.game, state=amended.state_before(history, place)))

    try:
        amended, then = await compute(work)
    except OutOfOrder as error:
        raise Conflict(error.args[0]) from None
    shown = await remedy_preview(service, caller, loaded, amended)
    return ProposalPreview(**asdict(shown), game=await game_view(service, caller, then) if then else None)


async def propose(
    service: Service, caller: Caller, game_id: UUID, new: NewProposal, revisions: Revisions = None
) -> ProposalResult:
    def decide(loaded: LoadedGame, history: History, stamp: Stamp) -> Written[CorrectionProposed]:
        require_speaker(caller, loaded, new.seat, revisions)
        # A correction holds every later action again, so each of those counts towards the limit.
        if loaded.game.seq + len(loaded.game.corrections) * len(history.moves()) >= ENTRY_LIMIT:
            raise LimitReached(Phrase("game.too_long", limit=ENTRY_LIMIT))
        return proposals.propose(history, new.seat, new.reason, new.remedies, stamp, service.derive)

    committed = await write_remedies(service, caller, game_id, decide)
    result = entry_result(committed)
    return ProposalResult(**asdict(result), id=result.seq, awaiting=committed.body.awaiting)


async def read(service: Service, caller: Caller, game_id: UUID, proposal_id: int) -> ProposalView:
    loaded = await read_game(service, caller, game_id)
    if (proposal := loaded.game.proposal) is None or proposal.id != proposal_id:
        raise Conflict(Phrase("proposal.not_open", id=proposal_id))
    history = await history_of(service, loaded)
    asked = proposals.open_proposal(history, proposal_id)
    shown = await remedy_preview(service, caller, loaded, await compute(amend, history, asked.remedies))
    reason = (await texts_of(service, [game_id], [asked.reason])).get(asked.reason)
    return ProposalView(proposal.id, proposal.seat, proposal.awaiting, reason, asked.remedies, shown)


async def answer(
    service: Service, caller: Caller, game_id: UUID, proposal_id: int, new: ProposalAnswer, revisions: Revisions = None
) -> ProposalResult:
    def decide(loaded: LoadedGame, history: History, stamp: Stamp) -> Written[proposals.Answer]:
        require_speaker(caller, loaded, new.seat, revisions)
        return proposals.answer(history, proposal_id, new.seat, new.granted, stamp, service.derive)

    committed = await write_on_history(service, caller, game_id, decide)
    left = committed.loaded.game.proposal
    return ProposalResult(**asdict(entry_result(committed)), id=proposal_id, awaiting=left.awaiting if left else ())
