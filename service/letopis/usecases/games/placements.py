"""Working out where an action's pieces may go. Nothing is written."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from letopis.engine.board import Piece
from letopis.engine.placement import Fit, nearest_placement
from letopis.engine.values import Value
from letopis.record.actions import GameAction
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute
from letopis.usecases.games.log import words_of
from letopis.usecases.games.views import Moment, game_at
from letopis.usecases.service import Service
from letopis.usecases.wording import WordedRuling, worded_rulings


class PlacementWish(Value, frozen=True):
    """An action whose positions are rough."""

    action: GameAction
    slack: Annotated[float, Meta(ge=0, le=6)] = 0.0
    """How rough, in inches. Within it, a place that touches a prize or an enemy, or meets a duty, is preferred."""


class Placement(Struct, frozen=True):
    """The nearest legal placement to a wish, and what was wrong with the wish."""

    fit: Fit
    """The wish is legal `as_wished`, or was `adjusted`. Otherwise the search found `no_room`, or the action is
    `barred` wherever its pieces go."""
    action: GameAction | None
    """Ready to post. Null if no placement was found."""
    pieces: tuple[Piece, ...]
    """Where `action` puts each piece."""
    touching: tuple[str, ...]
    """The ids of the other pieces that they would touch."""
    shift: float
    """The most inches by which a piece is off its wish."""
    wished: tuple[Piece, ...]
    """Where the wish puts each piece."""
    rulings: list[WordedRuling]
    """The clauses that the wish breaks, or the mishap that it risks, and first whatever is in a move's way. They are
    in no entry."""
    culprits: tuple[str, ...]
    """The ids of the wished pieces that those rulings are about."""
    revision: int
    """The game's, to send as `If-Match` with the action."""


async def find_placement(
    service: Service, caller: Caller, game_id: UUID, wish: PlacementWish, moment: Moment
) -> Placement:
    loaded = await game_at(service, caller, game_id, moment)
    loaded.check_seat(wish.action.seat)
    game = loaded.game
    found = (await compute(nearest_placement, game.mission, game.state, wish.action, wish.slack))._asdict()
    rulings = worded_rulings(await words_of(service, loaded, caller.language), found.pop("faults"))
    return Placement(**found, rulings=rulings, revision=game.revision)
