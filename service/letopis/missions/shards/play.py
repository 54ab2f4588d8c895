"""Where the shards are, and what they are doing to the armies."""

from typing import Literal

from letopis.engine.referee import Referee
from letopis.engine.state import State
from letopis.engine.values import Point, Value
from letopis.missions.shards.actions import Boon
from letopis.missions.shards.layout import SHARDS, Shard, Square
from letopis.missions.shards.setup import ShardsSetup
from letopis.missions.wh40k.battle import Battle, FieldedUnit, fielded

Gift = Literal["aura", "haste", "reroll", "furious_charge", "bs", "counter_attack"]
Thrall = Literal["leadership_7", "frenzy", "broken_will"]
Reward = Literal["fleet", "bs"]
Strike = Literal["none", "ready", "called"]
Pair = tuple[Shard, Shard]


class ShardHolding(Value, frozen=True, omit_defaults=True):
    """A shard in a unit's hands, which it stays until a dead bearer's blast is over.

    The central shard has its three `boons`, and the daughters that it `pulls` toward if those were fixed at pick-up.
    """

    unit: str
    bearer: str
    """The id of the model that bears it."""
    boons: tuple[Boon, ...] = ()
    """The characteristics that the central shard improves."""
    pulls: tuple[Shard, ...] = ()
    """The daughters that the central shard pulls toward."""


class FallenBearer(Value, frozen=True, omit_defaults=True):
    """A dead bearer whose blast is still to come, from a base of this `radius` or the hull that it was `inside`."""

    model: str
    unit: str
    at: Point | None = None
    radius: float = 0.0
    """The radius of its base, in inches."""
    killer: str | None = None
    """The seat that killed it, if any did."""
    in_melee: bool = False
    """Whether it died in close combat."""
    inside: str | None = None
    """The vehicle that it was in, if any."""


class DutyProgress(Value, frozen=True, omit_defaults=True):
    """Toward one target: the `room` that there was to close, and the inches `closed`. Null is not known."""

    target: str
    """The target's id."""
    room: float | None = None
    """The inches that there were to close."""
    closed: float | None = None
    """The inches that it came nearer."""


class MoveDuty(Value, frozen=True, omit_defaults=True):
    """A move that a unit owes toward any one of its `targets`, at its transport's speed if it is `riding`.

    A `stranded` unit sits in a vehicle that cannot move, and one that was `within_reach` of its shard must take it.
    `progress` is empty until it moves, and `stated` is the distance that its owner gave in place of positions.
    """

    kind: Literal["desire", "pull", "rage", "charge"]
    """Desire for Power, the Pull of Ages, Rage, or a frenzied charge that some models have begun."""
    unit: str
    targets: tuple[str, ...]
    """The ids of what it may make for."""
    riding: float | None = None
    """Its transport's speed in inches, if it is aboard one."""
    stranded: bool = False
    """Whether it sits in a vehicle that cannot move."""
    within_reach: bool = False
    """Whether it has been within reach of its shard."""
    progress: tuple[DutyProgress, ...] = ()
    """How it has done toward each target."""
    stated: float | None = None
    """The inches that its owner gave in place of positions."""
    pace: float | None = None
    """The inches on foot that it is held to, if its unit has changed in this phase."""


class ShardsPlay(Battle, frozen=True, kw_only=True):
    """`dropped` shards have been lost once. Pairs that are `together` have had their Release and not parted since.

    For one phase, `touching` holds the shards that a unit reached, `spoils` those that a unit's bearer died with in
    close combat, and `strike` whether the orbital strike is there to be called.

    A unit marked `cowed` has no model willing to attack, and a `spared` one came out of a wreck with a shard. What an
    `out_of_touch` one reached with its move is no longer known, because a shard has moved or fallen since.
    """

    squares: dict[str, Square] = {}
    holdings: dict[Shard, ShardHolding] = {}
    dropped: tuple[Shard, ...] = ()
    together: tuple[Pair, ...] = ()
    fallen: tuple[FallenBearer, ...] = ()
    gifts: dict[str, tuple[Gift, ...]] = {}
    thralls: dict[str, Thrall] = {}
    rewards: dict[str, Reward] = {}
    broken: tuple[str, ...] = ()
    duties: tuple[MoveDuty, ...] = ()
    touching: dict[str, tuple[Shard, ...]] = {}
    spoils: dict[Shard, str] = {}
    strike: Strike = "none"

    def held(self, unit: FieldedUnit) -> tuple[Shard, ...]:
        return tuple(shard for shard in SHARDS if shard in self.holdings and self.holdings[shard].unit == unit.id)

    def borne(self, model: str) -> tuple[Shard, ...]:
        return tuple(shard for shard in SHARDS if shard in self.holdings and self.holdings[shard].bearer == model)

    def aboard(self, transport: FieldedUnit) -> tuple[Shard, ...]:
        """The shards inside a vehicle."""
        passengers = self.passengers(transport)
        return self.held(passengers) if passengers else ()

    def holder(self, shard: Shard) -> FieldedUnit | None:
        return self.units[self.holdings[shard].unit] if shard in self.holdings else None

    def is_embarked(self, shard: Shard) -> bool:
        holder = self.holder(shard)
        return holder is not None and holder.station == "embarked"

    def gifted(self, unit: FieldedUnit) -> list[tuple[str, Gift]]:
        """A unit's gifts, each with whose it is: its own, and those that a character had when it joined."""
        joined = (name for name in self.gifts if self.units[name].station == "joined")
        owners = (unit.id, *(name for name in joined if self.units[name].within == unit.id))
        return [(owner, gift) for owner in owners for gift in self.gifts.get(owner, ())]

    def gifts_of(self, unit: FieldedUnit) -> tuple[Gift, ...]:
        return tuple(gift for _, gift in self.gifted(unit)) if self.gifts else ()

    def has_gift(self, unit: FieldedUnit, gift: Gift) -> bool:
        return gift in self.gifts_of(unit)

    def is_frenzied(self, unit: FieldedUnit) -> bool:
        return self.thralls.get(unit.id) == "frenzy"

    def duty(self, unit: FieldedUnit) -> MoveDuty | None:
        return next((duty for duty in self.duties if duty.unit == unit.id), None)

    @property
    def is_whole(self) -> bool:
        """Any two pairs of the three shards make one group."""
        return len(self.together) >= 2


ShardsState = State[ShardsSetup, ShardsPlay]
ShardsReferee = Referee[ShardsSetup, ShardsPlay]


def opening_play(setup: ShardsSetup) -> ShardsPlay:
    return ShardsPlay(**fielded({entrant.seat: entrant.roster for entrant in setup.seats if entrant.roster}))


def pair(a: Shard, b: Shard) -> Pair:
    return (a, b) if SHARDS.index(a) < SHARDS.index(b) else (b, a)


def free_shards(state: ShardsState) -> tuple[Shard, ...]:
    return tuple(shard for shard in SHARDS if shard in state.board and shard not in state.play.holdings)
