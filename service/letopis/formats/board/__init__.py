"""A moment of a game as one self-contained SVG picture."""

from functools import cache
from importlib.resources import files
from typing import Literal
from xml.etree.ElementTree import Element, tostring

from letopis.engine.phrases import Phrase
from letopis.formats.board import panels
from letopis.formats.board.lens import close_up, whole_table
from letopis.formats.board.scene import Scene
from letopis.formats.board.svg import MARGIN, WIDTH, add, figure
from letopis.formats.board.tabletop import draw_table

SVG_MEDIA_TYPE = "image/svg+xml"

Framing = Literal["auto", "table", "close", "summary"]


@cache
def stylesheet() -> str:
    """The text of every picture's `<style>`. A page that inlines a picture allows it by its hash."""
    return " ".join((files(__name__) / "board.css").read_text(encoding="utf-8").split())


def draw_layout(scene: Scene) -> bytes:
    """The table alone, for a mission's sheet."""
    root, paper = _picture(scene.title)
    return _finished(root, paper, scene, "table", draw_table(root, scene, whole_table(scene.table, MARGIN)))


def draw_board(scene: Scene, framing: Framing = "auto", *, captions: bool = True) -> bytes:
    """The picture. `auto` draws the table if there is something to see on it, and otherwise who holds what.

    Without `captions` it leaves out the heading and the ruling's words, for a page that shows them itself.
    """
    if not scene.mission.has_board:
        framing = "summary"
    elif framing == "auto":
        framing = "table" if scene.has_positions else "summary"
    remarks = " ".join(scene.words.remark(remark) for remark in scene.remarks)
    root, paper = _picture(f"{scene.title}. {scene.moment}. {scene.score_line}", remarks)

    # With no board, the score may be all that there is to draw.
    y = panels.draw_heading(root, scene) if captions or not scene.mission.has_board else MARGIN
    if framing != "summary":
        lens = close_up(scene, y) if framing == "close" else whole_table(scene.table, y)
        y = draw_table(root, scene, lens)
    if captions and scene.ruling is not None:
        y = panels.draw_ruling(root, scene, scene.ruling, y)
    if framing == "summary" and scene.is_unplayed:
        y = panels.draw_note(root, scene.say(Phrase("board.unplayed")), y)
    elif framing == "summary" or scene.unplaced:
        y = panels.draw_remarks(root, scene, y)
        y = panels.draw_forces(root, scene, y, everything=framing == "summary")

    return _finished(root, paper, scene, framing, y)


def _picture(title: str, description: str = "") -> tuple[Element, Element]:
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "class": "letopis-board", "role": "img"})
    add(root, "title", text=title)
    add(root, "desc", text=description)
    add(root, "style", text=stylesheet())
    return root, add(root, "rect", "paper", width=WIDTH, rx=14)


def _finished(root: Element, paper: Element, scene: Scene, framing: Framing, y: float) -> bytes:
    height = figure(y + 6)
    paper.set("height", height)
    root.attrib |= {"viewBox": f"0 0 {WIDTH} {height}", "lang": scene.words.language, "data-framing": framing}
    return tostring(root, encoding="unicode").encode()
