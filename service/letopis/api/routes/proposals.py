"""Corrections by consent: the seats mend their own record with a judge's remedies, and keep the later play."""

from uuid import UUID

from letopis.api.http.operation import Call, operation
from letopis.api.routes.disputes import OUT_OF_ORDER, game_write
from letopis.api.routes.games import revisions_of
from letopis.record.entries import Seq
from letopis.usecases.disputes import proposals
from letopis.usecases.disputes.proposals import (
    DraftProposal,
    NewProposal,
    ProposalAnswer,
    ProposalPreview,
    ProposalResult,
    ProposalView,
)
from letopis.usecases.disputes.verdicts import RemediesInConflict
from letopis.usecases.errors import Conflict, LimitReached
from letopis.usecases.games.log import ReadOnlyGame

ALL = "/v1/games/{game_id}/proposals"
ONE = ALL + "/{proposal_id}"
A_ROLL = {
    "seat": "red",
    "remedies": [{"type": "insert", "after": 1, "action": {"type": "roll", "seat": "red", "faces": [8]}}],
}


@operation("POST", f"{ALL}/preview", heavy="brief", problems=[Conflict, ReadOnlyGame], example=A_ROLL)
async def preview_proposal(call: Call, game_id: UUID, body: DraftProposal) -> ProposalPreview:
    """Try a seat's remedies, and write nothing."""
    return await proposals.preview(call.service, call.caller, game_id, body)


@game_write(
    ALL,
    problems=[*OUT_OF_ORDER, RemediesInConflict, LimitReached],
    example=A_ROLL | {"reason": "We rolled, and did not enter it."},
)
async def propose_correction(call: Call, game_id: UUID, body: NewProposal) -> ProposalResult:
    """Ask the other seats to agree to a correction.

    It takes the place of any proposal that is open, and lapses if play goes on. It cannot reach back past what an
    official did, nor change a confirmed result.
    """
    result = await proposals.propose(call.service, call.caller, game_id, body, revisions_of(call))
    call.headers["location"] = ONE.format(game_id=game_id, proposal_id=result.id)
    return result


@operation("GET", ONE, anonymous=True, heavy="brief", problems=[Conflict])
async def get_proposal(call: Call, game_id: UUID, proposal_id: Seq) -> ProposalView:
    """Read the open proposal, with what it would do."""
    return await proposals.read(call.service, call.caller, game_id, proposal_id)


@game_write(f"{ONE}/answers", example={"seat": "red", "granted": False})
async def answer_proposal(call: Call, game_id: UUID, proposal_id: Seq, body: ProposalAnswer) -> ProposalResult:
    """Agree to a proposal, turn it down or withdraw it. The last agreement applies it."""
    return await proposals.answer(call.service, call.caller, game_id, proposal_id, body, revisions_of(call))
