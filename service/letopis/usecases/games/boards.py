"""A game at some moment, as a picture."""

import asyncio
from collections import Counter
from dataclasses import replace
from uuid import UUID

from msgspec import structs

from letopis.engine.actions import Action
from letopis.engine.values import Language
from letopis.formats.board import Framing, draw_board
from letopis.formats.board.scene import Beat, Scene
from letopis.record.bodies import ActionRefused, RulingId, read_game_entry
from letopis.record.moves import PlayedMove, line_of, state_after
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.entries import explain_ruling, rulings_in
from letopis.usecases.games.log import names_in, read_game, texts_of
from letopis.usecases.games.raster import rasterise
from letopis.usecases.games.views import Moment, game_at
from letopis.usecases.service import Service

RECENT_MOVES = 10


class PictureQuery(Moment, frozen=True):
    """Which picture of a game to draw."""

    ruling: RulingId | None = None
    """Draw this ruling's measurements. `at` is then its entry, unless given."""
    framing: Framing = "auto"
    """The whole `table`; `close` on the ruling or the pieces; or a `summary` of who holds what, which is what `auto`
    gives for a game without positions."""
    captions: bool = True
    """Whether to write the score and the ruling's words."""
    language: Language | None = None
    """For a link, which cannot send `Accept-Language`."""


async def draw(service: Service, caller: Caller, game_id: UUID, shot: PictureQuery) -> bytes:
    language = shot.language or caller.language
    now = await read_game(service, caller, game_id)
    ruling = None if shot.ruling is None else await explain_ruling(service, now, shot.ruling, language)
    if ruling is not None and shot.at is None:
        shot = structs.replace(shot, at=ruling.seq)
    loaded = await game_at(service, caller, game_id, shot)
    if shot.history == "ruled" and shot.at is not None:
        moves = [move for move in line_of(now.game.past) if move.seq <= shot.at]
    else:
        moves = line_of(loaded.game.past)
    recent = await _recent(service, loaded, moves)
    refused = await _refused(service, game_id, ruling.seq) if ruling and ruling.verdict == "violated" else None
    scene = replace(await scene_of(service, loaded, language), recent=recent, ruling=ruling, refused=refused)
    return await compute(draw_board, scene, shot.framing, captions=shot.captions)


async def draw_png(service: Service, caller: Caller, game_id: UUID, shot: PictureQuery) -> bytes:
    """One is made at a time, but outside the allowance's turn, for which the pages' pictures wait."""
    svg = await draw(service, caller, game_id, shot)
    async with service.lock(rasterise):
        return await asyncio.to_thread(rasterise, svg)


async def scene_of(service: Service, loaded: LoadedGame, language: Language) -> Scene:
    """The game as it stands, with its title and its players' names."""
    digests = [*filter(None, [loaded.title, *(seat.player for seat in loaded.seats)])]
    names = await texts_of(service, [loaded.id], digests)
    players, title = names_in(loaded, names), names.get(loaded.title or "")
    return Scene(loaded.mission, loaded.game.state, loaded.game.seq, language, players, own_title=title)


async def _refused(service: Service, game_id: UUID, seq: int) -> Action | None:
    (line,) = await service.store.log.read(game_id, seq - 1, seq)
    body = read_game_entry(line).body
    return body.action if isinstance(body, ActionRefused) else None


async def _recent(service: Service, loaded: LoadedGame, moves: list[PlayedMove]) -> list[Beat]:
    last = moves[-RECENT_MOVES:]
    # A correction holds the rulings of many moves, most of them long past.
    shares = Counter(move.entry for move in moves)
    rulings = await rulings_in(service, loaded.id, [move.entry for move in last if shares[move.entry] == 1])
    state = loaded.game.state_of(moves[:-RECENT_MOVES])
    beats = []
    for move in last:
        beats.append(Beat(state, tuple(move.events), rulings.get(move.entry, ())))
        state = state_after(state, [move])
    return beats
