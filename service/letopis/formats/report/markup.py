"""A document as a few kinds of block, written in a forum's markup. Whatever is text stays text."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, assert_never

from letopis.formats.text import tidy

Markup = Literal["markdown", "bbcode"]


class Heading(NamedTuple):
    level: Literal[1, 2, 3]
    text: str


class Line(NamedTuple):
    """A paragraph, whose `lead` is bold."""

    text: str
    lead: str = ""


class Bullets(NamedTuple):
    items: Sequence[Line]


class Quote(NamedTuple):
    text: str

    @property
    def paragraphs(self) -> list[str]:
        return [line for line in self.text.splitlines() if tidy(line)]


class Drawing(NamedTuple):
    """Rows in a fixed-width font. Nothing can be escaped there, so they must hold no user's text."""

    rows: Sequence[str]


class Link(NamedTuple):
    """`url` is the service's own. A `picture` is shown in place."""

    text: str
    url: str
    picture: bool = False


Block = Heading | Line | Bullets | Quote | Drawing | Link

# Marks that mean something anywhere, what makes an address a link, and marks that mean something at the start.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~#$^@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
# BBCode has no escape that all forums know, and none of them takes these brackets for a tag's.
_BRACKETS = str.maketrans("[]", "\N{FULLWIDTH LEFT SQUARE BRACKET}\N{FULLWIDTH RIGHT SQUARE BRACKET}")


def write(blocks: Iterable[Block], markup: Markup) -> str:
    return "\n\n".join(map(_markdown if markup == "markdown" else _bbcode, blocks)) + "\n"


def _markdown(block: Block) -> str:
    def plain(text: str) -> str:
        return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", tidy(text)))

    match block:
        case Heading(level, text):
            return f"{'#' * level} {plain(text)}"
        case Line(text, lead):
            return f"**{plain(lead)}** {plain(text)}".rstrip() if lead else plain(text)
        case Bullets(items):
            return "\n".join(f"- {_markdown(item)}" for item in items)
        case Quote():
            return "> " + "\n>\n> ".join(map(plain, block.paragraphs))
        case Drawing(rows):
            return "\n".join(["```", *rows, "```"])
        case Link(text, url, picture):
            return f"{'!' * picture}[{plain(text)}]({url})"
        case _:
            assert_never(block)


def _bbcode(block: Block) -> str:
    """Only the tags that every forum has. `[size]` is not among them: some count it in points, others in per cent."""

    def plain(text: str) -> str:
        return tidy(text).translate(_BRACKETS)

    match block:
        case Heading(level, text):
            return f"[b]{plain(text)}[/b]" if level == 3 else f"[b][u]{plain(text)}[/u][/b]"
        case Line(text, lead):
            return f"[b]{plain(lead)}[/b] {plain(text)}".rstrip() if lead else plain(text)
        case Bullets(items):
            return "\n".join(["[list]", *(f"[*]{_bbcode(item)}" for item in items), "[/list]"])
        case Quote():
            return "[quote]" + "\n\n".join(map(plain, block.paragraphs)) + "[/quote]"
        case Drawing(rows):
            return "[code]" + "\n".join(rows) + "[/code]"
        case Link(text, url, picture):
            return f"[img]{url}[/img]" if picture else f"[url={url}]{plain(text)}[/url]"
        case _:
            assert_never(block)
