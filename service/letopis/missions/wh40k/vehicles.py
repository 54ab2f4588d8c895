"""Hits on vehicles, what becomes of their passengers, and blasts."""

from typing import Literal

from msgspec.structs import replace

from letopis.engine.geometry import Shape
from letopis.engine.referee import Place, Step
from letopis.engine.rulings import compare
from letopis.engine.values import Point
from letopis.missions.wh40k import charts, clauses, whereabouts
from letopis.missions.wh40k.battle import BattleReferee, FieldedUnit
from letopis.missions.wh40k.events import VehicleDamaged
from letopis.missions.wh40k.ground import formation, set_down, side_toward
from letopis.missions.wh40k.hooks import Hook
from letopis.missions.wh40k.mends import THE_LOG_KNOWS_WHO_IS_NEAR
from letopis.missions.wh40k.morale import LeadershipTest
from letopis.missions.wh40k.profile import profile
from letopis.missions.wh40k.wounds import NO_ARMOUR_SAVE, Harm, TakeHits, ask_cover, failed_saves, lose_wounds

Armour = Literal["front", "side", "rear"]

LANCE_ARMOUR = 12
_SIDES: tuple[Armour, ...] = ("front", "side", "rear")
_EXPLOSION = Harm(clauses.EXPLOSION.id, strength=3)
_EXPLOSION_INSIDE = Harm(clauses.EXPLOSION.id, strength=4)


def armour(referee: BattleReferee, model: str, side: Armour, harm: Harm) -> int:
    value: int = getattr(profile(referee.play, model), side)
    return min(value, LANCE_ARMOUR) if harm.lance else value


def damage_vehicle(referee: BattleReferee, model: str, result: charts.Damage) -> None:
    unit = referee.play.unit_of(model)
    referee.rule(clauses.VEHICLE_DAMAGE, model, seat=unit.seat, result=result)
    referee.emit(VehicleDamaged(model, result))
    if result == "explodes":
        referee.then(Explosion(model))
    if result in ("wrecked", "explodes"):
        referee.then(Wreck(model, result == "explodes"))


class HitVehicle(Step, frozen=True, tag="hit_vehicle"):
    """Roll to penetrate, take any save, and roll on the damage table for each hit that is left."""

    model: str
    hits: int
    side: Armour
    harm: Harm

    def run(self, referee: BattleReferee) -> None:
        play, harm, model = referee.play, self.harm, self.model
        unit, vehicle = play.unit_of(model), play.models[model].card.vehicle
        if model not in unit.models or vehicle is None:
            return
        for margin in penetrate(referee, unit, self):
            if not is_saved(referee, unit, self):
                [face] = harm.roll(referee, clauses.VEHICLE_DAMAGE, unit, 1)
                result = charts.damage(face, glancing=margin == 0, ap=harm.ap, open_topped=vehicle.open_topped)
                damage_vehicle(referee, model, result)
                if result in ("wrecked", "explodes"):
                    return


@Hook
def penetrate(referee: BattleReferee, unit: FieldedUnit, hit: HitVehicle) -> list[int]:
    """By how much each hit that gets through beats the armour."""
    value, dice = armour(referee, hit.model, hit.side, hit.harm), 2 if hit.harm.ordnance else 1
    faces = hit.harm.roll(referee, clauses.PENETRATION, unit, hit.hits * dice)
    totals = [(hit.harm.strength or 0) + max(faces[index : index + dice]) for index in range(0, len(faces), dice)]
    referee.rule(clauses.PENETRATION, hit.model, side=hit.side, armour=value, totals=tuple(totals))
    return [total - value for total in totals if total >= value]


@Hook
def is_saved(referee: BattleReferee, unit: FieldedUnit, hit: HitVehicle) -> bool:
    now = profile(referee.play, hit.model)
    cover = ask_cover(referee, unit, [now.invulnerable]) if hit.harm.cover else None
    return not failed_saves(referee, unit, 1, now.best_save(NO_ARMOUR_SAVE, cover), hit.model)


