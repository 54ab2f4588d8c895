"""What is declared once about a game of Anima Tactics."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from letopis.engine.options import Options
from letopis.engine.phrases import Phrase
from letopis.engine.state import Entrant, Setup
from letopis.engine.values import Count, Inches, Invalid, Millimetres, Value
from letopis.missions.anima.roster import AnimaModel, AnimaRoster, AnimaUnit

MoveKind = Literal["free", "walk", "run", "charge"]

MAX_MODELS = 1000
MAX_SEAT_LENGTH = 50
"""A seat's name is part of its markers' ids, which have a limit of their own."""
MARKER_NAMES = ("artifact", "altar", "counter")


class MoveCosts(Value, frozen=True):
    """The AP that each basic move costs."""

    free: Count = 0
    """AP for a free move."""
    walk: Count = 1
    """AP for a walk."""
    run: Count = 2
    """AP for a run."""
    charge: Count = 2
    """AP for a charge."""


class AnimaNumbers(Value, frozen=True):
    """The numbers of the base game that clubs play differently, or that could not be confirmed."""

    zone_depth: Inches = 4.0
    """The depth of a deployment zone, in inches."""
    advanced_deployment: Inches = 16.0
    """How far past the zone the ability reaches."""
    free_move: Inches = 2.0
    """The inches of a free move."""
    costs: MoveCosts = field(default_factory=MoveCosts)
    marker_base: Millimetres = 30.0
    """Of the artifact, altars and counters."""
    check_activations: bool = False
    """Whether the seats are held to alternating activations, one a turn for each model."""


class AnimaOptions(Options, frozen=True):
    """House-rule options that both Anima Tactics missions have."""

    turns: Annotated[int, Meta(ge=1, le=30)] = 10


class AnimaEntrant(Entrant, frozen=True):
    """A seat and its party. Without a `roster` it gets the mission's stock party."""

    roster: AnimaRoster | None = None


class AnimaSetup(Setup, frozen=True, kw_only=True):
    """A game of Anima Tactics between two seats."""

    seats: Annotated[tuple[AnimaEntrant, ...], Meta(min_length=2, max_length=2)] = (
        AnimaEntrant("red"),
        AnimaEntrant("blue"),
    )
    """The seats, with who holds them."""
    options: AnimaOptions = field(default_factory=AnimaOptions)
    base_game: AnimaNumbers = field(default_factory=AnimaNumbers)


S = TypeVar("S", bound=AnimaSetup)


def base_numbers(setup: AnimaSetup | None) -> dict[str, float]:
    numbers = AnimaNumbers() if setup is None else setup.base_game
    lengths = {name: getattr(numbers, name) for name in ("zone_depth", "advanced_deployment", "free_move")}
    return lengths | {f"{kind}_cost": cost for kind, cost in asdict(numbers.costs).items()}


def party(*models: AnimaModel) -> AnimaRoster:
    return AnimaRoster(units=tuple(AnimaUnit(models=(model,)) for model in models))


def with_parties(setup: S, stock: Sequence[AnimaRoster]) -> S:
    """The set-up with a roster for each seat and an id for each model: R1, R2 and so on for a seat called red."""
    rosters = [entrant.roster or default for entrant, default in zip(setup.seats, stock, strict=True)]
    taken: set[str] = set()
    for index, (entrant, roster) in enumerate(zip(setup.seats, rosters, strict=True)):
        if len(entrant.seat) > MAX_SEAT_LENGTH:
            raise Invalid(f"seats[{index}].seat", Phrase("setup.long_seat", limit=MAX_SEAT_LENGTH))
        _validate(roster, f"seats[{index}].roster", taken)
    if sum(len(unit.models) for roster in rosters for unit in roster.units) > MAX_MODELS:
        raise Invalid("seats", Phrase("setup.too_many_models", limit=MAX_MODELS))
    seats = tuple(
        replace(entrant, roster=_numbered(roster, _free_ids(entrant.seat[0].upper(), taken)))
        for entrant, roster in zip(setup.seats, rosters, strict=True)
    )
    return replace(setup, seats=seats)


def _validate(roster: AnimaRoster, path: str, taken: set[str]) -> None:
    if all(model.summon for unit in roster.units for model in unit.models):
        raise Invalid(path, Phrase("setup.only_summons"))
    for unit_index, unit in enumerate(roster.units):
        for index, model in enumerate(unit.models):
            where = f"{path}.units[{unit_index}].models[{index}]"
            if (model.starting_ap or 0) > model.max_ap:
                raise Invalid(f"{where}.starting_ap", Phrase("setup.too_many_ap", limit=model.max_ap))
            if (given := _given_id(unit, model)) is None:
                continue
            if given in taken:
                raise Invalid(f"{where}.id", Phrase("setup.model_twice", id=given))
            if given.partition(".")[0] in MARKER_NAMES:
                raise Invalid(f"{where}.id", Phrase("setup.marker_id", id=given))
            taken.add(given)


def _given_id(unit: AnimaUnit, model: AnimaModel) -> str | None:
    return model.id or (unit.id if len(unit.models) == 1 else None)


def _free_ids(letter: str, taken: set[str]) -> Iterator[str]:
    for number in count(1):
        if (name := f"{letter}{number}") not in taken:
            taken.add(name)
            yield name


def _numbered(roster: AnimaRoster, ids: Iterator[str]) -> AnimaRoster:
    units = tuple(
        replace(unit, models=tuple(replace(model, id=_given_id(unit, model) or next(ids)) for model in unit.models))
        for unit in roster.units
    )
    return replace(roster, units=units)
