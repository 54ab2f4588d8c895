"""What an event pack adds to a tournament's settings: bands of margins, extra scores, awards and a cut."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Inconsistent, Name, Value

MAX_POINTS = 1_000_000
MAX_EXTRAS = 16
MAX_CUT = 16

Points = Annotated[float, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
CutSize = Literal[2, 3, 4, 8, 16]
DrawnGame = Literal["higher_seed", "lots", "official"]


class Band(Value, frozen=True):
    """What a game is worth when it is won by `margin` or more, up to the next band's."""

    margin: Annotated[float, Meta(ge=0, le=MAX_POINTS)]
    """The least margin of victory in this band. The first band's is 0."""
    winner: Points
    """The winner's points."""
    loser: Points
    """The loser's points."""


Bands = Annotated[tuple[Band, ...], Meta(min_length=1, max_length=100)]

TWENTY_NIL = tuple(Band(5.0 * step + bool(step), 10.0 + step, 10.0 - step) for step in range(11))
"""A margin of up to 5 is 10–10, each further 5 moves a point across, and 51 or more is 20–0."""


class ExtraScore(Value, frozen=True):
    """A score beside the games' own, such as painting. It may count toward points, break ties, or only serve awards."""

    id: Id
    """How scores and awards' formulas name it."""
    name: Name
    """What people call it. An entry holds its digest."""
    per: Literal["event", "game"] = "event"
    """Whether a player has one for the whole event, or one for each game, which are summed."""
    entered_by: Literal["officials", "players", "opponents"] = "officials"
    """Who may enter it besides officials: nobody, each player for themselves, or their opponents in the game."""
    least: Points = 0
    """The lowest score that can be entered."""
    most: Points = MAX_POINTS
    """The highest score that can be entered."""
    weight: Points = 0
    """The tournament points that each point of it is worth."""
    tiebreak: Annotated[int, Meta(ge=1, le=100)] | None = None
    """Its place among the tiebreaks, from 1. Those in `tiebreaks` move down to make room."""
    tally: Id | UnsetType = UNSET
    """A tally of the missions from files, which gives the score as each game ends. An entered score stands over it."""

    def __post_init__(self) -> None:
        if self.least > self.most:
            raise Inconsistent("most", Phrase("pack.most_below_least", least=self.least))
        if (self.per, self.entered_by) == ("event", "opponents"):
            raise Inconsistent("entered_by", Phrase("pack.opponents_need_a_game"))


class Award(Value, frozen=True):
    """A prize, which goes to the highest sum of weighted measures. The standings part players who are level."""

    id: Id
    """The award's id."""
    name: Name
    """What people call it. An entry holds its digest."""
    formula: Annotated[dict[Id, Points], Meta(min_length=1, max_length=8)]
    """The weight of each measure: `points`, `game_points`, `wins`, an extra score's id, or a tiebreak other than
    `head_to_head` and `lots`."""
    scaled: bool = False
    """Whether each measure counts as a share of the largest that any player has, so that weights are percentages."""
    exclusive: bool = False
    """Whether it passes over the winners of the awards that are listed before it."""


Extras = Annotated[tuple[ExtraScore, ...], Meta(max_length=MAX_EXTRAS)]
Awards = Annotated[tuple[Award, ...], Meta(max_length=16)]


class CutPlan(Value, frozen=True):
    """The knockout with which a tournament is meant to end."""

    size: CutSize
    """How many go through: 2, 4, 8 or 16, or as many as fill one table of a mission for three or four."""
    after: Annotated[int, Meta(ge=1, le=99)]
    """The last round before it."""
    third_place: bool = False
    """Whether the losers of the semi-finals play for third place."""
    drawn_game: DrawnGame = "higher_seed"

    def __post_init__(self) -> None:
        if self.third_place and self.size < 4:
            raise Inconsistent("third_place", Phrase("cut.no_semi_finals"))
