"""What the tournament commands share: which tournament is meant, players by name, and tables on the terminal."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import click
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from letopis.cli.client import Client, pass_client
from letopis.cli.language import say
from letopis.engine.phrases import Phrase
from letopis.formats.text import tidy
from letopis.tournament.state import name_key

Json = dict[str, Any]

_UNWRAPPED = 10_000


class TournamentClient:
    """One tournament, as its organiser reaches it."""

    def __init__(self, client: Client, id: str) -> None:
        self.client = client
        self.path = f"/v1/tournaments/{id}"

    def get(self, path: str = "", **query: Any) -> Any:
        return self.client.get(self.path + path, params=given(query)).json()

    def post(self, path: str, body: Json | None = None, **query: Any) -> Any:
        return self.client.post(self.path + path, json=given(body or {}), params=query).json()

    @functools.cached_property
    def players(self) -> list[Json]:
        return list(every(self.client, f"{self.path}/players"))

    def player(self, said: str) -> str:
        """The id of the player who is meant by an id, a name, or enough of a name."""
        return str(pick(self.players, said, "player")["id"])

    def round(self, number: int | None) -> int:
        """The round that is named, or else the latest."""
        number = number or self.get()["round"]
        if not number:
            raise click.ClickException(say(Phrase("command.no_round")))
        return number


def pass_tournament(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options that name a tournament, and its `TournamentClient` as the first argument."""

    @click.option(
        "-t",
        "--tournament",
        envvar="LETOPIS_TOURNAMENT",
        show_envvar=True,
        help="Its id or name; by default the newest.",
    )
    @pass_client
    @functools.wraps(command)
    def with_tournament(client: Client, tournament: str | None, **arguments: Any) -> None:
        listed = every(client, "/v1/tournaments")
        chosen = pick(list(listed), tournament, "tournament") if tournament else next(listed, None)
        if chosen is None:
            raise click.ClickException(say(Phrase("command.no_tournament")))
        click.secho(tidy(chosen["name"]), bold=True, err=True)
        command(TournamentClient(client, chosen["id"]), **arguments)

    return with_tournament


def every(client: Client, path: str, **query: Any) -> Iterator[Json]:
    """All the items of a list, page after page."""
    after = None
    while True:
        page = client.get(path, params=given(query | {"limit": 1000, "after": after})).json()
        yield from page["items"]
        if (after := page["next"]) is None:
            return


def given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def name_of(player: Json) -> str:
    return tidy(player["name"] or player["id"])


def points_from(written: str) -> float:
    """A finite number, with a decimal point or comma."""
    try:
        return msgspec.json.decode(written.replace(",", "."), type=float)
    except msgspec.DecodeError:
        raise click.BadParameter(say(Phrase("command.not_a_number", written=repr(written)))) from None


def figure(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".")


def headings(*names: str) -> list[str]:
    """The titles of columns. An empty name gives an empty title."""
    return [name and say(Phrase(f"command.heading.{name}")) for name in names]


def word(code: str) -> str:
    """A status or a kind of result. In English it is the API's own code."""
    return say(Phrase(f"command.word.{code}"))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Cells are shown as they are: a name in square brackets is not markup, and a token is never cut short."""
    table = Table(*header, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(_cell(cell)) for cell in row))
    console = Console(width=_UNWRAPPED)
    with console.capture() as drawn:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def _cell(cell: object) -> str:
    return "" if cell is None else figure(cell) if isinstance(cell, float) else tidy(str(cell))


def pick(items: Sequence[Json], said: str, kind: str) -> Json:
    key = name_key(said)
    named = [(name_key(item["name"] or ""), item) for item in items]
    found = [item for name, item in named if key in (name, item["id"])] or [
        item for name, item in named if key and key in name
    ]
    if len(found) == 1:
        return found[0]
    if not found:
        raise click.ClickException(say(Phrase(f"command.none_found.{kind}", said=repr(said))))
    choices = ", ".join(f"{name_of(item)} ({item['id']})" for item in found[:10])
    raise click.ClickException(say(Phrase(f"command.several_found.{kind}", said=repr(said), choices=choices)))
