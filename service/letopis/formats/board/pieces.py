"""Models and markers, with their bases to scale."""

import math
from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from letopis.engine.board import Piece, position
from letopis.engine.display import Emblem
from letopis.engine.geometry import MM_PER_INCH, vector
from letopis.formats.board.labels import Labels
from letopis.formats.board.lens import Lens
from letopis.formats.board.scene import Scene
from letopis.formats.board.svg import Spot, add, figure, moved_to, points

_STAR = [(math.sin(n * math.pi / 4) * r, math.cos(n * math.pi / 4) * r) for n, r in enumerate([1, 0.42] * 4)]
_HALF_PEDESTAL = [(0.6, -0.45), (0.6, -0.15), (0.3, -0.15), (0.42, 0.5)]
_EMBLEMS: dict[Emblem, list[Spot]] = {
    "star": _STAR,
    "crystal": [(0.1, -1), (0.62, -0.25), (-0.1, 1), (-0.62, 0.25)],
    "flag": [(-0.45, 0.65), (-0.45, -0.65), (0.65, -0.25), (-0.25, 0.1), (-0.25, 0.65)],
    "pedestal": [*_HALF_PEDESTAL, *((-x, y) for x, y in reversed(_HALF_PEDESTAL))],
    "crown": [(-0.75, 0.55), (-0.95, -0.5), (-0.4, -0.05), (0, -0.75), (0.4, -0.05), (0.95, -0.5), (0.75, 0.55)],
}
_SIDES = {"front": (0, -1), "right": (1, 0), "rear": (0, 1), "left": (-1, 0)}
_PRIZES = ("star", "crystal", "crown")
_SMALLEST_PRIZE = 11
_SMALLEST_WORN = 9
_FINGER = 16
# At this many picture units to the inch, every model of a small unit has room for its own label.
_ROOMY = 28
_SMALL_UNIT = 5


def draw_pieces(parent: Element, scene: Scene, lens: Lens, labels: Labels) -> None:
    """Free markers lie under the models, and carried ones ride on top."""
    board = scene.state.board
    subjects = () if scene.ruling is None else scene.ruling.subjects
    sizes = Counter(piece.unit for piece in board.values())
    groups: dict[str, list[tuple[Piece, Spot]]] = {}
    for piece in sorted(board.values(), key=lambda piece: (piece.bearer is not None, not piece.marker)):
        if (at := position(board, piece.id)) is None:
            continue
        spot = lens.spot(at)
        group = add(parent, "g", f"piece {scene.colour(piece.seat)}", transform=moved_to(spot))
        group.attrib |= identity(piece) | {"data-x": figure(at[0], 3), "data-y": figure(at[1], 3)}
        add(group, "title", text=scene.name(piece.id))
        if piece.bearer is not None:
            _draw_carried(group, piece, scene, lens, labels, spot)
            continue
        if piece.id in subjects or piece.unit in subjects:
            add(group, "circle", "spotlight", r=_reach(piece, lens) + 7)
        add(group, "circle", "grip", r=max(_FINGER, piece.radius * lens.scale))
        _draw_base(group, piece, scene, lens)
        labels.avoid(spot, _reach(piece, lens))
        if not piece.marker and (emblem := scene.emblem(piece)):
            _draw_worn(group, emblem, _reach(piece, lens), labels, spot)
        is_crowded = lens.scale < _ROOMY or sizes[piece.unit] > _SMALL_UNIT
        groups.setdefault(piece.unit if piece.unit and is_crowded else piece.id, []).append((piece, spot))
    for name, members in groups.items():
        first = members[0][0]
        when = scene.sign(first).label if first.marker else "always"
        if when == "always" or (when == "close" and lens.scale > _ROOMY):
            _label(name, members, scene, lens, labels)


def identity(piece: Piece) -> dict[str, str]:
    """The attributes by which a page finds a piece."""
    facts = {"piece": piece.id, "kind": piece.kind, "seat": piece.seat, "unit": piece.unit, "bearer": piece.bearer}
    return {f"data-{name}": value for name, value in facts.items() if value is not None}


