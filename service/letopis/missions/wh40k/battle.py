"""The armies as they stand in a battle. A mission's own state extends `Battle`."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from letopis.engine.board import Circle, Piece
from letopis.engine.referee import Referee
from letopis.engine.state import Setup, State
from letopis.engine.values import Point, Value
from letopis.missions.wh40k.charts import VEHICLES
from letopis.missions.wh40k.roster import ReserveMode, SpecialRule, UnitType, Wh40kModel, Wh40kRoster

Station = Literal["undeployed", "reserve", "table", "embarked", "joined", "destroyed"]
Hindrance = Literal["locked", "pinned", "falling_back", "stunned", "immobilised"]
MoveKind = Literal["scout", "move", "run", "charge", "consolidate", "pile_in"]

ModelMark = Literal[MoveKind, "ride", "embark", "disembark", "jolted", "arrive", "deep_strike", "unmeasured"]
UnitMark = Literal["shot", "fogged", "desired"]
PhaseMark = Literal[
    "moved",
    "slowed",
    "tested",
    "took_shard",
    "attacked",
    "cowed",
    "fought",
    "won",
    "swept",
    "took_spoils",
    "routed",
    "hurt",
    "slain",
    "spared",
    "out_of_touch",
    "joined",
    "joined_late",
]
Mark = Literal[ModelMark, UnitMark, PhaseMark]
"""What a model or a unit has done in this player turn or, for a `PhaseMark`, in this phase.

