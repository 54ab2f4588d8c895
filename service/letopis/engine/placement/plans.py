"""An action as the pieces that it puts down, and those pieces as an action again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from letopis.engine.actions import Action
from letopis.engine.board import Piece
from letopis.engine.geometry import Shape, rounded, shifted
from letopis.engine.mission import AnyMission
from letopis.engine.phrases import Phrase
from letopis.engine.state import AnyState
from letopis.engine.trial import rehearse
from letopis.engine.values import Invalid, Point

PLACES = ("at", "to", "by", "pieces", "counters")
"""The fields that say where, in any mission: a point, a unit's shift, a point for each id, or a list of points."""

UNKNOWN = "unknown"
"""The kind of a piece that an action would not put down at all."""


@dataclass(frozen=True)
class Plan:
    """An `action`, the `field` that holds its positions, and its `pieces` as they would stand."""

    action: Action
    field: str
    pieces: tuple[Piece, ...]

    @property
    def unit(self) -> str | None:
        return self.pieces[0].unit if hasattr(self.action, "unit") else None

    @property
    def lead(self) -> Point:
        return centre(self.pieces[0])

    @property
    def may_turn(self) -> bool:
        """Whether the action can give its pieces one facing."""
        return isinstance(getattr(self.action, "facing", {}), float | None)

    @property
    def may_go_round(self) -> bool:
        """Whether the action can give the corners of a path, and has not."""
        return getattr(self.action, "via", None) in ((), {})

    def led_to(self, point: Point) -> "Plan":
        """Every piece shifted alike, so that the first stands at the point."""
        by = point[0] - self.lead[0], point[1] - self.lead[1]
        pieces = tuple(replace(piece, at=shifted(centre(piece), by)) for piece in self.pieces)
        if self.field in ("at", "by"):
            action = replace(self.action, **{self.field: shifted(getattr(self.action, self.field), by)})
            return Plan(action, self.field, pieces)
        return self.one_each(pieces)

    def one_each(self, pieces: Iterable[Piece], corners: Mapping[str, Point] | None = None) -> "Plan":
        """Only these of its pieces, each at a point of its own, and some by way of a corner."""
        pieces, field = tuple(pieces), "to" if self.unit else self.field
        ends, old = {piece.id: piece.at for piece in pieces}, getattr(self.action, field)
        changes: dict[str, Any] = {self.field: None}
        if isinstance(old, dict):
            changes[field] = {name: at for name, at in old.items() if at is None} | ends
        elif _is_point(old):
            changes[field] = pieces[0].at
        else:
            wished = iter(self.pieces)
            changes[field] = tuple(at and ends.get(next(wished).id) for at in old)
        if corners:
            paths = {name: (corner,) for name, corner in corners.items()}
            changes["via"] = paths if self.unit else paths[pieces[0].id]
        return Plan(replace(self.action, **changes), field, pieces)

    def turned(self, facing: float) -> "Plan":
        pieces = tuple(replace(piece, facing=facing) for piece in self.pieces)
        return Plan(replace(self.action, facing=facing), self.field, pieces)

    def nowhere(self) -> Action:
        """The action as a table without positions would enter it."""
        old = getattr(self.action, self.field)
        blank: object = {} if isinstance(old, dict) else None if _is_point(old) else (None,) * len(old)
        return replace(self.action, **{self.field: blank}, **({"facing": None} if self.may_turn else {}))


def centre(piece: Piece) -> Point:
    assert piece.at is not None, "a plan has only pieces whose positions it gives"
    return piece.at


def outline(piece: Piece) -> Shape:
    return piece.shape_at(centre(piece))


def plan_of(mission: AnyMission, state: AnyState, action: Action) -> Plan | None:
    """Raises `Invalid` if the action gives no position. None if it does, but for nothing that could go there."""
    field = next((name for name in PLACES if _points(getattr(action, name, None))), None)
    if field is None:
        raise Invalid("action", Phrase("game.nothing_to_place", action=action.type))
    pieces = _pieces(mission, state, action, field)
    plan, facing = Plan(action, field, tuple(pieces)), getattr(action, "facing", None)
    return None if not pieces else plan.turned(facing) if isinstance(facing, float) else plan


def _pieces(mission: AnyMission, state: AnyState, action: Action, field: str) -> list[Piece]:
    value, unit, board = getattr(action, field), getattr(action, "unit", None), state.board
    if field == "at" and unit:
        return list(mission.formation(state, unit, value))
    if field == "by":
        # The rules say who goes along: an immobilised vehicle does not.
        after = rehearse(mission, state, action).state.board
        members = [piece for piece in board.values() if piece.unit == unit and piece.at]
        movers = [piece for piece in members if after.get(piece.id) != piece] or members
        return [replace(piece, at=shifted(centre(piece), value)) for piece in movers]
    if isinstance(value, dict):
        known = (
            {piece.id: board.get(piece.id, piece) for piece in mission.formation(state, unit, (0, 0))}
            if unit
            else board
        )
        turned = {} if unit else getattr(action, "facing", {})
        ends = ((known[name], rounded(value[name])) for name in known if value.get(name))
        return [replace(piece, at=at, facing=turned.get(piece.id, piece.facing)) for piece, at in ends]
    unknown = (Piece(str(index), UNKNOWN, 1.0, rounded(at), marker=True) for index, at in enumerate(_points(value)))
    return _put_down(mission, state, Plan(action, field, tuple(unknown)))


def _put_down(mission: AnyMission, state: AnyState, plan: Plan) -> list[Piece]:
    """Only the rule knows what it puts at a point, such as an altar. So it is tried, with each point on the table."""
    spots = [replace(piece, at=state.setup.table.nearest_point(centre(piece))) for piece in plan.pieces]
    after = rehearse(mission, state, plan.one_each(spots).action).state.board
    subject = state.board.get(getattr(plan.action, "model", ""))
    changed = [piece for piece in after.values() if piece != state.board.get(piece.id)]
    found = []
    for wished, spot in zip(plan.pieces, spots, strict=True):
        piece = next((each for each in changed if each.at == spot.at), subject or wished)
        changed = [each for each in changed if each is not piece]
        found.append(replace(piece, at=wished.at, near=None))
    return found


def _is_point(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], float)


def _points(value: Any) -> list[Point]:
    many = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    return [value] if _is_point(value) else [each for each in many if _is_point(each)]