class Explosion(Step, frozen=True, tag="explosion"):
    """Every model within D6 inches of the hull takes a Strength 3 hit, which cannot harm a vehicle."""

    model: str

    def run(self, referee: BattleReferee) -> None:
        play = referee.play
        seat = play.home(self.model).seat
        if self.model not in referee.state.board:
            return
        [radius] = referee.roll(clauses.EXPLOSION, seat, 1, self.model)
        referee.rule(clauses.EXPLOSION, self.model, inches=radius)
        units = [unit for unit in play.on_table() if not unit.is_vehicle]
        most = {unit.id: whereabouts.in_combat(play, play.unit_of(self.model), unit) for unit in units}
        gaps = {unit.id: whereabouts.gap(referee, [self.model], unit.models, most[unit.id]) for unit in units}
        for name in referee.find_within(clauses.CAUGHT_IN_THE_EXPLOSION, seat, gaps, radius, self.model):
            unit = play.units[name]
            hits = _models_within(referee, unit, self.model, radius, self.model)
            referee.then(TakeHits(name, hits, _EXPLOSION))


class Wreck(Step, frozen=True, tag="wreck"):
    """The vehicle is removed, and its passengers stand where it stood."""

    model: str
    exploded: bool

    def run(self, referee: BattleReferee) -> None:
        play = referee.play
        unit = play.unit_of(self.model)
        if self.model not in unit.models:
            return
        passengers = play.passengers(unit) if self.model == unit.models[0] else None
        if passengers is not None:
            at = referee.position(self.model)
            (referee.rule if at else referee.instruct)(clauses.PASSENGERS_BAIL_OUT, passengers.id, self.model)
            set_down(referee, passengers, formation(play, passengers.models, at))
            shake_passengers(referee, passengers, self.exploded)
        lose_wounds(referee, unit, {self.model: 1})


@Hook
def shake_passengers(referee: BattleReferee, unit: FieldedUnit, exploded: bool) -> None:
    hits = len(unit.models) if exploded else 0
    referee.then(TakeHits(unit.id, hits, _EXPLOSION_INSIDE), LeadershipTest(unit.id, "pinning"))


def lay_blast(referee: BattleReferee, seat: str, source: str, at: Point | None, radius: float, harm: Harm) -> None:
    """A blast has come down, and the seat is asked what is under it if the board cannot tell."""
    missed = at is not None and referee.setup.table.overhang(Shape(at)) > 0
    gaps = {unit.id: whereabouts.gap(referee, at, unit.models) for unit in referee.play.on_table() if not missed}
    for name in referee.find_within(clauses.UNDER_THE_BLAST, seat, gaps, radius, source):
        unit = referee.play.units[name]
        if unit.is_vehicle:
            _blast_vehicles(referee, unit, source, at, radius, harm)
        else:
            referee.then(TakeHits(name, _models_within(referee, unit, at, radius, source), harm))


def _blast_vehicles(
    referee: BattleReferee, unit: FieldedUnit, source: str, at: Point | None, radius: float, harm: Harm
) -> None:
    """Under the hole it is hit on its side. Elsewhere it is hit at half Strength, on the side facing the centre."""
    gaps, models = {model: referee.distance(at, model) for model in unit.models}, list(unit.models)
    if len(models) > 1:
        least = int(referee.has(THE_LOG_KNOWS_WHO_IS_NEAR))
        models = referee.find_within(clauses.UNDER_THE_BLAST, unit.seat, gaps, radius, source, unit.id, at_least=least)
    half = replace(harm, strength=(harm.strength or 0) // 2)
    for model in models:
        if referee.find_contact(clauses.HOLE_IS_OVER_THE_VEHICLE, unit.seat, gaps[model], model, source):
            referee.then(HitVehicle(model, 1, "side", harm))
            continue
        side: Armour = "side"
        if len({armour(referee, model, each, half) for each in _SIDES}) > 1:
            facing = at and side_toward(referee.state.board[model], at)
            known: Armour | None = "side" if facing in ("left", "right") else facing
            side = referee.find_one(clauses.SIDE_FACING_THE_BLAST, unit.seat, known, _SIDES, model, source)
        referee.then(HitVehicle(model, 1, side, half))


def _models_within(referee: BattleReferee, unit: FieldedUnit, place: Place, radius: float, source: str) -> int:
    """How many models are in the reach of a blast that is known to have caught the unit."""
    if len(unit.models) == 1:
        return 1
    spans = [referee.distance(place, model) for model in unit.models]
    inside = [compare(round(span.length, 3), "at_most", radius, referee.tolerance) for span in spans if span]
    known = sum(inside) if len(inside) == len(spans) else None
    least = max(1, sum(inside)) if referee.has(THE_LOG_KNOWS_WHO_IS_NEAR) else 0
    return referee.find_count(
        clauses.MODELS_UNDER_THE_BLAST, unit.seat, known, len(spans), unit.id, source, at_least=least
    )
