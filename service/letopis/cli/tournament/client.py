"""What the tournament commands share: which tournament is meant, its players by name, and sending it a file."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO

import click
import httpx
import msgspec

from letopis.cli.client import Client, complaint, pass_client
from letopis.cli.importing import print_reading, print_warnings
from letopis.cli.language import in_words, say
from letopis.engine.phrases import Phrase
from letopis.formats.source import UploadOptions
from letopis.formats.text import tidy
from letopis.tournament.state import name_key

Json = dict[str, Any]
Narrowing = Callable[[Sequence[Json]], list[Json]]


class TournamentClient:
    """One tournament, as its organiser reaches it."""

    def __init__(self, client: Client, id: str) -> None:
        self.client = client
        self.path = f"/v1/tournaments/{id}"

    def get(self, path: str = "", **query: Any) -> Any:
        return self.client.get(self.path + path, params=given(query)).json()

    def post(self, path: str, body: Json | None = None, **query: Any) -> Any:
        return self.client.post(self.path + path, json=given(body or {}), params=query).json()

    def patch(self, path: str, body: Json) -> Any:
        return self.client.request("PATCH", self.path + path, json=body).json()

    def delete(self, path: str, **options: Any) -> None:
        self.client.request("DELETE", self.path + path, **options)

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


def tournament_command(
    name: str | None = None, *, on_copies: bool = False, **settings: Any
) -> Callable[[Callable[..., None]], click.Command]:
    """Like `click.command`, for a command on one tournament. Its own options come first in the help.

    Unless it works `on_copies`, which are read-only, it passes over an imported copy whose original would do.
    """

    def declare(command: Callable[..., None]) -> click.Command:
        own = click.command()(command).params
        return click.command(name, click.Command, params=own, **settings)(
            _pass_tournament(command, list if on_copies else _originals)
        )

    return declare


def _originals(tournaments: Sequence[Json]) -> list[Json]:
    """Without the copies of any that are among them. A copy keeps the time of its first entry."""
    opened = {each["opened_at"] for each in tournaments if not each["imported"]}
    return [each for each in tournaments if not (each["imported"] and each["opened_at"] in opened)]


def _pass_tournament(command: Callable[..., None], narrow: Narrowing) -> Callable[..., None]:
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
        listed = [*every(client, "/v1/tournaments")]
        chosen = pick(listed, tournament, "tournament", narrow) if tournament else next(iter(narrow(listed)), None)
        if chosen is None:
            raise click.ClickException(say(Phrase("command.no_tournament")))
        click.secho(tidy(chosen["name"]), bold=True, err=True)
        if chosen["imported"] and not tournament and len(listed) > 1:
            click.secho(say(Phrase("command.newest_is_a_copy")), fg="yellow", err=True)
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


def upload(client: Client, path: str, file: BinaryIO, how: UploadOptions, query: Json | None = None) -> Json:
    """The service's answer, once its warnings are printed. A dry run prints the reading, even of a refused file."""
    # A large export is audited before the service answers.
    patience = httpx.Timeout(None, connect=5)
    params = (query or {}) | msgspec.to_builtins(how)
    response = client.post(path, content=file.read(), params=params, allow=[400], timeout=patience)
    answer: Json = response.json() if "json" in response.headers.get("content-type", "") else {}
    if how.dry_run and "reading" in answer:
        print_reading(answer["reading"])
    if response.is_error:
        raise click.ClickException(complaint(response))
    print_warnings(answer["warnings"])
    if how.dry_run:
        click.echo(say(Phrase("files.preview.nothing_written")), err=True)
    return answer


def given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def name_of(player: Json) -> str:
    return tidy(player["name"] or in_words(player["id"], Phrase("history.unnamed", id=player["id"])))


def pick(items: Sequence[Json], said: str, kind: str, narrow: Narrowing = list) -> Json:
    key = name_key(said)
    named = [(name_key(item["name"] or ""), item) for item in items]
    whole = [item for name, item in named if key in (name, item["id"])]
    found = narrow(whole or [item for name, item in named if key and key in name])
    if len(found) == 1:
        return found[0]
    if not found:
        raise click.ClickException(say(Phrase(f"command.none_found.{kind}", said=repr(said))))
    choices = [
        Phrase(
            "command.copy" if item.get("imported") else "command.choice",
            name=tidy(item["name"] or item["id"]),
            id=item["id"],
        )
        for item in found[:10]
    ]
    raise click.ClickException(say(Phrase(f"command.several_found.{kind}", said=repr(said), choices=choices)))
