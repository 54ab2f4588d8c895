"""Numbers, words and tables, as a terminal takes and shows them."""

from collections.abc import Iterable, Sequence

import click
import msgspec
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from letopis.cli.language import in_words, language, say
from letopis.engine.phrases import Phrase
from letopis.formats.text import tidy
from letopis.missions.catalogue import BUILT_IN

_UNWRAPPED = 10_000


def points_from(written: str) -> float:
    """A finite number, with a decimal point or comma."""
    try:
        return msgspec.json.decode(written.replace(",", "."), type=float)
    except msgspec.DecodeError:
        raise click.BadParameter(say(Phrase("command.not_a_number", written=repr(written)))) from None


def figure(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".")


def heading(name: str) -> str:
    """The title of a column. An empty name gives an empty title."""
    return name and say(Phrase(f"sheet.column.{name}"))


def word(code: str) -> str:
    """A status or a kind of result. In English it is the API's own code."""
    return say(Phrase(f"command.word.{code}"))


def mission_name(id: str) -> str:
    """A mission from a file goes by the id that its author chose."""
    return BUILT_IN[id].title(language()) if id in BUILT_IN and language() != "en" else id


def setting_name(code: str) -> str:
    return in_words(code, Phrase(f"history.code.{code}"))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], more: Sequence[str] = ()) -> None:
    """`columns` name headings, and `more` are further titles as they stand.

    Cells are shown as they are: a name in square brackets is not markup, and a token is never cut short.
    """
    table = Table(*map(heading, columns), *(Column(_cell(title)) for title in more), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(_cell, row))
    console = Console(width=_UNWRAPPED)
    with console.capture() as drawn:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def _cell(cell: object) -> Text:
    return Text("" if cell is None else figure(cell) if isinstance(cell, float) else tidy(str(cell)))
