"""Building SVG as a tree, so that whatever is text stays text."""

from collections.abc import Iterable
from string import ascii_lowercase, digits
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, SubElement

from letopis.formats.text import shorten, tidy

WIDTH = 720
MARGIN = 20
INNER_WIDTH = WIDTH - 2 * MARGIN

Spot = tuple[float, float]
"""A place in the picture's own units: from its left, and down from its top."""

# The reader's font is not known, so widths are those of a wide one.
_LETTER_WIDTHS = dict.fromkeys(ascii_lowercase + digits, 0.6) | dict.fromkeys(" .,:;()″·fijlrt", 0.35)
_LETTER_WIDTHS |= dict.fromkeys("абвгдеёзийклнопрстухцчъьэя", 0.6) | dict.fromkeys("mwMWжмфшщыюЖМФШЩЫЮ", 0.88)
_OTHER_WIDTH = 0.72
_IDEOGRAPH_WIDTH = 1.25
_MOST_LINES = 8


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
    return size * sum(
        _LETTER_WIDTHS.get(letter) or (_IDEOGRAPH_WIDTH if east_asian_width(letter) in "WF" else _OTHER_WIDTH)
        for letter in text
    )


def clipped(text: str, size: float, width: float) -> str:
    """The text, cut short with an ellipsis if it would not fit."""
    length = min(len(text), WIDTH // 4)
    while length > 1 and text_width(shorten(text, length), size) > width:
        length -= 1
    return shorten(text, length)


def add_paragraph(parent: Element, text: str, x: float, top: float, size: float, width: float) -> float:
    """Set text in lines below `top`, and return where it ends."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == _MOST_LINES or text_width(f"{lines[-1]} {word}", size) <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    for line in lines:
        top += size * 1.35
        add(parent, "text", text=clipped(line, size, width), x=x, y=top - size * 0.35, font_size=size)
    return top
