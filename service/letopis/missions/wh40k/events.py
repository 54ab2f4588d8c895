"""What happens to the armies."""

from typing import Any, get_args

from msgspec.structs import replace

from letopis.engine.board import Circle
from letopis.engine.events import Event, with_play
from letopis.engine.state import AnyState
from letopis.missions.wh40k.battle import Aim, Blows, Mark, MoveKind, PhaseMark, Station
from letopis.missions.wh40k.charts import Damage
from letopis.missions.wh40k.roster import ReserveMode


def with_unit(state: AnyState, unit: str, **changes: Any) -> AnyState:
    return with_play(state, units=state.play.units | {unit: replace(state.play.units[unit], **changes)})


def _with_model(state: AnyState, model: str, **changes: Any) -> AnyState:
    return with_play(state, models=state.play.models | {model: replace(state.play.models[model], **changes)})


def _turn_ends_to_come(state: AnyState, unit: str) -> int:
    """Pinning and stunning last until the end of the owner's next turn."""
    return 2 if state.active == state.play.units[unit].seat else 1


class SeatsOrdered(Event, frozen=True, tag="seats_ordered"):
    """The seats play in this order."""

    order: tuple[str, ...]
    """The seats, first to last."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, order=self.order)


class UnitStationed(Event, frozen=True, tag="unit_stationed"):
    """A unit went onto the table, into the `transport`, or into reserve to come back by `arrival`."""

    unit: str
    station: Station
    """Where the unit is."""
    transport: str | None = None
    """The id of the transport that it is aboard."""
    arrival: ReserveMode = "none"
    """How it will come from reserve."""

    def apply(self, state: AnyState) -> AnyState:
        return with_unit(state, self.unit, station=self.station, within=self.transport, arrival=self.arrival)


class CharacterJoined(Event, frozen=True, tag="character_joined"):
    """An independent character became part of a unit."""

    character: str
    """The independent character's id as a unit."""
    unit: str

    def apply(self, state: AnyState) -> AnyState:
        units = state.play.units
        state = with_unit(state, self.unit, models=units[self.unit].models + units[self.character].models)
        return with_unit(state, self.character, models=(), station="joined", within=self.unit)


class CharacterLeft(Event, frozen=True, tag="character_left"):
    """An independent character became a unit of its own again."""

    character: str
    """The independent character's id as a unit."""
    unit: str

    def apply(self, state: AnyState) -> AnyState:
        host = state.play.units[self.unit]
        own = tuple(model for model in host.models if state.play.models[model].unit == self.character)
        rest = tuple(model for model in host.models if model not in own)
        state = with_unit(state, self.unit, models=rest, station=host.station if rest else "destroyed")
        return with_unit(state, self.character, models=own, station=host.station, within=None, pinned=host.pinned)


class UnitWounded(Event, frozen=True, tag="unit_wounded"):
    """Models were left with these `wounds`, and those at 0 are gone. `losses` of them count toward a Morale test."""

    unit: str
    wounds: dict[str, int]
    """By model, the wounds that it has left."""
    losses: int = 0
    """How many dead count toward a Morale test."""

    def apply(self, state: AnyState) -> AnyState:
        play = state.play
        models = play.models | {model: replace(play.models[model], wounds=left) for model, left in self.wounds.items()}
        losses = play.losses | {self.unit: play.losses.get(self.unit, 0) + self.losses} if self.losses else play.losses
        dead = play.dead | {self.unit: play.dead.get(self.unit, 0) + list(self.wounds.values()).count(0)}
        state = with_play(state, models=models, dead=dead, losses=losses)
        for model, left in self.wounds.items():
            if not left and models[model].unit != self.unit:
                state = with_unit(state, models[model].unit, station="destroyed", within=None)
        if living := tuple(model for model in play.units[self.unit].models if models[model].wounds):
            return with_unit(state, self.unit, models=living)
        return with_unit(state, self.unit, models=(), station="destroyed", within=None, pinned=0, falling_back=False)


class VehicleDamaged(Event, frozen=True, tag="vehicle_damaged"):
    """A vehicle suffered a result on the damage table."""

    model: str
    result: Damage
    """The result on the damage table."""

    def apply(self, state: AnyState) -> AnyState:
        if self.result == "stunned":
            return _with_model(state, self.model, stunned=_turn_ends_to_come(state, state.play.models[self.model].unit))
        return _with_model(state, self.model, immobilised=True) if self.result == "immobilised" else state


