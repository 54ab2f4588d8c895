"""What an organiser decides before the day: the system, the rounds, the points and the tiebreaks."""

from itertools import pairwise
from typing import Annotated, Any, Literal, get_args

from msgspec import UNSET, Meta, UnsetType

from letopis.engine.phrases import Phrase
from letopis.engine.state import DiceRule, Mode, RulesRevision
from letopis.engine.table import Table
from letopis.engine.values import Id, Inconsistent, Name, Value
from letopis.tournament.pack import MAX_POINTS as MAX_POINTS
from letopis.tournament.pack import TWENTY_NIL, Awards, Band, Bands, CutPlan, Extras
from letopis.tournament.pack import Points as Points

MAX_PLAYERS = 2048
MAX_ROUNDS = 100
MAX_SEATS = 4
MAX_TABLE = 1_000_000

RoundNumber = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
TableNumber = Annotated[int, Meta(ge=0, le=MAX_TABLE)]
FixedTable = Annotated[int, Meta(ge=1, le=MAX_TABLE, description="The table at which a player always plays.")]
TableSize = Annotated[int, Meta(ge=2, le=MAX_SEATS)]
PlayerId = Annotated[Id, Meta(description="A player's id within one tournament.", examples=["p7"])]

OwnTiebreak = Literal["sos", "esos", "buchholz", "sonneborn_berger", "victory_points", "victory_point_difference"]
"""The tiebreaks whose value does not depend on whom a player is tied with."""
Tiebreak = Literal[OwnTiebreak, "head_to_head", "lots"]
Tiebreaks = Annotated[tuple[Tiebreak, ...], Meta(max_length=8)]
System = Literal["swiss", "round_robin"]
Remainder = Literal["byes", "tables_of_two"]
PointsFrom = Literal["result", "score", "margin"]

MEASURES: tuple[str, ...] = ("points", "game_points", "wins", *get_args(OwnTiebreak))
"""What an award's formula may count besides extra scores."""


class Scoring(Value, frozen=True, cache_hash=True):
    """Tournament points. They come from the `result` (a win, a place), from the `margin`, or are the game's `score`.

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
    bands: Bands | UnsetType = UNSET
    """Points by the margin of victory, the smallest margin first. Left out, they are the 20–0 scale."""

    def __post_init__(self) -> None:
        margins = [band.margin for band in self.scale]
        if margins[0] != 0:
            raise Inconsistent("bands[0].margin", Phrase("pack.first_band"))
        for index, (lower, margin) in enumerate(pairwise(margins), 1):
            if margin <= lower:
                raise Inconsistent(f"bands[{index}].margin", Phrase("pack.bands_must_rise", margin=lower))

    @property
    def scale(self) -> tuple[Band, ...]:
        return self.bands or TWENTY_NIL

    @property
    def for_a_bye(self) -> float:
        best_win = self.scale[-1].winner if self.points == "margin" else self.win
        return best_win if self.bye is None else self.bye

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
    extras: Extras | UnsetType = UNSET
    """Scores beside the games' own."""
    awards: Awards | UnsetType = UNSET
    """Prizes, each with its formula."""
    cut: CutPlan | UnsetType = UNSET
    vary_tables: bool | UnsetType = UNSET
    """Whether to keep players from tables that they have played at. Otherwise the leaders are at table 1."""

    def __post_init__(self) -> None:
        extras = [extra.id for extra in self.extras or ()]
        for field, ids in (("extras", extras), ("awards", [award.id for award in self.awards or ()])):
            for index, id in enumerate(ids):
                if id in ids[:index] or (field == "extras" and id in (*MEASURES, *get_args(Tiebreak))):
                    raise Inconsistent(f"{field}[{index}].id", Phrase("pack.id_taken", id=id))
        measures = [*MEASURES, *extras]
        for index, award in enumerate(self.awards or ()):
            if unknown := next((name for name in award.formula if name not in measures), None):
                fault = Phrase("pack.no_measure", name=unknown, measures=measures)
                raise Inconsistent(f"awards[{index}].formula", fault)

    @property
    def tiebreak_order(self) -> list[str]:
        """The tiebreaks, with the ids of the extra scores that serve as such in their places. Lots come last."""
        order: list[str] = [name for name in self.tiebreaks if name != "lots"]
        for place, id in sorted((extra.tiebreak, extra.id) for extra in self.extras or () if extra.tiebreak):
            order.insert(place - 1, id)
        return [*order, "lots"]
