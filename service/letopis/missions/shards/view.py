"""A game of Shards as readers see it."""

from typing import Literal

from msgspec.structs import replace

from letopis.engine.board import Zone, position
from letopis.engine.display import Display, MarkerSign
from letopis.engine.rulings import Clause, Remark, remark
from letopis.engine.values import Point, Value
from letopis.missions.shards import layout
from letopis.missions.shards.play import Gift, ShardsPlay, ShardsState, Thrall
from letopis.missions.shards.strikes import PUNISHMENT_SCATTERS, STRIKE_SCATTERS
from letopis.missions.wh40k.battle import FieldedUnit, Hindrance, MoveKind, Station
from letopis.missions.wh40k.profile import Wh40kProfile, profile
from letopis.missions.wh40k.roster import UnitType
from letopis.missions.wh40k.view import base_display

ORDER = Clause("S30")
HELD = Clause("S17")
FREE = Clause("S14")
ABSENT = Clause("S90")
GIFTS = Clause("S45")
SUBJUGATED = Clause("S63")


class ShardView(Value, frozen=True):
    """One of the three shards. A `held` one has its seat, unit and bearer; `at` is null while nobody knows."""

    id: layout.Shard
    """How actions and rulings name it."""
    status: Literal["absent", "free", "held"]
    """Where the shard is."""
    at: Point | None = None
    seat: str | None = None
    unit: str | None = None
    bearer: str | None = None
    """The id of the model that bears it."""


class ShardsModelView(Value, frozen=True):
    """A living model: the wounds that it has left, the inches that it has covered this turn, and its profile."""

    id: str
    """How actions and rulings name it."""
    name: str | None
    """Its name in the roster."""
    wounds: int
    """The wounds that it has left."""
    covered: float
    """The inches that it has moved this turn."""
    profile: Wh40kProfile


class ShardsUnitView(Value, frozen=True):
    """A unit as it is now. `within` is its transport or its host, and `rolled` the moves that it has dice for."""

    id: str
    """How actions and rulings name it."""
    name: str | None
    """Its name in the roster."""
    seat: str
    type: UnitType
    """The unit's type."""
    station: Station
    """Where the unit is."""
    within: str | None
    """The id of its transport, or of the unit that it has joined."""
    hindrance: Hindrance | None
    """What keeps it from acting freely."""
    shards: tuple[layout.Shard, ...]
    """The shards' ids."""
    gifts: tuple[Gift, ...]
    """The gifts that it has for now."""
    subjugation: Thrall | None
    """Its result on the Subjugation table this turn."""
    rolled: dict[MoveKind, float]
    """By kind of move, the inches that the dice gave it."""
    models: tuple[ShardsModelView, ...]
    """Its living models."""


class ShardsView(Value, frozen=True, tag_field="mission", tag="shards"):
    """The order of play, the seats' squares, the shards, the units and the close combats."""

    order: tuple[str, ...]
    """The seats, first to last."""
    squares: dict[str, layout.Square]
    """By seat, the square that it took."""
    shards: tuple[ShardView, ...]
    """The three shards."""
    units: tuple[ShardsUnitView, ...]
    """Every unit of every army."""
    combats: tuple[tuple[str, ...], ...]
    """For each close combat, the ids of its units."""


def view(state: ShardsState) -> ShardsView:
    play = state.play
    shards = tuple(_shard(state, shard) for shard in layout.SHARDS)
    return ShardsView(
        play.order, play.squares, shards, tuple(_unit(play, u) for u in play.units.values()), play.combats
    )


def _shard(state: ShardsState, shard: layout.Shard) -> ShardView:
    at, holder = position(state.board, shard), state.play.holder(shard)
    if holder is None:
        return ShardView(shard, "free" if shard in state.board else "absent", at)
    return ShardView(shard, "held", at, holder.seat, holder.id, state.play.holdings[shard].bearer)


def _unit(play: ShardsPlay, unit: FieldedUnit) -> ShardsUnitView:
    models = (play.models[model] for model in unit.models)
    return ShardsUnitView(
        id=unit.id,
        name=unit.name,
        seat=unit.seat,
        type=unit.type,
        station=unit.station,
        within=unit.within,
        hindrance=play.hindrance(unit) if unit.models else None,
        shards=play.held(unit),
        gifts=play.gifts_of(unit),
        subjugation=play.thralls.get(unit.id),
        rolled=play.distances.get(unit.id, {}),
        models=tuple(
            ShardsModelView(
                each.id, each.card.name, each.wounds, play.covered.get(each.id, 0.0), profile(play, each.id)
            )
            for each in models
        ),
    )


def display(state: ShardsState) -> Display:
    play = state.play

    def badges(unit: FieldedUnit, states: list[str]) -> list[str]:
        thrall = play.thralls.get(unit.id)
        return [*play.held(unit), *states, *([thrall] if thrall else []), *play.gifts_of(unit)]

    armies = base_display(play, badges)
    models = tuple(replace(model, badges=play.borne(model.id)) for model in armies.models)
    signs = {"shard": MarkerSign("crystal", "close", sought=True)}
    is_a_blast = state.prompt is not None and state.prompt.clause in (STRIKE_SCATTERS.id, PUNISHMENT_SCATTERS.id)
    return replace(armies, models=models, signs=signs, hit_scatters=is_a_blast)


def summary(state: ShardsState) -> list[Remark]:
    play = state.play
    remarks = [remark(ORDER, None, *(seat for seat in play.order if seat in state.seats))] if state.turn else []
    for shard in (_shard(state, shard) for shard in layout.SHARDS):
        if shard.unit and shard.bearer:
            remarks.append(remark(HELD, shard.seat, shard.id, shard.bearer, shard.unit))
        else:
            remarks.append(remark(FREE if shard.status == "free" else ABSENT, None, shard.id))
    for unit in play.in_order():
        if gifts := play.gifts_of(unit):
            remarks.append(remark(GIFTS, unit.seat, unit.id, gifts=gifts))
        if unit.id in play.thralls:
            remarks.append(remark(SUBJUGATED, unit.seat, unit.id, result=play.thralls[unit.id]))
    return remarks


def zones(state: ShardsState) -> list[Zone]:
    play, table, options = state.play, state.setup.table, state.setup.options
    owners = {square: seat for seat, square in play.squares.items()}
    drawn = [Zone("square", owners.get(square), layout.corners(table, square)) for square in layout.SQUARES]
    if state.turn == 0:
        for square, seat in owners.items():
            drawn.append(Zone("deployment", seat, (), layout.centre(table, square), options.deployment_radius))
        for shard in layout.SHARDS:
            drawn.append(Zone("exclusion", None, (), layout.home(table, shard), options.shard_clearance))
    elif layout.CENTRAL not in state.board or options.deep_strike_ban == "whole_game":
        drawn.append(Zone("exclusion", None, (), layout.home(table, layout.CENTRAL), options.deep_strike_radius))
    for unit in (play.outermost(unit) for unit in play.in_order() if play.has_gift(unit, "aura")):
        pieces = (state.board[model] for model in unit.models if model in state.board)
        drawn += [
            Zone("aura", unit.seat, (), piece.at, options.aura_radius + piece.radius) for piece in pieces if piece.at
        ]
    return drawn
