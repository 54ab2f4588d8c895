"""The words around the table. Each panel is drawn below `top`, and returns where it ends."""

from math import ceil
from xml.etree.ElementTree import Element

from letopis.engine.board import Piece
from letopis.engine.phrases import Phrase
from letopis.engine.rulings import Measurement, Ruling
from letopis.formats.board.pieces import draw_emblem, identity
from letopis.formats.board.scene import Scene
from letopis.formats.board.svg import INNER_WIDTH, MARGIN, WIDTH, add, add_paragraph, clipped, text_width
from letopis.formats.board.traces import tone_of

_GAP = 14
_PADDING = 18
_TEXT = 22
_SMALL = 19
_CHIP = 38
_MOST_GAUGES = 3
_SEATS_IN_A_ROW = 3
_TONES = {"violated": "bad", "foul": "bad", "waived": "gold", "upheld": "good", "met": "good"}


def draw_heading(root: Element, scene: Scene) -> float:
    """The mission, the moment, and each seat's player and score."""
    entry = scene.say(Phrase("board.entry", seq=scene.seq))
    room = INNER_WIDTH - text_width(entry, _SMALL) - _GAP
    add(root, "text", "strong", text=clipped(scene.title, 26, room * 0.92), x=MARGIN, y=42, font_size=26)
    add(root, "text", "quiet", text=entry, x=WIDTH - MARGIN, y=42, font_size=_SMALL, text_anchor="end")
    add(root, "text", "quiet", text=clipped(scene.moment, 20, INNER_WIDTH), x=MARGIN, y=72, font_size=20)
    score = scene.state.score
    rows = ceil(len(score) / _SEATS_IN_A_ROW)
    columns = ceil(len(score) / rows)
    width = (INNER_WIDTH - 10 * (columns - 1)) / columns
    winner = scene.state.outcome and scene.state.outcome.winner
    for index, (seat, points) in enumerate(score.items()):
        x, y = MARGIN + index % columns * (width + 10), 88 + index // columns * 60
        card = add(root, "g", scene.colour(seat), data_score=seat)
        add(card, "rect", "tint won" if seat == winner else "tint", x=x, y=y, width=width, height=50, rx=10)
        add(card, "circle", "solid", cx=x + 22, cy=y + 25, r=8)
        name = clipped(scene.name(seat), 21, width - 60 - text_width(str(points), 28))
        add(card, "text", "gone" if seat in scene.state.withdrawn else "", text=name, x=x + 40, y=y + 32, font_size=21)
        add(card, "text", "strong solid", text=str(points), x=x + width - 14, y=y + 35, font_size=28, text_anchor="end")
    return 80 + rows * 60 + _GAP


def draw_ruling(root: Element, scene: Scene, ruling: Ruling, top: float) -> float:
    """The clause, the verdict, the ruling in words, and a gauge for each measurement."""
    words, left, width = scene.words, MARGIN + _PADDING, INNER_WIDTH - 2 * _PADDING
    panel = add(root, "g", _TONES.get(ruling.verdict, "neutral"), data_ruling=ruling.id)
    card = add(panel, "rect", "card", x=MARGIN, y=top, width=INNER_WIDTH, rx=10)
    verdict = f"{scene.name(ruling.verdict)} · {words.term(ruling.origin)}"
    add(panel, "text", "strong solid", text=verdict, x=left, y=top + 34, font_size=_SMALL)
    add(panel, "text", "quiet", text=ruling.id, x=left + width, y=top + 34, font_size=_SMALL, text_anchor="end")
    heading = f"{ruling.clause} · {words.title(ruling.clause)}"
    y = add_paragraph(add(panel, "g", "strong"), heading, left, top + 42, _TEXT, width * 0.9)
    y = add_paragraph(panel, words.ruling(ruling), left, y + 2, _TEXT, width)
    for measurement in ruling.measurements[:_MOST_GAUGES]:
        y = _draw_gauge(add(panel, "g", tone_of(ruling, measurement)), scene, measurement, y + 10)
    card.set("height", f"{y + _PADDING - top:.0f}")
    return y + _PADDING + _GAP


def draw_note(root: Element, text: str, top: float) -> float:
    return add_paragraph(add(root, "g", "quiet"), text, MARGIN, top, _TEXT, INNER_WIDTH) + _GAP