class UnitPinned(Event, frozen=True, tag="unit_pinned"):
    """A unit went to ground."""

    unit: str

    def apply(self, state: AnyState) -> AnyState:
        return with_unit(state, self.unit, pinned=_turn_ends_to_come(state, self.unit))


class UnitBroke(Event, frozen=True, tag="unit_broke"):
    """A unit began to fall back."""

    unit: str

    def apply(self, state: AnyState) -> AnyState:
        return with_unit(state, self.unit, falling_back=True, pinned=0)


class UnitRegrouped(Event, frozen=True, tag="unit_regrouped"):
    """A unit stopped falling back."""

    unit: str

    def apply(self, state: AnyState) -> AnyState:
        return with_unit(state, self.unit, falling_back=False)


class CombatsChanged(Event, frozen=True, tag="combats_changed"):
    """These are the close combats, each as the units in it."""

    combats: tuple[tuple[str, ...], ...]
    """For each close combat, the ids of its units."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, combats=self.combats)


class DeedMarked(Event, frozen=True, tag="deed_marked"):
    """Models or units did something that the rest of the turn or phase must remember."""

    mark: Mark
    """What was done."""
    ids: tuple[str, ...]
    """The models or units that it is remembered of."""

    def apply(self, state: AnyState) -> AnyState:
        marks = state.play.marks
        added = {name: (*marks.get(name, ()), self.mark) for name in self.ids if self.mark not in marks.get(name, ())}
        return with_play(state, marks=marks | added)


class GroundCovered(Event, frozen=True, tag="ground_covered"):
    """Models have moved this many inches in all during the player turn."""

    totals: dict[str, float]
    """Inches by model."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, covered=state.play.covered | self.totals)


class DistanceRolled(Event, frozen=True, tag="distance_rolled"):
    """The dice let a unit make a move of this kind and length."""

    unit: str
    kind: MoveKind
    """The kind of move."""
    inches: float
    """How far the unit may go."""

    def apply(self, state: AnyState) -> AnyState:
        distances = state.play.distances
        return with_play(
            state, distances=distances | {self.unit: distances.get(self.unit, {}) | {self.kind: self.inches}}
        )


class AimTaken(Event, frozen=True, tag="aim_taken"):
    """A unit's shots in this phase are aimed like this."""

    unit: str
    aim: Aim

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, aims=state.play.aims | {self.unit: self.aim})


class BlowsStruck(Event, frozen=True, tag="blows_struck"):
    """Wounds were lost that count toward the result of a close combat."""

    blows: Blows

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, blows=(*state.play.blows, self.blows))


class CombatCounted(Event, frozen=True, tag="combat_counted"):
    """A round of close combat was decided."""

    caused: dict[str, int]
    """By unit, the wounds that it caused."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, results=(*state.play.results, self.caused))


class PiecesFollowed(Event, frozen=True, tag="pieces_followed"):
    """What the log can tell of some unknown positions changed."""

    near: dict[str, Circle | None]
    """By piece, a circle that holds its centre. Null is anywhere."""

    def apply(self, state: AnyState) -> AnyState:
        followed = {piece: replace(state.board[piece], near=near) for piece, near in self.near.items()}
        return replace(state, board=state.board | followed)


class ModelsLeftIdle(Event, frozen=True, tag="models_left_idle"):
    """Models with positions had no move entered in their Movement phase, so the table may have moved them."""

    models: tuple[str, ...]
    """Their ids."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, idle=state.play.idle | {model: state.board[model].at for model in self.models})


class PhaseClosed(Event, frozen=True, tag="phase_closed"):
    """What was remembered for one phase is forgotten."""

    def apply(self, state: AnyState) -> AnyState:
        passing = get_args(PhaseMark)
        marks = {name: tuple(mark for mark in kept if mark not in passing) for name, kept in state.play.marks.items()}
        return with_play(state, marks=marks, dead={}, losses={}, aims={}, blows=(), results=())


class PlayerTurnClosed(Event, frozen=True, tag="player_turn_closed"):
    """What was remembered for one player turn is forgotten, and the seat's pinning and stunning wear off."""

    seat: str

    def apply(self, state: AnyState) -> AnyState:
        for unit in state.play.army(self.seat):
            if unit.pinned:
                state = with_unit(state, unit.id, pinned=unit.pinned - 1)
            for model in unit.models if unit.is_vehicle else ():
                state = _with_model(state, model, stunned=max(0, state.play.models[model].stunned - 1))
        return with_play(state, marks={}, covered={}, distances={}, dead={}, losses={})
