"""The six Gifts, rolled at the end of the turn for each shard that is held."""

from msgspec.structs import replace

from letopis.engine.board import Piece
from letopis.engine.events import PiecesMoved
from letopis.engine.geometry import along, shifted, toward, vector
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.shards.events import GiftGiven
from letopis.missions.shards.flight import fly
from letopis.missions.shards.holding import farther_daughters, footprint, let_go, spot
from letopis.missions.shards.layout import CENTRAL, DAUGHTERS, Shard
from letopis.missions.shards.mends import NO_PROWESS_AFTER_THE_END
from letopis.missions.shards.pick_up import TouchShards
from letopis.missions.shards.play import Gift, ShardsReferee
from letopis.missions.shards.victory import ReachShards
from letopis.missions.wh40k import ground, hooks, morale, orders
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.steps import UnitStep

GIFT = Clause("S45")
DISPLACEMENT = Clause("S49")
OUT_OF_THE_VEHICLE = Clause("S50")
HIT_GOES_TO_THE_CENTRAL_SHARD = Clause("S51")
MISHAP = Clause("S52")
UNIT_STAYS = Clause("S53")
UNIT_MAY_STILL_MOVE = Clause("S54")
SHARD_FLIES = Clause("S56")
SHARD_LEAVES = Clause("S56", "leaves")
FARTHER_DAUGHTER = Clause("S56", "farther")
DAUGHTERS_TIE = Clause("S56", "tie")
NERVE = Clause("S57")
CHOSEN_GIFT = Clause("S58")
NO_NEXT_TURN = Clause("S58", "too_late")

LASTING: dict[int, tuple[Clause, Gift]] = {
    1: (Clause("S46"), "aura"),
    2: (Clause("S47", "gift"), "haste"),
    4: (Clause("S55"), "reroll"),
}
CHOICES: tuple[Gift, ...] = ("furious_charge", "bs", "counter_attack")


class GiftStep(Step, frozen=True):
    """For a shard that `unit` held when the turn ended. It is passed over if the unit has lost that shard since."""

    shard: Shard
    unit: str

    def run(self, referee: ShardsReferee) -> None:
        unit = referee.play.units[self.unit]
        if self.shard in referee.play.held(unit):
            self.befall(referee, unit)

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        """Do it, to the unit as it is now."""


class RollGift(GiftStep, frozen=True, tag="roll_gift"):
    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        [face] = hooks.roll_for(referee, GIFT, unit, 1, self.shard)
        referee.rule(GIFT, unit.id, self.shard, gift=face)
        if face in LASTING:
            clause, gift = LASTING[face]
            referee.rule(clause, unit.id, seat=unit.seat)
            referee.emit(GiftGiven(unit.id, gift))
        elif face == 3:
            referee.then(Displacement(self.shard, unit.id))
        elif face == 5:
            referee.then(Flight(self.shard, unit.id))
        elif referee.state.turn >= referee.setup.options.turns and referee.has(NO_PROWESS_AFTER_THE_END):
            referee.rule(NO_NEXT_TURN, unit.id, seat=unit.seat)
        else:
            options = [gift for gift in CHOICES if not referee.play.has_gift(unit, gift)]
            gift = referee.choose(CHOSEN_GIFT, unit.seat, options or CHOICES, unit.id)
            referee.rule(CHOSEN_GIFT, unit.id, seat=unit.seat, choice=gift)
            referee.emit(GiftGiven(unit.id, gift))


def _farther_daughter(referee: ShardsReferee, unit: FieldedUnit, shard: Shard) -> Shard:
    """From a shard, of the daughters that the unit does not hold. Its owner breaks a tie."""
    farthest = farther_daughters(referee, unit, shard)
    daughters = [each for each in DAUGHTERS if each not in referee.play.held(unit)]
    if len(daughters) < 2:
        return daughters[0] if daughters else CENTRAL
    measured = all(referee.position(each) is not None for each in (shard, *daughters))
    known = {each: each in farthest if measured else None for each in daughters}
    found = referee.find_which(FARTHER_DAUGHTER, unit.seat, known, shard)
    return referee.choose(DAUGHTERS_TIE, unit.seat, found or daughters, unit.id)


