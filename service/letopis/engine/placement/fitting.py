"""The ways of fitting a plan: as a whole, by a path round an obstacle, or piece by piece."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, product

from msgspec.structs import replace

from letopis.engine.board import Piece
from letopis.engine.geometry import MM_PER_INCH, along, clearance, rounded, shifted, toward, vector
from letopis.engine.mission import AnyMission
from letopis.engine.placement.plans import Plan, centre, outline
from letopis.engine.placement.search import Search, tapes
from letopis.engine.rulings import Ruling
from letopis.engine.state import AnyState
from letopis.engine.table import Table
from letopis.engine.trial import Rehearsal, rehearse
from letopis.engine.values import Point

WORK = 10_000
"""What one search may spend. It is counted and not timed, so that the same wish always gets the same answer."""

_NUDGE = 1.0
"""How far a move is changed for the whole unit before its formation is given up."""
_SWERVES = (0.6, 1.2, 2, 3, 5)
_GAPS = (0.05, 1.0, 1.9)
"""Between a model and the one that it is set beside. The wider ones step over what is in the way."""


class Spent(Exception):
    """The search has done all the work that it may."""


class Fitter:
    """Has the rules judge plans for one state, and keeps count of the work."""

    def __init__(self, mission: AnyMission, state: AnyState) -> None:
        self.mission, self.state, self._left = mission, state, float(WORK)

    def rehearse(self, plan: Plan, *, part: bool = False) -> Rehearsal:
        state, count = self.state, len(plan.pieces)
        corners = sum(len(area.polygon) + 20 for area in state.setup.table.terrain)
        self._spend(10 + len(state.board) / 10 + count * (2 + count / 20 + len(state.board) / 100 + corners / 40))
        if part and plan.unit:
            state = self.mission.with_only(state, plan.unit, [piece.id for piece in plan.pieces])
        return rehearse(self.mission, state, plan.action)

    def fit(self, wish: Plan) -> Plan | None:
        """The nearest legal plan that the work allows. Failing any other, a move stops short as it is."""
        search, short = self.whole(wish), None
        with suppress(Spent):
            if self._walks(wish) and (start := self.start_of(wish.pieces[0])):
                short = search.short_of(wish.lead, start)
            if found := next(self._plans(wish, search), None):
                return found
        return short and wish.led_to(short)

    def obstacles(self, wish: Plan) -> set[tuple[str, str]]:
        """The clauses that a move still breaks once it is cut to length."""
        if self._walks(wish):
            search, lead = self.whole(wish), self.state.setup.table.nearest_point(wish.lead)
            with suppress(Spent):
                return {(each.clause, each.code) for each in search.faults(search.follow(lead))}
        return set()

    def whole(self, wish: Plan) -> Search:
        """The search for the first piece's place, with the others keeping theirs beside it."""
        moving = {piece.id for piece in wish.pieces}
        others = [piece for piece in self.state.board.values() if piece.id not in moving]
        rooms = [self._room(piece, others) for piece in wish.pieces]
        return Search(
            lambda point: self.rehearse(wish.led_to(point)).faults,
            lambda point: all(room(centre(each)) for room, each in zip(rooms, wish.led_to(point).pieces, strict=True)),
        )

    def start_of(self, piece: Piece) -> Point | None:
        standing = self.state.board.get(piece.id)
        return standing.at if standing else None

    def _plans(self, wish: Plan, search: Search) -> Iterator[Plan]:
        lead = self.state.setup.table.nearest_point(wish.lead)
        anchor, is_a_unit = search.follow(lead), wish.unit and len(wish.pieces) > 1
        if is_a_unit and self._walks(wish):
            yield from map(wish.led_to, search.spots(lead, _NUDGE))
            yield from self._in_file(wish.led_to(anchor))
        elif is_a_unit and any(fault.verdict == "violated" for fault in search.faults(anchor)):
            yield from self._gathered(wish)
        elif not is_a_unit and (self._walks(wish) or len(wish.pieces) > 1):
            yield from self._one_by_one(wish, wish.pieces)
        if wish.may_turn and wish.pieces[0].length and not self.start_of(wish.pieces[0]):
            # A hull is shifted by up to its own length before it is turned.
            for turned in (wish, *(wish.turned((wish.pieces[0].facing + by) % 360) for by in (90, 45, 315))):
                yield from map(turned.led_to, self.whole(turned).spots(lead, 2 * _reach(wish.pieces[0])))
        yield from map(wish.led_to, search.spots(lead))

    def _walks(self, plan: Plan) -> bool:
        return hasattr(plan.action, "via") and all(map(self.start_of, plan.pieces))

    def _in_file(self, wish: Plan) -> Iterator[Plan]:
        """The foremost model moves first, and so makes room for the next."""
        (x, y), (from_x, from_y) = wish.lead, self.start_of(wish.pieces[0]) or wish.lead
        order = sorted(wish.pieces, key=lambda piece: centre(piece)[0] * (from_x - x) + centre(piece)[1] * (from_y - y))
        return self._one_by_one(wish, order)

    def _one_by_one(self, wish: Plan, order: Sequence[Piece]) -> Iterator[Plan]:
        """Each piece as near its own wish as those before it allow."""
        placed: list[Piece] = []
        corners: dict[str, Point] = {}
        for piece in order:
            at, corner = self._next(wish, placed, corners, piece)
            if at is None:
                return
            placed.append(replace(piece, at=at))
            corners |= {piece.id: corner} if corner else {}
        keeps_its_form = len(placed) == 1 and not corners
        yield wish.led_to(centre(placed[0])) if keeps_its_form else wish.one_each(placed, corners)

    def _next(
        self, wish: Plan, placed: Sequence[Piece], corners: dict[str, Point], piece: Piece
    ) -> tuple[Point | None, Point | None]:
        """Where one more piece ends, and the corner that it goes by if something is in its way."""

        def faults(at: Point, corner: Point | None = None) -> Sequence[Ruling]:
            way = corners | ({piece.id: corner} if corner else {})
            return self.rehearse(wish.one_each([*placed, replace(piece, at=at)], way), part=True).faults

        search = Search(faults, self._room(piece, self._others(piece, placed)))
        at, start = self.state.setup.table.nearest_point(centre(piece)), self.start_of(piece)
        if start is None or not self._walks(wish) or not search.faults(search.follow(at)):
            return next(search.spots(at), None), None
        if wish.may_go_round and search.follow(at) == at and search.has_room(at):
            for corner in _corners(start, at):
                if not (found := faults(at, corner)):
                    return at, corner
                if any(tapes(found)):
                    break
        short = search.short_of(at, start)
        # One of many stops short rather than look about, which would take more work than there is.
        within = math.inf if short is None else math.dist(short, search.follow(at)) * (len(wish.pieces) == 1)
        return next(search.spots(at, within), short), None

    def _gathered(self, wish: Plan) -> Iterator[Plan]:
        """If there is no room for the rest around the first, it starts again somewhere else."""
        first, tried = wish.pieces[0], list[Point]()
        has_room = self._room(first, self._others(first, []))
        search = Search(
            lambda at: self.rehearse(wish.one_each([replace(first, at=at)]), part=True).faults,
            lambda at: has_room(at) and all(math.dist(at, each) > _GAPS[-1] for each in tried),
        )
        for at in search.spots(self.state.setup.table.nearest_point(wish.lead)):
            placed, refused = [replace(first, at=at)], set[tuple[float, int, int]]()
            for piece in wish.pieces[1:]:
                aim = at if wish.field == "at" else centre(piece)
                if (found := self._beside(wish, placed, replace(piece, at=aim), refused)) is None:
                    break
                placed.append(found)
            if len(placed) == len(wish.pieces) and not self.rehearse(wish.one_each(placed)).faults:
                yield wish.one_each(placed)
            tried += map(centre, placed)

    def _beside(
        self, wish: Plan, placed: list[Piece], piece: Piece, refused: set[tuple[float, int, int]]
    ) -> Piece | None:
        """The next model, at its wish or next to another, with which alone it is judged.

        A spot that was `refused` for one base is not tried for its like.
        """
        has_room, aim = self._room(piece, self._others(piece, placed)), centre(piece)

        def around(gap: float) -> list[Point]:
            steps = product(placed, range(0, 360, 30))
            spots = (shifted(centre(each), vector(to, _reach(each) + _reach(piece) + gap)) for each, to in steps)
            return sorted(spots, key=lambda at: math.dist(at, aim))

        for at in chain([aim], chain.from_iterable(map(around, _GAPS))):
            key = piece.base, round(at[0] * 3), round(at[1] * 3)
            if key not in refused and has_room(at):
                there, neighbour = replace(piece, at=at), min(placed, key=lambda each: math.dist(centre(each), at))
                if not self.rehearse(wish.one_each([neighbour, there]), part=True).faults:
                    return there
                refused.add(key)
        return None

    def _others(self, piece: Piece, placed: Sequence[Piece]) -> list[Piece]:
        board = self.state.board | {each.id: each for each in placed}
        return [each for each in board.values() if each.id != piece.id]

    def _room(self, piece: Piece, others: Sequence[Piece]) -> Callable[[Point], bool]:
        """Whether a model could be stood at a point at all: on the table, and not on top of another."""
        table: Table = self.state.setup.table
        solid = [(each, each.at, _reach(each) + _reach(piece)) for each in others if each.at and not each.marker]

        def has_room(at: Point) -> bool:
            self._spend(0.2 + len(solid) / 400)
            if piece.marker:
                return table.nearest_point(at) == at
            shape = piece.shape_at(at)
            near = (each for each, there, reach in solid if math.dist(at, there) < reach)
            return not table.overhang(shape) and all(clearance(shape, outline(n)) > 0 for n in near)

        return has_room

    def _spend(self, work: float) -> None:
        self._left -= work
        if self._left < 0:
            raise Spent


def _reach(piece: Piece) -> float:
    """The radius of the circle that holds it."""
    return math.hypot(piece.base, piece.length or 0) / MM_PER_INCH / 2


def _corners(start: Point, end: Point) -> list[Point]:
    """Points to either side of a straight path, the shortest way round first."""
    length, bearing = math.dist(start, end), math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))
    corners = (
        shifted(toward(start, end, length * share), vector(bearing + side, swerve))
        for share, side, swerve in product((0.5, 0.2, 0.8), (90, -90), _SWERVES)
    )
    return sorted(map(rounded, corners), key=lambda corner: along([start, corner, end]).length)
