"""The table seen from above: its grid, zones and terrain, and on them everything else."""

import math
from xml.etree.ElementTree import Element

import shapely

from letopis.engine.board import Zone
from letopis.formats.board.labels import Labels
from letopis.formats.board.lens import RULER, Lens
from letopis.formats.board.pieces import draw_pieces
from letopis.formats.board.scene import Scene
from letopis.formats.board.svg import add, figure, points
from letopis.formats.board.traces import draw_attempts, draw_recent, draw_tapes
from letopis.formats.text import shorten

_GRID_STEPS = (1, 2, 3, 6, 12, 24, 48)
_FINEST_GRID = 48
_CLEAR_OF_THE_MIDDLE = (40, 40)
"""How far from an area's middle its name stands, since a marker often lies there."""


def draw_table(root: Element, scene: Scene, lens: Lens) -> float:
    """Draw the part of the table that the lens shows, and return where it ends."""
    width, height = lens.size
    table = scene.table
    # An inner <svg> clips what overhangs without an id, which two pictures on one page would share.
    window = add(root, "svg", x=lens.left, y=lens.top, width=width, height=height, overflow="hidden")
    matrix = " ".join(figure(each, 5) for each in (lens.scale, 0, 0, -lens.scale, *lens.spot((0, 0))))
    inches = add(window, "g", transform=f"matrix({matrix})", data_inches="")
    add(inches, "rect", "felt", width=table.width, height=table.depth)
    _draw_grid(root, window, lens)
    labels = Labels(lens.size)
    _draw_zones(window, scene, lens, labels)
    for area in table.terrain:
        outline = points(map(lens.spot, area.polygon))
        terrain = add(window, "polygon", f"terrain {area.kind}", points=outline, data_terrain=area.id)
        add(terrain, "title", text=f"{area.id}: {scene.words.term(area.kind)}")
    draw_recent(add(window, "g", "traces"), scene, lens, labels)
    draw_pieces(window, scene, lens, labels)
    draw_attempts(window, scene, lens, labels)
    draw_tapes(window, scene, lens, labels)
    window.append(labels.layer())
    add(root, "rect", "rim", x=lens.left, y=lens.top, width=width, height=height)
    return lens.top + height + RULER + 4


def _draw_grid(root: Element, window: Element, lens: Lens) -> None:
    """Every line is a whole number of inches from the south-west corner, and every other one is numbered."""
    step = next((each for each in _GRID_STEPS if each * lens.scale >= _FINEST_GRID), _GRID_STEPS[-1])
    width, height = lens.size
    lines = []
    for index in range(math.ceil(lens.west / step), math.floor(lens.east / step) + 1):
        x, _ = lens.spot((index * step, 0))
        lines.append(f"M{figure(x)} 0V{figure(height)}")
        if index % 2 == 0:
            add(root, "text", "ruler", text=str(index * step), x=lens.left + x, y=lens.top + height + 20)
    for index in range(math.ceil(lens.south / step), math.floor(lens.north / step) + 1):
        _, y = lens.spot((0, index * step))
        lines.append(f"M0 {figure(y)}H{figure(width)}")
        if index and index % 2 == 0:
            add(root, "text", "ruler", text=str(index * step), x=lens.left - 18, y=lens.top + y + 5)
    add(window, "path", "grid", d="".join(lines))


def _draw_zones(window: Element, scene: Scene, lens: Lens, labels: Labels) -> None:
    """Zones of one kind and seat are drawn as one, so that a unit has one aura rather than a heap of circles."""
    groups: dict[tuple[str, str | None], list[Zone]] = {}
    for zone in scene.mission.zones(scene.state):
        groups.setdefault((zone.kind, zone.seat), []).append(zone)
    for (kind, seat), zones in groups.items():
        classes = f"zone {kind} {'gold' if seat is None and kind in ('scoring', 'aura') else scene.colour(seat)}"
        for zone in zones:
            if zone.polygon:
                add(window, "polygon", classes, points=points(map(lens.spot, zone.polygon)))
            if zone.polygon and zone.name:
                middle = shapely.Polygon(zone.polygon).point_on_surface()
                name = shorten(scene.name(zone.name), 24)
                labels.place(name, lens.spot((middle.x, middle.y)), _CLEAR_OF_THE_MIDDLE, scene.colour(seat), zone.name)
        circles = [
            shapely.Point(lens.spot(zone.centre)).buffer(zone.radius * lens.scale, quad_segs=24)
            for zone in zones
            if zone.centre is not None
        ]
        rings = shapely.get_rings(shapely.get_parts(shapely.union_all(circles)))
        if outline := "".join(f"M{points(ring.coords)}Z" for ring in rings):
            add(window, "path", classes, d=outline, fill_rule="evenodd")
