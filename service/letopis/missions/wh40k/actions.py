"""What players do and report in a battle. Every position may be left out."""

from typing import Annotated, Literal

from msgspec import Meta

from letopis.engine.actions import Action
from letopis.engine.values import Count, Degrees, Id, Inches, Point, Value
from letopis.missions.wh40k.battle import MoveKind
from letopis.missions.wh40k.charts import Damage
from letopis.missions.wh40k.profile import Trait
from letopis.missions.wh40k.roster import Save

Positions = Annotated[dict[Id, Point], Meta(max_length=1000, description="Where each model ends.")]
Touching = Annotated[
    tuple[Id, ...],
    Meta(max_length=32, description="Without positions: all the markers and units that it ends touching."),
]
Ground = Literal["open", "difficult", "dangerous"]
Obstacle = Literal["terrain_in_the_way", "models_in_the_way", "enemy_out_of_sight"]
Attack = Literal["shooting", "melee", "explosion", "other"]
TestKind = Literal["morale", "pinning", "leadership"]


class DeployUnit(Action, frozen=True, tag="deploy_unit"):
    """Set a unit up: on the table (model by model, around `at`, or with no position), `aboard`, or in `reserve`."""

    unit: Id
    to: Positions = {}
    at: Point | None = None
    """The point around which the unit is set, if `to` does not place each model."""
    facing: Degrees | None = None
    aboard: Id | None = None
    """The id of the transport in which it starts."""
    reserve: Literal["reserve", "outflank", "deep_strike"] | None = None
    """Holds it back, to arrive in this way."""


class DeployArmy(Action, frozen=True, tag="deploy_army"):
    """Set up the rest of the army with no positions, and in reserve where the roster says so."""

    aboard: Annotated[dict[Id, Id], Meta(max_length=1000)] = {}
    """Each embarked unit's transport."""


class ArriveUnit(Action, frozen=True, tag="arrive_unit"):
    """Bring on the reserve that is due: where it ends its move, or where its Deep Strike is aimed."""

    unit: Id
    to: Positions = {}
    at: Point | None = None
    """The point around which the unit is set, if `to` does not place each model."""
    facing: Degrees | None = None
    distance: Inches | None = None
    """Without positions: how many inches it comes on."""
    terrain: Ground = "open"
    """The ground that the move crosses, where the table's plan does not show it."""


class RollDistance(Action, frozen=True, tag="roll_distance"):
    """Roll for a move whose length the dice decide, before making it. `kind` defaults to the phase's own."""

    unit: Id
    kind: MoveKind | None = None
    """The kind of move, if not the phase's own."""
    terrain: Ground = "open"
    """The ground that the move crosses, where the table's plan does not show it."""


class MoveUnit(Action, frozen=True, tag="move_unit"):
    """Move a unit `by` one vector, model by model `to` positions, or with no position and perhaps a `distance`.

    `kind` defaults to the phase's own: a Scout move, a move, a run, or a charge at the `target`. `terrain` is what it
    crossed that the table's plan does not show. An `obstacle` excuses the direction of a compulsory move.
    """

    unit: Id
    kind: MoveKind | None = None
    """The kind of move, if not the phase's own."""
    target: Id | None = None
    """The id of the unit that it charges."""
    by: Point | None = None
    """Inches east and north by which every model moves."""
    to: Positions = {}
    via: Annotated[dict[Id, Annotated[tuple[Point, ...], Meta(max_length=16)]], Meta(max_length=1000)] = {}
    """The corners of a model's path, if it is not straight."""
    facing: Degrees | None = None
    distance: Inches | None = None
    """Without positions: how many inches it goes."""
    touching: Touching | None = None
    terrain: Ground = "open"
    """The ground that the move crosses, where the table's plan does not show it."""
    obstacle: Obstacle | None = None
    """The stated reason why a compulsory move fell short."""


class EmbarkUnit(Action, frozen=True, tag="embark_unit"):
    """Walk a unit to a transport, if it has not moved yet, and board. `distance` is its farthest model's from it."""

    unit: Id
    transport: Id
    """The transport's id as a unit."""
    distance: Inches | None = None
    """Without positions: its farthest model's gap from the transport, in inches."""
    terrain: Ground = "open"
    """The ground that the move crosses, where the table's plan does not show it."""