A `jolted` model left a closed vehicle that had moved, and a `slain` unit lost its last model to blows.
A character has `joined_late` if it or its new unit had moved by then, so that it does not go along with the unit.
The marks that only a mission sets are listed here too, since `DeedMarked` publishes them all as one enumeration.
"""


class FieldedModel(Value, frozen=True, omit_defaults=True):
    """A model and its harm. `unit` is its roster's, and `stunned` counts the ends of its owner's turn still to come."""

    id: str
    unit: str
    card: Wh40kModel
    wounds: int
    stunned: int = 0
    immobilised: bool = False


class FieldedUnit(Value, frozen=True, omit_defaults=True):
    """A unit with its living `models`, joined characters last. `within` is its transport, or the unit it has joined."""

    id: str
    seat: str
    type: UnitType
    rules: tuple[SpecialRule, ...]
    move: float
    charge: float
    arrival: ReserveMode
    full_strength: int
    models: tuple[str, ...]
    name: str | None = None
    station: Station = "undeployed"
    within: str | None = None
    pinned: int = 0
    falling_back: bool = False

    @property
    def is_vehicle(self) -> bool:
        return self.type in VEHICLES


class Aim(Value, frozen=True, omit_defaults=True):
    """What a unit shoots at in this phase."""

    target: str
    """The id of the unit that it declared."""
    area: Circle | None = None
    """A circle that held the target then, if the log could tell."""


class Blows(Value, frozen=True, omit_defaults=True):
    """Wounds that a unit was reported to lose in melee."""

    unit: str
    wounds: int
    """How many it lost."""
    by: str | None = None
    """The id of the attacking unit, if one was named."""


class Battle(Value, frozen=True, kw_only=True):
    """`covered` is the inches that each model has moved in this player turn.
    `idle` has the position at which a model last sat out a Movement phase with no entry.

    `dead` is how many models a unit has lost in this phase, and `losses` how many of them count toward a Morale test.
    The `aims` declared, the `blows` reported and the `results` of combats, as wounds caused, are this phase's too.
    """

    order: tuple[str, ...]
    units: dict[str, FieldedUnit]
    models: dict[str, FieldedModel]
    combats: tuple[tuple[str, ...], ...] = ()
    marks: dict[str, tuple[Mark, ...]] = {}
    covered: dict[str, float] = {}
    distances: dict[str, dict[MoveKind, float]] = {}
    dead: dict[str, int] = {}
    losses: dict[str, int] = {}
    idle: dict[str, Point] = {}
    aims: dict[str, Aim] = {}
    blows: tuple[Blows, ...] = ()
    results: tuple[dict[str, int], ...] = ()

    def army(self, seat: str) -> list[FieldedUnit]:
        """A seat's units that are still in the battle, a joined character being part of its host."""
        return [unit for unit in self.units.values() if unit.seat == seat and unit.models]

    def in_order(self) -> Iterator[FieldedUnit]:
        """In the order of play, and then of the roster."""
        for seat in self.order:
            yield from self.army(seat)

    def stationed(self, seat: str, station: Station) -> list[FieldedUnit]:
        return [unit for unit in self.army(seat) if unit.station == station]

    def on_table(self) -> list[FieldedUnit]:
        return [unit for unit in self.in_order() if unit.station == "table"]

    def enemies(self, unit: FieldedUnit) -> list[FieldedUnit]:
        return [other for other in self.on_table() if other.seat != unit.seat]

    def home(self, model: str) -> FieldedUnit:
        """The unit that a model has in the roster, which gives it its type and special rules."""
        return self.units[self.models[model].unit]

    def host(self, name: str) -> FieldedUnit:
        """The unit of this id or, for a character that has joined another, that one."""
        unit = self.units[name]
        return self.units[unit.within] if unit.station == "joined" and unit.within else unit

    def unit_of(self, model: str) -> FieldedUnit:
        return self.host(self.models[model].unit)

    def outermost(self, unit: FieldedUnit) -> FieldedUnit:
        """What stands on the table for a unit: itself, its host or its transport."""
        return unit if unit.within is None else self.outermost(self.units[unit.within])

    def passengers(self, transport: FieldedUnit) -> FieldedUnit | None:
        others = self.units.values() if transport.is_vehicle else ()
        return next((unit for unit in others if unit.within == transport.id), None)

    def combat(self, unit: FieldedUnit) -> tuple[str, ...]:
        """Everyone in the unit's close combat, itself and this phase's dead included."""
        return next((combat for combat in self.combats if unit.id in combat), ())

    def foes(self, unit: FieldedUnit) -> list[FieldedUnit]:
        others = (self.units[other] for other in self.combat(unit))
        return [other for other in others if other.seat != unit.seat and other.models]

    def parties(self, unit: FieldedUnit, active: str | None) -> tuple[str, ...]:
        """The seats that may report what befalls a unit: its own, the one playing, and those that it is fighting."""
        fighting = (self.units[other].seat for other in self.combat(unit))
        return tuple(dict.fromkeys((unit.seat, active or unit.seat, *fighting)))

    def hindrance(self, unit: FieldedUnit) -> Hindrance | None:
        """Why a unit cannot move as it likes. A vehicle that is not a walker is never locked, and locks nobody."""
        if unit.falling_back:
            return "falling_back"
        if unit.pinned:
            return "pinned"
        if unit.is_vehicle and all(self.models[model].immobilised for model in unit.models):
            return "immobilised"
        if unit.is_vehicle and all(self.models[model].stunned for model in unit.models):
            return "stunned"
        return "locked" if unit.type != "vehicle" and any(foe.type != "vehicle" for foe in self.foes(unit)) else None

    def marked(self, name: str, mark: Mark) -> bool:
        return mark in self.marks.get(name, ())

    def has_made(self, unit: FieldedUnit, *marks: ModelMark) -> bool:
        """Whether any model of the unit has done any of these in this player turn."""
        return any(mark in marks for model in unit.models for mark in self.marks.get(model, ()))

    def pace(self, unit: FieldedUnit, kind: MoveKind) -> float:
        """How far its slowest model moves or charges, before any dice."""
        if unit.type == "vehicle":
            return min(card.speed for model in unit.models if (card := self.models[model].card.vehicle))
        return min(self.home(model).charge if kind == "charge" else self.home(model).move for model in unit.models)

    def flies(self, model: str) -> bool:
        """Whether a model passes over terrain, and so meets only what it starts or ends in."""
        vehicle = self.models[model].card.vehicle
        return vehicle.skimmer if vehicle else self.home(model).type in ("jump_infantry", "jetbike")

    def piece(self, model: str, at: Point | None = None, facing: float | None = None) -> Piece:
        card, home = self.models[model].card, self.home(model)
        hull = card.vehicle.hull if card.vehicle else None
        return Piece(
            model,
            "vehicle" if card.vehicle else "model",
            hull.width if hull else card.base,
            at,
            home.seat,
            home.id,
            length=hull.length if hull else None,
            facing=facing or 0.0,
        )


BattleState = State[Setup, Battle]
BattleReferee = Referee[Setup, Battle]


def fielded(rosters: Mapping[str, Wh40kRoster]) -> dict[str, Any]:
    """The fields of a `Battle` before deployment, from mustered rosters."""
    units, models = {}, {}
    for seat, roster in rosters.items():
        for card in roster.units:
            name, ids = str(card.id), tuple(str(model.id) for model in card.models)
            pace = card.move or 0.0, card.charge or 0.0
            units[name] = FieldedUnit(name, seat, card.type, card.rules, *pace, card.reserve, len(ids), ids, card.name)
            for model_id, model in zip(ids, card.models, strict=True):
                models[model_id] = FieldedModel(model_id, name, model, 1 if model.vehicle else model.w or 1)
    return {"order": tuple(rosters), "units": units, "models": models}