def draw_remarks(root: Element, scene: Scene, top: float) -> float:
    """Who holds what, as the mission tells it."""
    if not scene.remarks:
        is_bare = scene.mission.has_board and not scene.state.board
        return draw_note(root, scene.say(Phrase("board.nothing")), top) if is_bare else top
    card = add(root, "rect", "card", x=MARGIN, y=top, width=INNER_WIDTH, rx=10)
    markers = [piece for piece in scene.state.board.values() if piece.marker]
    y = top + 6
    for remark in scene.remarks:
        row = add(root, "g", f"remark {scene.colour(remark.seat)}")
        centre = MARGIN + 30, y + 26
        marker = next((each for each in markers if {each.id, each.bearer}.intersection(remark.subjects)), None)
        if marker is None:
            add(row, "circle", "solid", cx=centre[0], cy=centre[1], r=7)
        else:
            draw_emblem(row, scene.sign(marker).emblem, centre, 15)
        y = add_paragraph(row, scene.words.remark(remark), MARGIN + 58, y + 11, _TEXT, INNER_WIDTH - 58 - _PADDING)
    card.set("height", f"{y + 16 - top:.0f}")
    return y + 16 + _GAP


def draw_forces(root: Element, scene: Scene, top: float, *, everything: bool) -> float:
    """A chip for each unit and free marker that has no position, or for all of them. Each seat begins a row."""
    board = scene.state.board
    seats: dict[str | None, dict[str, list[Piece]]] = {seat: {} for seat in (*scene.state.score, None)}
    for piece in board.values() if everything else scene.unplaced:
        if piece.bearer is None:
            seats[piece.seat].setdefault(piece.unit or piece.id, []).append(piece)
    if not any(seats.values()):
        return top
    heading = scene.say(Phrase("board.in_play" if everything else "board.unplaced"))
    add(root, "text", "quiet", text=heading, x=MARGIN, y=top + _SMALL, font_size=_SMALL)
    y = top + _SMALL + 12
    for seat, units in seats.items():
        x: float = MARGIN
        for name, members in units.items():
            ids = {piece.id for piece in members}
            carried = [each for each in board.values() if each.bearer in ids]
            held = [emblem for each in (*carried, *members) if (emblem := scene.emblem(each))]
            text = clipped(scene.short_name(name, 22), 20, 250) + (f" ×{len(members)}" if len(members) > 1 else "")
            width = text_width(text, 20) + 26 * len(held) + 26
            if x + width > WIDTH - MARGIN:
                x, y = MARGIN, y + _CHIP + 8
            chip = add(root, "g", f"chip {scene.colour(seat)}", data_seat=seat, data_unit=members[0].unit)
            if len(members) == 1:
                chip.attrib |= identity(members[0])
            add(chip, "rect", "tint", x=x, y=y, width=width, height=_CHIP, rx=_CHIP / 2)
            for index, emblem in enumerate(held):
                draw_emblem(chip, emblem, (x + 22 + 26 * index, y + _CHIP / 2), 12)
            middle = x + (width + 26 * len(held)) / 2
            add(chip, "text", text=text, x=middle, y=y + 26, font_size=20, text_anchor="middle")
            x += width + 8
        y += _CHIP + 8 if units else 0
    return y + _GAP - 8


def _draw_gauge(parent: Element, scene: Scene, measurement: Measurement, top: float) -> float:
    """A bar as long as the value, and a gate at the limit. What was attested without a figure has no bar."""
    left, width = MARGIN + _PADDING, INNER_WIDTH - 2 * _PADDING
    said = scene.words.measurement(measurement)
    said = f"{scene.name(measurement.subject)}: {said}" if measurement.subject else said
    add(parent, "text", "quiet", text=clipped(said, _SMALL, width), x=left, y=top + _SMALL, font_size=_SMALL)
    if measurement.value is None:
        return top + _SMALL + 4
    y, unit = top + _SMALL + 14, width / (max(measurement.value, measurement.limit) * 1.15 or 1)
    add(parent, "rect", "track", x=left, y=y, width=width, height=10, rx=5)
    add(parent, "rect", "solid", x=left, y=y, width=max(measurement.value * unit, 2), height=10, rx=5)
    add(parent, "path", "gate", d=f"M{left + measurement.limit * unit:.1f} {y - 6:.1f}v22")
    return y + 16
