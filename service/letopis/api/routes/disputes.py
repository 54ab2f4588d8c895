"""Disputing a ruling, and a judge's verdicts and corrections. An open dispute keeps a game's result provisional."""

from functools import partial
from uuid import UUID

from letopis.api.http.operation import Call, creation, operation
from letopis.api.routes.games import IF_MATCH, revisions_of
from letopis.record.entries import Seq
from letopis.usecases.disputes import case_file, claims, queue, verdicts, views
from letopis.usecases.disputes.case_file import CaseFile
from letopis.usecases.disputes.claims import NewAppeal, NewDispute, NewStatement, NewWithdrawal
from letopis.usecases.disputes.queue import DisputeFilter, DisputeSummary
from letopis.usecases.disputes.verdicts import (
    DraftCorrection,
    DraftVerdict,
    NewCorrection,
    NewVerdict,
    RemediesInConflict,
    RemedyPreview,
)
from letopis.usecases.disputes.views import DisputeResult, DisputeView, EntryResult
from letopis.usecases.errors import Conflict, Stale
from letopis.usecases.games.log import ReadOnlyGame, read_game
from letopis.usecases.paging import Page, Paging

DISPUTE = "/v1/games/{game_id}/disputes/{dispute_id}"
OUT_OF_ORDER = [Conflict, ReadOnlyGame, Stale]
WARNING = {"reason": "Slow play.", "remedies": [{"type": "warn", "seat": "red"}]}

game_write = partial(creation, problems=OUT_OF_ORDER, headers=IF_MATCH)


@operation("GET", "/v1/disputes", anonymous=True)
async def list_disputes(call: Call, query: DisputeFilter) -> Page[DisputeSummary]:
    """List the disputes of all games that the token may read, oldest first.

    A judge's queue is `?status=open,appealed&mine=true`.
    """
    return await queue.find(call.service, call.caller, query)


@game_write(
    "/v1/games/{game_id}/disputes", example={"seat": "red", "ruling": "1.1", "claim": "The spot is off centre."}
)
async def open_dispute(call: Call, game_id: UUID, body: NewDispute) -> DisputeResult:
    """Dispute a ruling, a refusal or an attested fact, during the game or after it."""
    result = await claims.open_dispute(call.service, call.caller, game_id, body, revisions_of(call))
    call.headers["location"] = DISPUTE.format(game_id=game_id, dispute_id=result.id)
    return result


@operation("GET", "/v1/games/{game_id}/disputes", anonymous=True)
async def list_game_disputes(call: Call, game_id: UUID, query: Paging) -> Page[DisputeView]:
    """List a game's disputes, oldest first."""
    return await views.list_disputes(call.service, call.caller, game_id, query)


@operation("GET", DISPUTE, anonymous=True)
async def get_dispute(call: Call, game_id: UUID, dispute_id: Seq) -> DisputeView:
    """Read a dispute, with its statements and verdicts."""
    loaded = await read_game(call.service, call.caller, game_id)
    return await views.dispute_view(call.service, loaded, dispute_id, call.caller.language)


@operation("GET", f"{DISPUTE}/case-file", anonymous=True)
async def get_case_file(call: Call, game_id: UUID, dispute_id: Seq) -> CaseFile:
    """Read everything that bears on a dispute.

    That is the clause and its readings in both languages, the measurements and dice, the chain of causes, the game
    before and after, who submitted what and when, and other verdicts on the clause.
    """
    return await case_file.case_file(call.service, call.caller, game_id, dispute_id)


@game_write(f"{DISPUTE}/statements", example={"seat": "red", "text": "We measured it twice."})
async def make_statement(call: Call, game_id: UUID, dispute_id: Seq, body: NewStatement) -> DisputeResult:
    """Add a seat's or a judge's statement to a dispute that waits for its verdict."""
    return await claims.make_statement(call.service, call.caller, game_id, dispute_id, body, revisions_of(call))


@operation("POST", f"{DISPUTE}/verdict/preview", example={"remedies": WARNING["remedies"]})
async def preview_verdict(call: Call, game_id: UUID, dispute_id: Seq, body: DraftVerdict) -> RemedyPreview:
    """Try a verdict's remedies, and write nothing.

    Each later action is marked as unchanged, changed in effect or in conflict. Settle a conflict with a further
    remedy: `void` drops the action, `replace` changes it, `allow` lets it stand as a foul, and `rewind` cuts the game.
    """
    return await verdicts.preview(call.service, call.caller, game_id, dispute_id, body)


@game_write(
    f"{DISPUTE}/verdict",
    problems=[*OUT_OF_ORDER, RemediesInConflict],
    example={"finding": "upheld", "reason": "It is at the centre."},
)
async def give_verdict(call: Call, game_id: UUID, dispute_id: Seq, body: NewVerdict) -> DisputeResult:
    """Uphold or overturn the disputed ruling.

    The verdict and its remedies are one entry. It takes a judge who holds no seat in the game and, on appeal, another
    judge than the first.
    """
    return await verdicts.give_verdict(call.service, call.caller, game_id, dispute_id, body, revisions_of(call))


@game_write(f"{DISPUTE}/appeal", example={"seat": "red", "claim": "I have a photo."})
async def appeal_verdict(call: Call, game_id: UUID, dispute_id: Seq, body: NewAppeal) -> DisputeResult:
    """Appeal a verdict to another judge.

    A dispute has one appeal, from any seat. The first verdict stays in the log, and in force until the second.
    """
    return await claims.appeal(call.service, call.caller, game_id, dispute_id, body, revisions_of(call))


@game_write(f"{DISPUTE}/withdraw", example={"seat": "red"})
async def withdraw_dispute(call: Call, game_id: UUID, dispute_id: Seq, body: NewWithdrawal) -> DisputeResult:
    """Withdraw a dispute or an appeal that waits for its verdict."""
    return await claims.withdraw(call.service, call.caller, game_id, dispute_id, body, revisions_of(call))


@operation("POST", "/v1/games/{game_id}/corrections/preview", example=WARNING)
async def preview_correction(call: Call, game_id: UUID, body: DraftCorrection) -> RemedyPreview:
    """Try remedies with no dispute, and write nothing."""
    return await verdicts.preview(call.service, call.caller, game_id, None, body)


@game_write("/v1/games/{game_id}/corrections", problems=[*OUT_OF_ORDER, RemediesInConflict], example=WARNING)
async def correct_game(call: Call, game_id: UUID, body: NewCorrection) -> EntryResult:
    """Apply a judge's remedies with no dispute."""
    return await verdicts.correct(call.service, call.caller, game_id, body, revisions_of(call))