class DisembarkUnit(Action, frozen=True, tag="disembark_unit"):
    """Set passengers down beside their transport. `distance` is the farthest one's gap from the hull."""

    unit: Id
    to: Positions = {}
    at: Point | None = None
    """The point around which the unit is set, if `to` does not place each model."""
    distance: Inches | None = None
    """Without positions: the farthest model's gap from the hull, in inches."""
    touching: Touching | None = None
    terrain: Ground = "open"
    """The ground that the move crosses, where the table's plan does not show it."""


class JoinUnit(Action, frozen=True, tag="join_unit"):
    """An independent character joins a unit, before either is deployed or in the Movement phase."""

    character: Id
    """The independent character's id as a unit."""
    unit: Id
    distance: Inches | None = None
    """Without positions: inches between the character and the unit."""


class LeaveUnit(Action, frozen=True, tag="leave_unit"):
    """An independent character leaves the unit that it has joined, with whatever it bears."""

    character: Id
    """The independent character's id as a unit."""


class DeclareTarget(Action, frozen=True, tag="declare_target"):
    """A unit shoots or fights. It need be entered only where the mission has a roll to make first.

    Any characteristic that it is `using` is checked against its present profile.
    """

    unit: Id
    target: Id
    """The id of the unit that is attacked."""
    using: Annotated[dict[Trait, Count], Meta(max_length=13)] = {}
    """By characteristic, the value that the attack is worked out with."""


class SaveTaken(Value, frozen=True):
    """A kind of save that a unit took and, if given, the roll that it needed."""

    kind: Literal["armour", "invulnerable", "cover"]
    """The kind of save."""
    needing: Save | None = None


SavesTaken = Annotated[tuple[SaveTaken, ...], Meta(max_length=16)]


class ReportWounds(Action, frozen=True, tag="report_wounds"):
    """Ordinary combat cost a unit these wounds: a model is listed once for each wound that it lost.

    `kind` defaults to the phase's own. `by` is the attacking unit.
    """

    unit: Id
    models: Annotated[tuple[Id, ...], Meta(max_length=1000)] = ()
    """A model's id for each wound that was lost."""
    by: Id | None = None
    """The id of the attacking unit."""
    kind: Attack | None = None
    """The kind of attack, if not the phase's own."""
    saves: SavesTaken = ()
    """The saves that were taken, to be checked against the mission's bans."""


class ReportDamage(Action, frozen=True, tag="report_damage"):
    """Ordinary combat gave a vehicle this result. `armour` is the value that the hit was rolled against."""

    unit: Id
    result: Damage | None = None
    """The result on the damage table."""
    model: Id | None = None
    """Which of the unit's vehicles."""
    by: Id | None = None
    """The id of the attacking unit."""
    kind: Attack | None = None
    """The kind of attack, if not the phase's own."""
    armour: Count | None = None
    """The armour value that the hit was rolled against."""
    saves: SavesTaken = ()
    """The saves that were taken, to be checked against the mission's bans."""


class ReportCombat(Action, frozen=True, tag="report_combat"):
    """A round of close combat is over, and these are the wounds that each unit caused."""

    caused: Annotated[dict[Id, Count], Meta(min_length=1, max_length=100)]
    """By unit, the wounds that it caused."""


class SweepUnit(Action, frozen=True, tag="sweep_unit"):
    """The winner of a close combat makes a sweeping advance on a `target` that fell back from it."""

    unit: Id
    target: Id
    """The id of the unit that fell back."""


class TakeTest(Action, frozen=True, tag="take_test"):
    """Ordinary play calls for a test on a unit's Leadership."""

    unit: Id
    kind: TestKind = "morale"
    """The kind of test."""
    modifier: Annotated[int, Meta(ge=-10, le=10)] = 0
    """Added to the unit's Leadership."""


class ReportFallBack(Action, frozen=True, tag="report_fall_back"):
    """Something other than a failed test forces a unit to fall back."""

    unit: Id


class EndPhase(Action, frozen=True, tag="end_phase"):
    """End the phase. An `obstacle` is the stated reason for any compulsory move that fell short."""

    obstacle: Obstacle | None = None
    """The stated reason why a compulsory move fell short."""


class EndPlayerTurn(Action, frozen=True, tag="end_player_turn"):
    """End this phase and the rest of the player turn. An `obstacle` is as for `end_phase`."""

    obstacle: Obstacle | None = None
    """The stated reason why a compulsory move fell short."""
