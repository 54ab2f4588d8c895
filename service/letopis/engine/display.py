"""What a mission shows of a game, in shapes that pictures and pages draw without knowing the mission.

It is derived from the state on reading and never stored, so it may change without a new revision of the rules.
"""

from typing import Literal

from letopis.engine.state import AnyState
from letopis.engine.values import Value

Emblem = Literal["star", "crystal", "crown", "pedestal", "flag", "question"]


class MarkerSign(Value, frozen=True):
    """How a kind of marker is drawn."""

    emblem: Emblem = "flag"
    """A star, a crystal and a crown are gold."""
    label: Literal["always", "close", "never"] = "always"
    """When its name is beside it."""
    sought: bool = False
    """Whether models gain by touching it, unless it is their seat's."""


class FigureStat(Value, frozen=True, omit_defaults=True):
    """A line on a figure's card, such as "3 AP", "Run 4″" or "Controlled by: red"."""

    term: str
    """The code of its word, in the mission's `terms`."""
    value: float | str | None = None
    """A number, or the id of a seat or a figure."""
    form: Literal["plain", "amount", "inches", "roll"] = "plain"
    """How a number reads: S 5, 3 AP, 4″ or 3+."""


class Figure(Value, frozen=True, omit_defaults=True):
    """A model or a unit, on the table or off it."""

    id: str
    """As actions name it."""
    seat: str
    """Its owner."""
    name: str | None = None
    """From the roster."""
    unit: str | None = None
    """The unit that a model is in."""
    base: float | None = None
    """A model's diameter, or the width of its hull, in millimetres."""
    length: float | None = None
    """The length of a rectangular hull, in millimetres."""
    faces: bool = False
    """Whether it matters which way a model faces."""
    doors: tuple[Literal["front", "left", "right", "rear"], ...] = ()
    """The sides by which passengers get in and out."""
    like: str | None = None
    """An earlier model of its unit that only its position tells it from. Such models are counted, not listed."""
    wounds: int = 1
    """How many times a list of losses may name a model."""
    gone: bool = False
    """Whether it is dead or destroyed."""
    emblem: Emblem | None = None
    """What the picture draws above a model."""
    stats: tuple[FigureStat, ...] = ()
    """What its card says."""
    badges: tuple[str, ...] = ()
    """The codes of its states, and the markers that it holds."""


class ScoreSheet(Value, frozen=True):
    """The scores of a game whose players report them."""

    rounds: tuple[dict[str, int], ...]
    """For each game round so far, the points of the seats that have any reported."""
    totals: dict[str, int]
    """By seat, all that has been reported. A judge's adjustments are not in it."""
    most_rounds: int
    """How many game rounds it has room for."""
    most_points: int
    """The greatest figure that it takes."""
    report: str
    """The type of the action that reports a `score`, with or without a `game_round`."""
    finish: str
    """The type of the action that ends the game with a `score`, and perhaps a `winner`."""


class Display(Value, frozen=True):
    """A game's models, units and markers, in the same shape for every mission."""

    models: tuple[Figure, ...] = ()
    """Each has a card, unless there are `units`."""
    units: tuple[Figure, ...] = ()
    """Empty where models act alone."""
    signs: dict[str, MarkerSign] = {}
    """By a marker's `kind`. Any other is a flag."""
    finished: tuple[str, ...] = ()
    """The seats that have ended a turn which all share."""
    candidates: dict[str, tuple[str, ...]] = {}
    """The ids that an action's field could hold when no offer lists them, by `field` or `type.field`, and for the
    values of a map by `field.value`. By default, the models. `field.ID` has those that suit one subject or key.
    """
    shortcuts: dict[str, dict[str, str]] = {}
    """The fields filled in by each shortcut that now applies."""
    last_answers: dict[str, dict[str, str]] = {}
    """By `type.field` of a map, its entries as the log has them now. A form for it starts from these."""
    sheet: ScoreSheet | None = None
    """Null where the referee works out the score."""
    hit_scatters: bool = False
    """Whether the scatter die that is due needs its bearing on a Hit too."""


def display_of_board(state: AnyState) -> Display:
    """The models and units that stand on the table, with the markers that they carry."""
    pieces = state.board.values()

    def carried(holder: str) -> tuple[str, ...]:
        return tuple(marker.id for marker, bearer in bearers if holder in (bearer.id, bearer.unit))

    bearers = [(piece, state.board[piece.bearer]) for piece in pieces if piece.bearer]
    models = tuple(
        Figure(piece.id, piece.seat, unit=piece.unit, badges=carried(piece.id))
        for piece in pieces
        if piece.seat and not piece.marker
    )
    owners = {model.unit: model.seat for model in models if model.unit}
    return Display(models, tuple(Figure(unit, seat, badges=carried(unit)) for unit, seat in owners.items()))
