"""What an organiser decides before the day: the system, the rounds, the points and the tiebreaks."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from letopis.engine.state import DiceRule, Mode, RulesRevision
from letopis.engine.table import Table
from letopis.engine.values import Id, Name, Value

MAX_PLAYERS = 2048
MAX_ROUNDS = 100
MAX_SEATS = 4
MAX_POINTS = 1_000_000
MAX_TABLE = 1_000_000

Points = Annotated[float, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
RoundNumber = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
TableNumber = Annotated[int, Meta(ge=0, le=MAX_TABLE)]
TableSize = Annotated[int, Meta(ge=2, le=MAX_SEATS)]
PlayerId = Annotated[Id, Meta(description="A player's id within one tournament.", examples=["p7"])]

OwnTiebreak = Literal["sos", "esos", "buchholz", "sonneborn_berger", "victory_points", "victory_point_difference"]
"""The tiebreaks whose value does not depend on whom a player is tied with."""
Tiebreak = Literal[OwnTiebreak, "head_to_head", "lots"]
Tiebreaks = Annotated[tuple[Tiebreak, ...], Meta(max_length=8)]
System = Literal["swiss", "round_robin"]
Remainder = Literal["byes", "tables_of_two"]
PointsFrom = Literal["result", "score"]


class Scoring(Value, frozen=True):
    """Tournament points. They come from the `result` (a win, a draw, a loss, a place), or are the game's own `score`.

    `places` serves tables of three, where players who share places share their points evenly. A bye is worth a win
    unless `bye` is given. `bye_score` is the victory points credited for a bye.
    """

    points: PointsFrom = "result"
    win: Points = 3
    """Points for a win."""
    draw: Points = 1
    """Points for a draw."""
    loss: Points = 0
    """Points for a loss."""
    places: tuple[Points, Points, Points] = (3, 1, 0)
    """Points for the first, second and third place at a table of three."""
    bye: Points | None = None
    """Points for a bye, if not those of a win."""
    bye_score: Points = 0
    """The victory points credited for a bye."""
    forfeit: Points = 0
    """Points for a player who forfeits."""
    unplayed: Points = 0
    """Points for each player of an unplayed game."""
    places_of_four: tuple[Points, Points, Points, Points] | UnsetType = UNSET
    """Points for each place at a table of four. Left out, they are 3, 2, 1 and 0."""

    def places_at(self, seats: int) -> tuple[float, ...]:
        """The points for each place at a table of three or four."""
        return self.places if seats == 3 else self.places_of_four or (3, 2, 1, 0)


class RoundPlan(Value, frozen=True):
    """What a round plays. All its games get these `options`, `table`, `mode` and `dice`, as a new game takes them.

    A table of two that is left over among tables of three plays `remainder_mission`. Without one it gets no refereed
    game, and its result is entered directly. A tournament keeps one `rules_revision` for each mission throughout.
    """

    mission: Id
    options: dict[str, Any] = {}
    """The house-rule options of the round's games."""
    table: Table | None = None
    mode: Mode = "enforce"
    dice: DiceRule = "either"
    remainder_mission: Id | None = None
    """What a table of two plays among tables of three."""
    rules_revision: RulesRevision | UnsetType = UNSET
    title: Name | UnsetType = UNSET
    """What the round's games are called. An entry holds its digest."""
    table_size: TableSize | UnsetType = UNSET
    """How many sit at a table. Left out, the fewest that the mission takes."""


Plans = Annotated[tuple[RoundPlan, ...], Meta(max_length=MAX_ROUNDS)]


class TournamentSettings(Value, frozen=True):
    """How a tournament is run. Lots settle whatever the `tiebreaks` leave equal.

    `rounds` plans the rounds in order, and more may be played. `remainder` says what becomes of the players whom
    tables of three or four leave over.
    """

    system: System = "swiss"
    rounds: Plans = ()
    """What each round plays, in order."""
    scoring: Scoring = Scoring()
    tiebreaks: Tiebreaks = ("sos", "esos", "victory_point_difference")
    """What orders players who have equal points, the weightiest first."""
    remainder: Remainder = "byes"