def draw_emblem(parent: Element, emblem: Emblem, centre: Spot, size: float) -> None:
    x, y = centre
    if outline := _EMBLEMS.get(emblem):
        classes = "prize" if emblem in _PRIZES else "emblem"
        add(parent, "polygon", classes, points=points((x + dx * size, y + dy * size) for dx, dy in outline))
    else:
        add(parent, "text", "emblem", text="?", x=x, y=y, dy="0.35em", font_size=size * 1.5, text_anchor="middle")


def _draw_base(group: Element, piece: Piece, scene: Scene, lens: Lens) -> None:
    radius = piece.radius * lens.scale
    if piece.marker:
        emblem = scene.sign(piece).emblem
        if emblem not in _PRIZES:
            add(group, "circle", "glow", r=radius + 6)
        add(group, "circle", "plinth", r=radius)
        draw_emblem(group, emblem, (0, 0), max(radius, _SMALLEST_PRIZE) if emblem in _PRIZES else radius)
    elif piece.length or piece.id in scene.doors:
        _draw_hull(group, piece, scene.doors.get(piece.id, ()), lens)
    else:
        add(group, "circle", "base", r=radius)


def _draw_hull(group: Element, piece: Piece, doors: Sequence[str], lens: Lens) -> None:
    """A model that has a front. A door is the whole of a straight side, or one point of a round one."""
    radius, half = (size / MM_PER_INCH * lens.scale / 2 for size in (piece.base, piece.length or piece.base))
    hull = add(group, "g", transform=f"rotate({figure(piece.facing)})")
    if piece.length is None:
        add(hull, "circle", "base", r=radius)
    else:
        add(hull, "rect", "base", x=-radius, y=-half, width=2 * radius, height=2 * half)
    add(hull, "polyline", "prow", points=points([(-radius / 2, -half / 3), (0, -half * 0.7), (radius / 2, -half / 3)]))
    share = 0.8 if piece.length else 0.2
    for side in doors:
        x, y = _SIDES[side]
        ends = ((radius * (x + y * way), half * (y + x * way)) for way in (-share, share))
        add(hull, "polyline", "door", points=points(ends), data_door=side)


def _draw_carried(group: Element, piece: Piece, scene: Scene, lens: Lens, labels: Labels, spot: Spot) -> None:
    """A ring round the bearer, with each thing that he carries at a corner of its own."""
    board = scene.state.board
    reach = _reach(board[piece.bearer or piece.id], lens)
    corner = [each.id for each in board.values() if each.bearer == piece.bearer].index(piece.id)
    dx, dy = vector(135 + 90 * corner, reach + 5)
    size = max(_SMALLEST_PRIZE, reach * 0.6)
    add(group, "circle", "carried", r=reach + 3)
    draw_emblem(group, scene.sign(piece).emblem, (dx, dy), size)
    labels.avoid((spot[0] + dx, spot[1] + dy), size * 0.7)


def _draw_worn(group: Element, emblem: Emblem, reach: float, labels: Labels, spot: Spot) -> None:
    size = max(_SMALLEST_WORN, reach * 0.6)
    rise = reach + size * 0.4
    draw_emblem(group, emblem, (0, -rise), size)
    labels.avoid((spot[0], spot[1] - rise), size)


def _label(name: str, members: list[tuple[Piece, Spot]], scene: Scene, lens: Lens, labels: Labels) -> None:
    """One label for a unit, beside its northernmost model if the unit is spread out."""
    first, (x, y) = min(members, key=lambda member: member[1][1])
    reach = across = up = _reach(first, lens) + 1
    xs, ys = zip(*(spot for _, spot in members), strict=True)
    if max(max(xs) - min(xs), max(ys) - min(ys)) < 6 * lens.scale:
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        across, up = max(xs) - x + reach, max(ys) - y + reach
    labels.place(scene.short_name(name, 16), (x, y), (across, up), scene.colour(first.seat), name)


def _reach(piece: Piece, lens: Lens) -> float:
    return max(piece.base, piece.length or 0) / MM_PER_INCH / 2 * lens.scale
