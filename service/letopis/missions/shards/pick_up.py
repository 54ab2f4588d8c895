"""Picking a shard up, and what its new unit gains: the Great Gift and Gratitude for Loyalty."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import get_args

from msgspec.structs import replace

from letopis.engine.events import MarkerTaken
from letopis.engine.geometry import Interval
from letopis.engine.referee import Length
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.shards.actions import Boon, ChooseBoons, TakeShard
from letopis.missions.shards.events import LoyaltyRewarded, ShardHeld
from letopis.missions.shards.holding import farther_daughters, footprint, let_go
from letopis.missions.shards.layout import CENTRAL, SHARDS, Shard
from letopis.missions.shards.play import Reward, ShardHolding, ShardsPlay, ShardsReferee, ShardsState, free_shards, pair
from letopis.missions.shards.release import bring_together, settle
from letopis.missions.shards.victory import ReachShards, body, has_reached
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k import coherency, orders, whereabouts
from letopis.missions.wh40k.battle import FieldedUnit, MoveKind
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.mends import THE_LOG_KNOWS_WHO_IS_NEAR
from letopis.missions.wh40k.steps import TableStep, UnitStep

BEARER_TOUCHES_THE_SHARD = Clause("S16", "contact")
BEARER_COULD_HAVE_GOT_THERE = Clause("S16", "too_far")
MOVE_ENDED_AT_THE_SHARD = Clause("S16", "denied")
AT_THE_END_OF_A_MOVE = Clause("S16", "moment")
SHARD_HAS_APPEARED = Clause("S16", "absent")
OFFERED = Clause("S16", "offer")
PICKED_UP = Clause("S16")
NO_MONSTERS = Clause("S20")
NO_VEHICLES = Clause("S21")
TWO_SHARDS_AT_MOST = Clause("S22")
NO_HANDING_OVER = Clause("S25")
DROPPED_SHARD_IS_TAKEN = Clause("S28")
INVULNERABLE_SAVES_END = Clause("S59")
THREE_BOONS = Clause("S95")
NOT_WOUNDS_OR_TOUGHNESS = Clause("S96")
SAVE_STOPS_AT_THREE = Clause("S97")
GREAT_GIFT_GRANTS_A_SAVE = Clause("S98")
BEARERS_TOUCH = Clause("S102", "bearers")
FLEET_OR_BS = Clause("S106")
SAVE_IMPROVES = Clause("S107")

BOONS: tuple[Boon, ...] = ("ws", "bs", "s", "i", "a", "ld", "save")


def possible_bearers(play: ShardsPlay, unit: FieldedUnit) -> list[str]:
    return [model for model in unit.models if play.home(model).type not in ("monster", "vehicle", "walker")]


def is_moment_to_take(state: ShardsState, unit: FieldedUnit) -> bool:
    """The unit has ended a move of its own will in this phase, or is free to stand still for one."""
    play = state.play
    if state.phase not in orders.PLAYER_PHASES or unit.falling_back or unit.pinned:
        return False
    if play.marked(unit.id, "moved"):
        blows = play.marked(unit.id, "fought") or any(play.marked(name, "hurt") for name in play.combat(unit))
        return play.has_made(unit, "consolidate") or not blows
    standing = (state.phase, state.active) == ("movement", unit.seat) and not play.has_made(unit, "deep_strike")
    return standing and play.hindrance(unit) is None


def take_shard(referee: ShardsReferee, action: TakeShard) -> None:
    play, bearer, shard = referee.play, action.bearer, action.shard
    unit = orders.own_unit(referee, action.seat, orders.unit_of_model(referee, bearer).id, "table")
    referee.insist(base.MODEL_IS_OF_THE_UNIT, bearer in unit.models, bearer, unit.id)
    referee.insist(SHARD_HAS_APPEARED, shard in referee.state.board, shard)

    referee.expect(NO_HANDING_OVER, shard not in play.holdings, shard)
    referee.forbid(NO_MONSTERS, play.home(bearer).type == "monster", bearer)
    referee.forbid(NO_VEHICLES, unit.is_vehicle, bearer)
    referee.require_count(TWO_SHARDS_AT_MOST, len({*play.held(unit), shard}), "at_most", 2, "shards", unit.id)
    referee.expect(AT_THE_END_OF_A_MOVE, is_moment_to_take(referee.state, unit), unit.id)
    if not all(play.marked(model, _kind_ended(referee, unit)) for model in unit.models):
        coherency.check_coherency(referee, unit, coherency.spread(referee, unit))
    if shard in play.holdings:
        let_go(referee, NO_HANDING_OVER, shard)
    else:
        _check_touches(referee, unit, bearer, shard)
    whereabouts.follow_to(referee, unit, bearer, shard)

    if shard in play.dropped:
        referee.rule(DROPPED_SHARD_IS_TAKEN, unit.id, shard, seat=unit.seat)
    referee.emit(DeedMarked("moved", (unit.id,)), DeedMarked("took_shard", (unit.id,)))
    referee.emit(DeedMarked(_kind_ended(referee, unit), unit.models))
    stated = None if play.marked(unit.id, "out_of_touch") else play.touching.get(unit.id)
    referee.then(ReachShards(unit.id, stated=stated, linked=_linked(referee, shard)))
    hand_to(referee, PICKED_UP, unit, {shard: bearer})
    referee.then(TouchShards(unit.id))


def _check_touches(referee: ShardsReferee, unit: FieldedUnit, bearer: str, shard: Shard) -> None:
    """The pick-up attests the contact, unless the log already tells otherwise."""
    play, gap = referee.play, referee.gap(bearer, shard)
    if gap is None and referee.has(THE_LOG_KNOWS_WHO_IS_NEAR) and play.home(bearer).id == unit.id:
        stands = not (play.marked(unit.id, "out_of_touch") or play.marked(unit.id, "took_shard"))
        denied = stands and shard not in play.touching.get(unit.id, SHARDS)
        referee.expect(MOVE_ENDED_AT_THE_SHARD, not denied, unit.id, shard)
    whereabouts.check_reach(referee, BEARER_COULD_HAVE_GOT_THERE, [bearer], [shard], bearer, shard)
    referee.require_contact(BEARER_TOUCHES_THE_SHARD, gap, bearer, shard)


def _linked(referee: ShardsReferee, shard: Shard) -> tuple[Shard, ...]:
    """The shards that one is connected with as it lies: it touches them, or any model of a unit that holds them."""
    others = (other for other in SHARDS if other != shard and other in referee.state.board)
    return tuple(
        other
        for other in others
        if pair(shard, other) in referee.play.together or referee.in_contact(shard, body(referee, other))
    )


def _kind_ended(referee: ShardsReferee, unit: FieldedUnit) -> MoveKind:
    """A pick-up ends the move for those models too that have not made it yet."""
    if referee.state.phase == "assault":
        return "consolidate" if referee.play.has_made(unit, "consolidate") else "charge"
    return "run" if referee.state.phase == "shooting" else "move"


def hand_to(referee: ShardsReferee, clause: Clause, unit: FieldedUnit, bearers: Mapping[Shard, str]) -> None:
    """Free shards go to their bearers. The unit chooses its bonuses before any Release, where the shard lay."""
    lay, had = {shard: referee.position(shard) for shard in bearers}, referee.play.held(unit)
    for shard, bearer in bearers.items():
        referee.award(clause, unit.seat, 1, bearer, shard)
        referee.emit(MarkerTaken(shard, bearer), ShardHeld(shard, ShardHolding(unit.id, bearer)))
    if not had:
        referee.rule(INVULNERABLE_SAVES_END, unit.id, seat=unit.seat)
    if CENTRAL in bearers:
        if referee.setup.options.farther_daughter == "fixed_at_pick_up":
            pulls = farther_daughters(referee, unit, CENTRAL)
            referee.emit(ShardHeld(CENTRAL, replace(referee.play.holdings[CENTRAL], pulls=pulls)))
        referee.then(GreatGift(unit.id))
    unite(referee, unit, lay)


def unite(referee: ShardsReferee, unit: FieldedUnit, lay: Mapping[Shard, Point | None]) -> None:
    """A unit that has come to hold two shards is rewarded, and they meet where the new one lay."""
    for a, b in combinations(referee.play.held(unit), 2):
        referee.then(Gratitude(unit.id))
        bring_together(referee, (a, b), lay[a] if a in lay else lay.get(b))


class GreatGift(UnitStep, frozen=True, tag="great_gift"):
    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        if CENTRAL not in referee.play.held(unit):
            return
        action = referee.wait_for(THREE_BOONS, unit.seat, ChooseBoons, unit.id, choices={"characteristics": BOONS})
        boons = action.characteristics
        referee.expect(THREE_BOONS, len(set(boons)) == len(boons) == 3, unit.id)
        referee.require(NOT_WOUNDS_OR_TOUGHNESS, set(boons) <= set(BOONS), unit.id)
        referee.emit(ShardHeld(CENTRAL, replace(referee.play.holdings[CENTRAL], boons=boons)))
        referee.rule(THREE_BOONS, unit.id, seat=unit.seat, boons=boons)
        if "save" in boons:
            referee.rule(SAVE_STOPS_AT_THREE, unit.id, seat=unit.seat)
        referee.rule(GREAT_GIFT_GRANTS_A_SAVE, unit.id, seat=unit.seat)


class Gratitude(UnitStep, frozen=True, tag="gratitude"):
    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        if len(referee.play.held(unit)) > 1 and unit.id not in referee.play.rewards:
            reward: Reward = referee.choose(FLEET_OR_BS, unit.seat, get_args(Reward), unit.id)
            referee.rule(FLEET_OR_BS, unit.id, seat=unit.seat, reward=reward)
            referee.rule(SAVE_IMPROVES, unit.id, seat=unit.seat)
            referee.emit(LoyaltyRewarded(unit.id, reward))


class OfferPickUp(TableStep, frozen=True, tag="offer_pick_up"):
    """A unit with one shard that has reached a free one may take it before the two set anything off."""

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        play = referee.play
        shards = [shard for shard in play.touching.get(unit.id, ()) if shard in free_shards(referee.state)]
        bearers = possible_bearers(play, unit)
        if shards and bearers and len(play.held(unit)) == 1:
            choices: dict[str, Sequence[str]] = {"bearer": bearers, "shard": shards}
            if action := referee.window(OFFERED, unit.seat, TakeShard, unit.id, choices=choices, shards=tuple(shards)):
                orders.check_members(referee, unit, [action.bearer])
                take_shard(referee, action)
                return
        referee.then(TouchShards(unit.id))


class TouchShards(TableStep, frozen=True, tag="touch_shards"):
    """Of the shards that a unit has reached, only those that its bearers touch come together with its own."""

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        play, touching = referee.play, {}
        held, reached = play.held(unit), play.touching.get(unit.id, ())
        for own in held:
            for other in (shard for shard in SHARDS if shard not in held):
                gap = self._gap(referee, unit, own, other) if other in reached else None
                touches = other in reached and referee.find_contact(BEARERS_TOUCH, unit.seat, gap, own, other)
                touching[pair(own, other)] = touches
        settle(referee, touching)

    @staticmethod
    def _gap(referee: ShardsReferee, unit: FieldedUnit, own: Shard, other: Shard) -> Length:
        """Where a unit is one model, it is the bearer that has touched."""
        play, gap = referee.play, referee.gap(footprint(referee, own), footprint(referee, other))
        units = [each for each in (unit, play.holder(other)) if each]
        lone = all(len(each.models) == 1 and not play.dead.get(each.id) for each in units)
        certain = referee.has(THE_LOG_KNOWS_WHO_IS_NEAR) and lone and has_reached(play, unit, other)
        return Interval(0.0, 0.0) if gap is None and certain else gap
