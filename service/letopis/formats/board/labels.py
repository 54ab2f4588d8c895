"""Labels beside what they name, each where it covers the least."""

from xml.etree.ElementTree import Element

from letopis.formats.board.svg import Spot, add, text_width

SIZE = 19

_BOLD = 1.12
_BERTH = SIZE / 2
_Box = tuple[float, float, float, float]
_SIDES = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))
# Beyond this the table is a crowd in which no place is free, and comparing with all of it would be quadratic.
_MOST_OBSTACLES = 300


class Labels:
    """One layer of labels over an area of this size."""

    def __init__(self, size: Spot) -> None:
        self._area: _Box = (0, 0, *size)
        self._taken: list[_Box] = []
        self._wanted: list[tuple[str, Spot, Spot, str, str | None]] = []

    def avoid(self, centre: Spot, radius: float) -> None:
        self._taken.append(_around(centre, radius, radius))

    def place(self, text: str, centre: Spot, reach: Spot, classes: str, owner: str | None = None) -> None:
        """Label something that reaches this far across and up from its centre, if that is in sight."""
        if _shared(_around(centre, 1, 1), self._area):
            self._wanted.append((text, centre, reach, classes, owner))

    def layer(self) -> Element:
        """The labels, set last of all, when everything that they must avoid is known."""
        layer = Element("g", {"class": "labels"})
        for text, centre, reach, classes, owner in reversed(self._wanted):
            half_width, half_height = text_width(text, SIZE) * _BOLD / 2, SIZE / 2
            across, up = reach[0] + half_width + 1, reach[1] + half_height + 1
            spots = [(centre[0] + dx * across, centre[1] + dy * up) for dx, dy in _SIDES]
            # Above or below, a long label may also start or end where its owner does.
            slide, own = max(0, half_width - reach[0]), _around(centre, reach[0] + 1, reach[1] + 1)
            spots[4:4] = [(centre[0] + dx * slide, centre[1] + dy * up) for dy in (-1, 1) for dx in (1, -1)]
            spots = [(min(max(x, half_width), self._area[2] - half_width), y) for x, y in spots]
            x, y = min(spots, key=lambda spot: self._cost(_around(spot, half_width, half_height), own))
            self._taken.append(_around((x, y), half_width, half_height))
            # The halo is a copy beneath, because not every renderer can paint a stroke under a fill.
            label = add(layer, "g", f"label {classes}", data_label=owner)
            for part in ("halo", "letters"):
                add(label, "text", part, text=text, x=x, y=y, dy="0.35em")
        return layer

    def _cost(self, box: _Box, own: _Box) -> int:
        """To cover a thing is worst. Next is to stand close to one that is not its `own`, and seem to name that."""
        outside = _shared(box, box) - _shared(box, self._area)
        left, top, right, bottom = around = box[0] - _BERTH, box[1] - _BERTH, box[2] + _BERTH, box[3] + _BERTH
        near = self._taken[-_MOST_OBSTACLES:]
        met = [each for each in near if each[0] < right and each[2] > left and each[1] < bottom and each[3] > top]
        strangers = (each for each in met if _shared(each, own) < _shared(each, each))
        covered = 3 * outside + sum(_shared(box, other) for other in met)
        return round(4 * covered + sum(_shared(around, other) for other in strangers))


def _around(centre: Spot, across: float, up: float) -> _Box:
    return centre[0] - across, centre[1] - up, centre[0] + across, centre[1] + up


def _shared(a: _Box, b: _Box) -> float:
    return max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
