"""The board's pictures of a saved game: as many as are affordable, with what they share kept once."""

import re
from collections.abc import Iterable, Mapping
from typing import get_args

from msgspec import Struct

from letopis.engine.values import Language
from letopis.formats.board import draw_board
from letopis.formats.saved.frames import Film, Shot

MOST_DRAWN = 24_000_000
"""Characters of SVG in one game's pictures. It bounds the time that drawing takes, and so the size of the file."""

_BEFORE_A_PART = re.compile(r"(?=<(?:g|polygon|path|rect|svg|style|desc)\b)")


class Pictures(Struct, frozen=True):
    """Each picture is a list of places in `parts`, by its language and then by "frame ruling framing"."""

    parts: list[str]
    shots: dict[Language, dict[str, list[int]]]


def draw_pictures(film: Film, wanted: Iterable[Shot], players: Mapping[str, str], title: str | None) -> Pictures:
    parts: dict[str, int] = {}
    shots: dict[Language, dict[str, list[int]]] = {language: {} for language in get_args(Language)}
    drawn = 0
    for shot in wanted:
        if drawn > MOST_DRAWN:
            break
        for language, pictures in shots.items():
            svg = draw_board(film.scene(shot, language, players, title), shot.framing, captions=False).decode()
            drawn += len(svg)
            places = [parts.setdefault(part, len(parts)) for part in _BEFORE_A_PART.split(svg)]
            pictures[f"{shot.frame} {shot.ruling} {shot.framing}"] = places
    return Pictures(list(parts), shots)
