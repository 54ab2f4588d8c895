"""A game's record as a whole: explaining it, trying it another way, taking it elsewhere, and checking it."""

from uuid import UUID

from letopis.api.http.operation import Call, Download, creation, operation
from letopis.usecases.errors import Conflict
from letopis.usecases.exports import EXPORT_MEDIA_TYPE, ExportOptions
from letopis.usecases.games import analysis, audits
from letopis.usecases.games.analysis import ExplainedScore, NewFork, NewWhatIf, WhatIf
from letopis.usecases.games.audits import (
    BroughtReceipts,
    GameAudit,
    GameErasure,
    ImportedGame,
    ImportOptions,
    NewGameErasure,
)
from letopis.usecases.games.play import OpenedGame, UnplayableSetup
from letopis.usecases.games.views import Moment
from letopis.usecases.uploads import Upload


@operation("GET", "/v1/games/{game_id}/score", anonymous=True, heavy="long")
async def explain_score(call: Call, game_id: UUID, query: Moment) -> ExplainedScore:
    """Explain the score: each point leads back through rulings to actions."""
    return await analysis.explain_score(call.service, call.caller, game_id, query)


@operation(
    "POST",
    "/v1/games/{game_id}/what-if",
    heavy="long",
    problems=[UnplayableSetup],
    example={"options": {"tolerance": 0}},
)
async def preview_what_if(call: Call, game_id: UUID, body: NewWhatIf) -> WhatIf:
    """Decide the game again under other options or another revision, and list each ruling that would differ.

    Nothing is written. Refusals that would have been allowed are listed too.
    """
    return await analysis.what_if(call.service, call.caller, game_id, body)


@creation("/v1/games/{game_id}/forks", heavy="long", problems=[Conflict], example={"seq": 1})
async def fork_game(call: Call, game_id: UUID, body: NewFork) -> OpenedGame:
    """Make a playable, unranked copy of a game as it stood after any entry.

    It takes an organiser's token or the admin's. The fork has its own tokens and its own seed for the service's dice,
    and none of the source's names, notes or disputes.
    """
    fork = await analysis.fork_game(call.service, call.caller, game_id, body)
    call.headers["location"] = f"/v1/games/{fork.id}"
    return fork


@operation("GET", "/v1/games/{game_id}/export", anonymous=True, heavy="long", produces=[EXPORT_MEDIA_TYPE])
async def export_game(call: Call, game_id: UUID, query: ExportOptions) -> Download:
    """Export a game as JSON Lines: each entry's stored bytes, and then a signed seal.

    `letopis verify` checks the file with no server.
    """
    lines = await audits.export_game(call.service, call.caller, game_id, photos=query.photos)
    return Download(lines, EXPORT_MEDIA_TYPE, f"game-{game_id}.jsonl")


@creation("/v1/games/import", heavy="long", accepts=[EXPORT_MEDIA_TYPE])
async def import_game(call: Call, body: Upload, query: ImportOptions) -> ImportedGame:
    """Import a game's export, keeping its entries and hashes.

    The file is audited first, and refused whole at any fault. An imported game is read-only and unranked: fork it to
    play on.
    """
    imported = await audits.import_game(call.service, call.caller, body, query)
    call.headers["location"] = f"/v1/games/{imported.id}"
    return imported


@operation("GET", "/v1/games/{game_id}/audit", anonymous=True, heavy="long")
async def audit_game(call: Call, game_id: UUID, query: BroughtReceipts) -> GameAudit:
    """Audit a game: its chain and seal, your receipts, the service's dice, and whether the rules give every ruling.

    This is the server checking itself. If you distrust the server, run `letopis verify` on the export.
    """
    return await audits.audit_game(call.service, call.caller, game_id, query)


@creation("/v1/games/{game_id}/erasures", example={"person": "red"})
async def erase_game_person(call: Call, game_id: UUID, body: NewGameErasure) -> GameErasure:
    """Erase a person's name, notes, statements and photos from a game, for good. Its chain still verifies.

    That person, the game's organiser and the admin may do so.
    """
    return await audits.erase(call.service, call.caller, game_id, body)
