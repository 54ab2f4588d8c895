"""What a seat declares in any Anima Tactics mission. Every position may be left out."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.actions import Action
from letopis.engine.commitments import commitment
from letopis.engine.phrases import Phrase
from letopis.engine.state import AnyState
from letopis.engine.values import Count, Id, Inches, Inconsistent, Name, Point
from letopis.missions.anima.play import AnimaPlay
from letopis.missions.anima.setup import MoveKind

Cause = Literal["own_special", "arbiter_order", "friendly_effect", "enemy_effect", "neutral"]
FRIENDLY_CAUSES: tuple[Cause, ...] = ("own_special", "arbiter_order", "friendly_effect")
Source = Literal["melee", "ranged", "other"]

Amount = Annotated[int, Meta(ge=1, le=1000)]
CounterNumber = Annotated[int, Meta(ge=1, le=10, description="An Infiltration counter, counting from 1.")]
Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]


class Deploy(Action, frozen=True, tag="deploy"):
    """Put a model on the table. Without `at`, the distances that the mission limits may be stated instead.

    `from_enemy` is to the nearest enemy model, which for a leader is the other leader.
    """

    model: Id
    at: Point | None = None
    from_edge: Inches | None = None
    """Without `at`: inches from the seat's own edge."""
    from_centre: Inches | None = None
    """Without `at`: inches from the centre of the table."""
    from_enemy: Inches | None = None
    """Without `at`: inches from the nearest enemy model."""


class Infiltrate(Action, frozen=True, tag="infiltrate"):
    """Deploy a model as counters, each at a point or at null, of which number `real` is the model.

    `real` is never logged: the service puts its `commitment` there instead. A client may make its own, as the
    SHA-256 of `salt:real`. With neither, the secret is kept at the table.
    """

    model: Id
    counters: Annotated[tuple[Point | None, ...], Meta(min_length=1, max_length=10)]
    """Where each counter stands, or null where that is not known."""
    real: CounterNumber | None = None
    commitment: Digest | None = None
    """The SHA-256 of `salt:number`, which fixes the real counter without telling it."""

    def __post_init__(self) -> None:
        if self.real is not None and self.real > len(self.counters):
            raise Inconsistent("real", Phrase("input.not_a_counter"))

    def concealed(self, state: AnyState, salt: Callable[[str], str]) -> Self:
        if self.real is None:
            return self
        label = _label(self.model, self.real, len(self.counters))
        return replace(self, real=None, commitment=commitment(salt(label), str(self.real)))


class EndDeployment(Action, frozen=True, tag="end_deployment"):
    """All the seat's remaining models are on the table, legally, in places that nobody wrote down."""


class PlaceCounter(Action, frozen=True, tag="place_counter"):
    """Put a trap or another counter on the table."""

    at: Point | None = None
    from_centre: Inches | None = None
    """Without `at`: inches from the centre of the table."""


class RemoveCounter(Action, frozen=True, tag="remove_counter"):
    """Take a counter off the table. An Infiltration counter is thereby declared a decoy."""

    counter: Id
    """The counter's id."""


class Activate(Action, frozen=True, tag="activate"):
    """Begin a model's activation, in a game with `check_activations`. A move, pick-up or pass does so by itself."""

    model: Id


class Move(Action, frozen=True, tag="move"):
    """A basic move to a point, by way of `via`, or over a stated `distance`. `bonus` is extra speed, in inches."""

    model: Id
    kind: MoveKind
    """Which basic move. Its AP are paid automatically."""
    to: Point | None = None
    """Where it ends. Without it, its position becomes unknown."""
    via: Annotated[tuple[Point, ...], Meta(max_length=50)] = ()
    """The corners of its path, if that is not straight."""
    distance: Inches | None = None
    """Without positions: how many inches it goes."""
    bonus: Inches = 0.0
    """Extra inches that an effect gives it."""