class Displacement(GiftStep, frozen=True, tag="displacement"):
    """Gift 3. The unit keeps its formation and jumps what lies between, unless it would suffer a mishap."""

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        die = referee.scatter(DISPLACEMENT, unit.seat, unit.id, self.shard)
        inches, origin = sum(hooks.roll_for(referee, DISPLACEMENT, unit, 3, self.shard)), referee.position(self.shard)
        target: Shard | None = None
        if die.hit:
            target = _farther_daughter(referee, unit, self.shard) if CENTRAL in referee.play.held(unit) else CENTRAL
            heading = spot(referee, target)
        else:
            heading = None if origin is None or die.arrow is None else shifted(origin, vector(die.arrow, 1000))
        landing = self._landing(referee, unit, origin, heading, inches, target)
        placed = all(piece.at is not None for piece in landing)
        say = referee.rule if placed else referee.instruct
        say(DISPLACEMENT, unit.id, inches=inches)
        if target is not None:
            say(HIT_GOES_TO_THE_CENTRAL_SHARD, unit.id, target, seat=unit.seat)

        if referee.find(MISHAP, unit.seat, ground.is_mishap(referee, unit, landing), unit.id, self.shard):
            referee.rule(UNIT_STAYS, unit.id, seat=unit.seat)
            referee.rule(UNIT_MAY_STILL_MOVE, unit.id, seat=unit.seat)
            referee.then(Flight(self.shard, unit.id, inches))
            return
        if unit.station == "embarked":
            say(OUT_OF_THE_VEHICLE, unit.id, unit.within or "", seat=unit.seat)
            ground.set_down(referee, unit, landing)
        else:
            referee.emit(PiecesMoved({piece.id: piece.at for piece in landing}))
            orders.disengage(referee, unit.id)
        referee.then(ReachShards(unit.id, voluntary=False), TouchShards(unit.id))

    def _landing(
        self,
        referee: ShardsReferee,
        unit: FieldedUnit,
        origin: Point | None,
        heading: Point | None,
        inches: float,
        target: Shard | None,
    ) -> list[Piece]:
        """Where the models come down. On the way to a shard they stop when the first of them touches it."""
        play, board = referee.play, referee.state.board
        if origin is None or heading is None:
            return ground.formation(play, unit.models, None)
        if unit.station == "embarked":
            bearer = play.holdings[self.shard].bearer
            hull = board[play.outermost(unit).models[0]].shape_at(origin)
            edge = along([origin, ground.hull_edge(hull, heading)]).length + play.piece(bearer).radius
            pieces = ground.formation(
                play, sorted(unit.models, key=lambda model: model != bearer), toward(origin, heading, edge)
            )
        else:
            pieces = [board[model] for model in unit.models]
        step = toward((0.0, 0.0), (heading[0] - origin[0], heading[1] - origin[1]), 1.0)
        if goal := target and footprint(referee, target):
            if any(piece.at is None for piece in pieces):
                return ground.formation(play, unit.models, None)
            for shape in ground.shapes(pieces).values():
                ahead = (shape.centre[0] + step[0], shape.centre[1] + step[1])
                inches = min(inches, ground.travel_to_contact(shape, ahead, goal, referee.tolerance))
        return [
            replace(piece, at=piece.at and shifted(piece.at, (step[0] * inches, step[1] * inches))) for piece in pieces
        ]


class Flight(GiftStep, frozen=True, tag="flight"):
    """Gift 5. The shard leaves the unit; after a mishap it flies the `inches` already rolled."""

    inches: int | None = None

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        shard, held = self.shard, referee.play.held(unit)
        inches = self.inches or sum(hooks.roll_for(referee, SHARD_FLIES, unit, 3, shard))
        target = _farther_daughter(referee, unit, shard)
        let_go(referee, SHARD_LEAVES, shard)
        fly(referee, SHARD_FLIES, unit.seat, shard, spot(referee, target), inches, held, heading=target)
        referee.then(Nerve(unit.id))


class Nerve(UnitStep, frozen=True, tag="nerve"):
    """Gift 5's test, a Morale test in effect. A failure wounds nobody, and passengers do not fall back."""

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        if not morale.passes(referee, NERVE, unit, "morale") and unit.station == "table":
            morale.fall_back(referee, unit)
