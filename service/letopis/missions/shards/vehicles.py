"""Hits on vehicles, what becomes of their passengers, and the Curse of the Machine."""

from typing import Literal

from letopis.engine.events import MarkerTaken
from letopis.engine.referee import Place, Step
from letopis.engine.rulings import Clause, compare
from letopis.missions.shards import whereabouts
from letopis.missions.shards.mends import THE_LOG_KNOWS_WHO_IS_NEAR
from letopis.missions.shards.morale import LeadershipTest
from letopis.missions.shards.play import ShardsReferee
from letopis.missions.shards.profiles import profile
from letopis.missions.shards.rolls import roll_for
from letopis.missions.shards.wounds import NO_ARMOUR_SAVE, Harm, TakeHits, ask_cover, failed_saves, lose_wounds
from letopis.missions.wh40k import charts
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked, VehicleDamaged
from letopis.missions.wh40k.ground import formation, set_down

CURSED_ARMOUR = Clause("S80")
NO_SAVES = Clause("S81")
PASSENGERS_ARE_UNHARMED = Clause("S82")
PASSENGERS_TAKE_NO_TEST = Clause("S83")

Armour = Literal["front", "side", "rear"]

LANCE_ARMOUR = 12
_EXPLOSION = Harm(base.EXPLOSION.id, strength=3)
_EXPLOSION_INSIDE = Harm(base.EXPLOSION.id, strength=4)


def armour(referee: ShardsReferee, model: str, side: Armour, harm: Harm) -> int:
    value: int = getattr(profile(referee.play, model), side)
    return min(value, LANCE_ARMOUR) if harm.lance else value


def take_out(referee: ShardsReferee, passengers: FieldedUnit) -> None:
    """Shards that rode in a vehicle are with their bearers again."""
    play = referee.play
    bearers = {shard: play.holdings[shard].bearer for shard in play.held(passengers)}
    referee.emit(*(MarkerTaken(shard, model) for shard, model in bearers.items() if play.models[model].wounds))


def damage_vehicle(referee: ShardsReferee, model: str, result: charts.Damage) -> None:
    unit = referee.play.unit_of(model)
    referee.rule(base.VEHICLE_DAMAGE, model, seat=unit.seat, result=result)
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

    def run(self, referee: ShardsReferee) -> None:
        play, harm, model = referee.play, self.harm, self.model
        unit, vehicle = play.unit_of(model), play.models[model].card.vehicle
        if model not in unit.models or vehicle is None:
            return
        if cursed := play.aboard(unit):
            referee.rule(CURSED_ARMOUR, unit.id, seat=unit.seat)
        value, dice = armour(referee, model, self.side, harm), 2 if harm.ordnance else 1
        faces = self._roll(referee, base.PENETRATION, unit, self.hits * dice)
        totals = [(harm.strength or 0) + max(faces[index : index + dice]) for index in range(0, len(faces), dice)]
        referee.rule(base.PENETRATION, model, side=self.side, armour=value, totals=tuple(totals))

        results = []
        for total in (total for total in totals if total >= value):
            if cursed:
                referee.rule(NO_SAVES, unit.id, seat=unit.seat)
            elif not failed_saves(referee, unit, 1, self._save(referee, unit), model):
                continue
            [face] = self._roll(referee, base.VEHICLE_DAMAGE, unit, 1)
            results.append(charts.damage(face, glancing=total == value, ap=harm.ap, open_topped=vehicle.open_topped))
            damage_vehicle(referee, model, results[-1])
            if results[-1] in ("wrecked", "explodes"):
                return

    def _roll(self, referee: ShardsReferee, clause: Clause, unit: FieldedUnit, count: int) -> list[int]:
        roller = self.harm.roller
        return (
            roll_for(referee, clause, unit, count) if roller is None else referee.roll(clause, roller, count, unit.id)
        )

    def _save(self, referee: ShardsReferee, unit: FieldedUnit) -> int | None:
        now = profile(referee.play, self.model)
        return now.best_save(NO_ARMOUR_SAVE, ask_cover(referee, unit, [now.invulnerable]) if self.harm.cover else None)


class Explosion(Step, frozen=True, tag="explosion"):
    """Every model within D6 inches of the hull takes a Strength 3 hit, which cannot harm a vehicle."""

    model: str

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        seat = play.home(self.model).seat
        if self.model not in referee.state.board:
            return
        [radius] = referee.roll(base.EXPLOSION, seat, 1, self.model)
        referee.rule(base.EXPLOSION, self.model, inches=radius)
        units = [unit for unit in play.on_table() if not unit.is_vehicle]
        most = {unit.id: whereabouts.in_combat(play, play.unit_of(self.model), unit) for unit in units}
        gaps = {unit.id: whereabouts.gap(referee, [self.model], unit.models, most[unit.id]) for unit in units}
        for name in referee.find_within(base.CAUGHT_IN_THE_EXPLOSION, seat, gaps, radius, self.model):
            unit = play.units[name]
            hits = models_within(referee, unit, self.model, radius, self.model)
            referee.then(TakeHits(name, hits, _EXPLOSION))


def models_within(referee: ShardsReferee, unit: FieldedUnit, place: Place, radius: float, source: str) -> int:
    """How many models are in the reach of a blast that is known to have caught the unit."""
    if len(unit.models) == 1:
        return 1
    spans = [referee.distance(place, model) for model in unit.models]
    inside = [compare(round(span.length, 3), "at_most", radius, referee.tolerance) for span in spans if span]
    known = sum(inside) if len(inside) == len(spans) else None
    least = max(1, sum(inside)) if referee.has(THE_LOG_KNOWS_WHO_IS_NEAR) else 0
    return referee.find_count(
        base.MODELS_UNDER_THE_BLAST, unit.seat, known, len(spans), unit.id, source, at_least=least
    )


class Wreck(Step, frozen=True, tag="wreck"):
    """The vehicle is removed, and its passengers stand where it stood."""

    model: str
    exploded: bool

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        unit = play.unit_of(self.model)
        if self.model not in unit.models:
            return
        passengers = play.passengers(unit) if self.model == unit.models[0] else None
        if passengers is not None:
            at = referee.position(self.model)
            (referee.rule if at else referee.instruct)(base.PASSENGERS_BAIL_OUT, passengers.id, self.model)
            set_down(referee, passengers, formation(play, passengers.models, at))
            take_out(referee, passengers)
            if play.held(passengers):
                referee.rule(PASSENGERS_ARE_UNHARMED, passengers.id, seat=unit.seat)
                referee.rule(PASSENGERS_TAKE_NO_TEST, passengers.id, seat=unit.seat)
                referee.emit(DeedMarked("spared", (passengers.id,)))
            else:
                hits = len(passengers.models) if self.exploded else 0
                referee.then(TakeHits(passengers.id, hits, _EXPLOSION_INSIDE), LeadershipTest(passengers.id, "pinning"))
        lose_wounds(referee, unit, {self.model: 1})
