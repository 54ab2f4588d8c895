"""Building SVG as a tree, so that whatever is text stays text."""

import textwrap
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from letopis.formats.text import shorten, tidy

WIDTH = 720
MARGIN = 20
INNER_WIDTH = WIDTH - 2 * MARGIN

Spot = tuple[float, float]
"""A place in the picture's own units: from its left, and down from its top."""

# The reader's font is not known, so widths are those of a wide one.
_LETTER_WIDTH = 0.58
_CAPITAL_WIDTH = 0.72


def add(parent: Element, tag: str, classes: str = "", *, text: str = "", **attributes: str | float | None) -> Element:
    """Append an element. `data_piece` is written `data-piece`, and an attribute that is None is left out."""
    element = SubElement(parent, tag, {"class": classes} if classes else {})
    for name, value in attributes.items():
        if value is not None:
            element.set(name.replace("_", "-"), tidy(value) if isinstance(value, str) else figure(value))
    element.text = tidy(text) or None
    return element


def figure(number: float, places: int = 2) -> str:
    return f"{round(number, places) + 0.0:.10g}"


def points(spots: Iterable[Spot]) -> str:
    return " ".join(f"{figure(x)},{figure(y)}" for x, y in spots)


def moved_to(spot: Spot) -> str:
    return f"translate({points([spot])})"


def text_width(text: str, size: float) -> float:
    return size * sum(_LETTER_WIDTH if letter.islower() or letter in " .,″" else _CAPITAL_WIDTH for letter in text)


def clipped(text: str, size: float, width: float) -> str:
    """The text, cut short with an ellipsis if it would not fit."""
    length = len(text)
    while length > 1 and text_width(shorten(text, length), size) > width:
        length -= 1
    return shorten(text, length)


def add_paragraph(parent: Element, text: str, x: float, top: float, size: float, width: float) -> float:
    """Set text in lines below `top`, and return where it ends."""
    letters = max(1, int(len(text) * width / max(text_width(text, size), 1)))
    for line in textwrap.wrap(text, letters, max_lines=8, placeholder=" …"):
        top += size * 1.35
        add(parent, "text", text=line, x=x, y=top - size * 0.35, font_size=size)
    return top