class SpendAp(Action, frozen=True, tag="spend_ap"):
    """Pay AP for something that the mission does not rule on, such as an attack or a dodge. `note` says what."""

    model: Id
    ap: Amount
    """How many Action Points."""


class GainAp(Action, frozen=True, tag="gain_ap"):
    """A model gains AP from an effect, up to its maximum. `note` says from what."""

    model: Id
    ap: Amount
    """How many Action Points."""


class AnimaEffect(Action, frozen=True, kw_only=True):
    """Something done to a `model`, perhaps `by` another. `ap` is what it cost that other, or else the model itself."""

    model: Id
    by: Id | None = None
    """The id of the model that caused it."""
    ap: Count = 0
    """The AP that it cost that model."""


class Displace(AnimaEffect, frozen=True, tag="displace"):
    """A model is moved by anything but a basic move. The `cause` is friendly or enemy as that model sees it."""

    cause: Cause
    """What moved it. A carrier keeps the artifact only under `enemy_effect` or `neutral`."""
    to: Point | None = None
    """Where it ends. Without it, its position becomes unknown."""


class LoseLp(AnimaEffect, frozen=True, tag="lose_lp"):
    """A model loses LP, and dies at 0 unless it `stays` in play. A blow in melee names its striker in `by`."""

    lp: Amount
    """How many Life Points."""
    source: Source
    """The kind of harm."""
    stays: bool = False
    """Whether the model stays in play at 0 LP."""


class GainLp(AnimaEffect, frozen=True, tag="gain_lp"):
    """A model regains LP, up to those on its card."""

    lp: Amount
    """How many Life Points."""


class Slay(AnimaEffect, frozen=True, tag="slay"):
    """A model dies whatever its LP: to Doom, say, or as a summon that is dismissed."""

    source: Source = "other"
    """The kind of harm."""


class Revive(AnimaEffect, frozen=True, tag="revive"):
    """A dead model returns to the table, with all its LP unless `lp` says otherwise."""

    at: Point | None = None
    lp: Amount | None = None
    """The Life Points that it returns with, if not all."""


class Summon(AnimaEffect, frozen=True, tag="summon"):
    """A model that the roster marks as a summon comes onto the table."""

    at: Point | None = None


class Hide(AnimaEffect, frozen=True, tag="hide"):
    """A model hides, by its own ability or a friend's."""


class Reveal(Action, frozen=True, tag="reveal"):
    """A hidden model is seen, or an infiltrator turns out to be its counter number `counter`.

    The service adds the `salt` that opens a commitment of its making.
    """

    model: Id
    counter: CounterNumber | None = None
    salt: Name | None = None
    """Opens a commitment that the client made itself."""

    def concealed(self, state: AnyState, salt: Callable[[str], str]) -> Self:
        model = state.play.models.get(self.model) if isinstance(state.play, AnimaPlay) else None
        if state.turn == 0 or state.prompt is not None or not (model and model.counters and model.seat == self.seat):
            # It cannot unmask anybody, and even a refusal is logged for both seats to read.
            return replace(self, counter=None, salt=None)
        if self.counter is None or self.salt is not None:
            return self
        return replace(self, salt=salt(_label(self.model, self.counter, len(model.counters))))


class Hypnotise(AnimaEffect, frozen=True, tag="hypnotise"):
    """The seat takes control of an enemy model, until `release`."""


class Release(Action, frozen=True, tag="release"):
    """A hypnotised model obeys its owner again."""

    model: Id


class EndTurn(Action, frozen=True, tag="end_turn"):
    """The seat has nothing more to do this turn. The turn ends when both seats have said so."""


def _label(model: str, counter: int, among: int) -> str:
    # Each counter has its own salt, so a reveal that names the wrong one does not give away the right one.
    # So has each number of counters, or a refused attempt with fewer would tell which of them are decoys.
    return f"infiltrate:{model}:{counter}:{among}"
