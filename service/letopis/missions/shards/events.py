"""What happens to the shards, and what they do to those who carry them."""

from letopis.engine.events import Event, with_play
from letopis.engine.state import AnyState
from letopis.missions.shards.layout import Shard, Square
from letopis.missions.shards.play import FallenBearer, Gift, MoveDuty, Pair, Reward, ShardHolding, Thrall


def _with_holdings(state: AnyState, holdings: dict[Shard, ShardHolding]) -> AnyState:
    """What a unit or a model has by carrying shards goes when they do."""
    play, units = state.play, [holding.unit for holding in holdings.values()]
    return with_play(
        state,
        holdings=holdings,
        thralls={unit: thrall for unit, thrall in play.thralls.items() if unit in units},
        rewards={unit: reward for unit, reward in play.rewards.items() if units.count(unit) > 1},
        broken=tuple(model for model in play.broken if any(each.bearer == model for each in holdings.values())),
    )


class SquareTaken(Event, frozen=True, tag="square_taken"):
    """A seat chose its square."""

    seat: str
    square: Square
    """One of the table's six squares."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, squares=state.play.squares | {self.seat: self.square})


class ShardHeld(Event, frozen=True, tag="shard_held"):
    """A shard is held like this."""

    shard: Shard
    holding: ShardHolding

    def apply(self, state: AnyState) -> AnyState:
        return _with_holdings(state, state.play.holdings | {self.shard: self.holding})


class ShardLost(Event, frozen=True, tag="shard_lost"):
    """A unit lost a shard. One lost `in_melee` goes to whoever wins that combat."""

    shard: Shard
    in_melee: bool = False
    """Whether it was lost in close combat."""

    def apply(self, state: AnyState) -> AnyState:
        holdings = dict(state.play.holdings)
        unit = holdings.pop(self.shard).unit
        spoils = state.play.spoils | {self.shard: unit} if self.in_melee else state.play.spoils
        dropped = tuple(dict.fromkeys((*state.play.dropped, self.shard)))
        return _with_holdings(with_play(state, spoils=spoils, dropped=dropped), holdings)


class ShardsPaired(Event, frozen=True, tag="shards_paired"):
    """These are the pairs of shards that are together."""

    pairs: tuple[Pair, ...]
    """Each pair, by the shards' ids."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, together=self.pairs)


class ShardsReached(Event, frozen=True, tag="shards_reached"):
    """A unit ended a move touching these shards, or the units that hold them. Null is not known."""

    unit: str
    shards: tuple[Shard, ...] | None
    """The shards' ids."""

    def apply(self, state: AnyState) -> AnyState:
        touching = state.play.touching | {self.unit: self.shards}
        return with_play(state, touching={unit: shards for unit, shards in touching.items() if shards is not None})


class BearerFell(Event, frozen=True, tag="bearer_fell"):
    """A bearer died, and its blast joined the queue."""

    bearer: FallenBearer

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, fallen=(*state.play.fallen, self.bearer))


class BearerErased(Event, frozen=True, tag="bearer_erased"):
    """A dead bearer's blast left the queue."""

    model: str

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, fallen=tuple(each for each in state.play.fallen if each.model != self.model))


class BearerBroken(Event, frozen=True, tag="bearer_broken"):
    """A bearer's will broke, for as long as it bears a shard."""

    model: str

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, broken=(*state.play.broken, self.model))


class GiftGiven(Event, frozen=True, tag="gift_given"):
    """A unit received a gift that lasts through the next turn."""

    unit: str
    gift: Gift
    """What the unit has for now."""

    def apply(self, state: AnyState) -> AnyState:
        gifts = state.play.gifts
        return with_play(state, gifts=gifts | {self.unit: (*gifts.get(self.unit, ()), self.gift)})


class RerollSpent(Event, frozen=True, tag="reroll_spent"):
    """A unit used one re-roll."""

    unit: str

    def apply(self, state: AnyState) -> AnyState:
        left = list(state.play.gifts[self.unit])
        left.remove("reroll")
        return with_play(state, gifts=state.play.gifts | {self.unit: tuple(left)})


class GiftsExpired(Event, frozen=True, tag="gifts_expired"):
    """The gifts of the turn before ran out."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, gifts={})


class UnitSubjugated(Event, frozen=True, tag="unit_subjugated"):
    """A unit has this result of the Subjugation table until the game turn ends."""

    unit: str
    result: Thrall
    """The result on the Subjugation table."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, thralls=state.play.thralls | {self.unit: self.result})


class SubjugationLifted(Event, frozen=True, tag="subjugation_lifted"):
    """The results of the Subjugation table ran out."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, thralls={})


class LoyaltyRewarded(Event, frozen=True, tag="loyalty_rewarded"):
    """A unit with two shards chose its reward."""

    unit: str
    reward: Reward
    """Better Ballistic Skill, or Fleet."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, rewards=state.play.rewards | {self.unit: self.reward})


class DutyOwed(Event, frozen=True, tag="duty_owed"):
    """A unit's compulsory move stands like this."""

    duty: MoveDuty

    def apply(self, state: AnyState) -> AnyState:
        others = (duty for duty in state.play.duties if duty.unit != self.duty.unit)
        return with_play(state, duties=(*others, self.duty))


class StrikeReadied(Event, frozen=True, tag="strike_readied"):
    """The orbital strike became available for this Shooting phase."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, strike="ready")


class StrikeCalled(Event, frozen=True, tag="strike_called"):
    """The orbital strike was called."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, strike="called")


class DutiesLapsed(Event, frozen=True, tag="duties_lapsed"):
    """What the mission remembered for one phase is forgotten."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, duties=(), touching={}, spoils={}, strike="none")
