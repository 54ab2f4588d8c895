"""Entering, dropping and listing players, and appointing judges."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click

from letopis.cli.importing import import_options
from letopis.cli.language import say
from letopis.cli.tournament.client import Json, TournamentClient, given, name_of, pick, tournament_command, upload
from letopis.cli.tournament.terminal import mission_name, print_table, word
from letopis.engine.phrases import Phrase
from letopis.formats.source import UploadOptions
from letopis.formats.text import tidy


def _details(command: Callable[..., None]) -> Callable[..., None]:
    club = click.option("--club", help="Club-mates are kept apart in round 1.")
    roster = click.option(
        "--roster",
        "rosters",
        type=(str, click.Path(exists=True, dir_okay=False, path_type=Path)),
        multiple=True,
        metavar="MISSION FILE",
        help="The roster for a mission: .ros, .rosz, a text or a sheet.",
    )
    return club(click.option("--army", help="A label, such as the faction.")(roster(command)))


@tournament_command()
@click.argument("name", required=False)
@click.option("--from", "file", type=click.File("rb"), help="A list or a sheet of players; - to paste one.")
@import_options
@_details
def add(
    remote: TournamentClient,
    name: str | None,
    file: BinaryIO | None,
    club: str | None,
    army: str | None,
    rosters: Sequence[tuple[str, Path]],
    how: UploadOptions,
) -> None:
    """Enter a player, or a whole list, and print their tokens. A late entry is no different."""
    if file and not (name or club or army or rosters):
        entered = upload(remote.client, f"{remote.path}/players/import", file, how)["items"]
        if how.dry_run:
            _list(entered)
            return
    elif name and not file and how == UploadOptions():
        entered = [
            remote.post("/players", {"name": name, "club": club, "army": army, "rosters": _read(remote, rosters)})
        ]
    else:
        raise click.UsageError(say(Phrase("command.name_or_file")))
    print_table(
        ["id", "player", "club", "token"], ([each["id"], each["name"], each["club"], each["token"]] for each in entered)
    )


@tournament_command()
@click.argument("player")
@click.option("--name", help="The new name.")
@click.option("--table", type=click.IntRange(0), help="The table at which they always play; 0 for any.")
@_details
def edit(remote: TournamentClient, player: str, rosters: Sequence[tuple[str, Path]], **details: Any) -> None:
    """Correct a player's name, club, army or rosters, or fix their table."""
    path = f"/players/{remote.player(player)}"
    body: Json = {field: text or None for field, text in given(details).items()}
    if rosters:
        body["rosters"] = remote.get(path)["rosters"] | _read(remote, rosters)
    _list([remote.patch(path, body)])


@tournament_command(on_copies=True)
def players(remote: TournamentClient) -> None:
    """List the players."""
    _list(remote.players)


@tournament_command()
@click.argument("player")
def drop(remote: TournamentClient, player: str) -> None:
    """Leave a player out of later rounds."""
    dropped = remote.post(f"/players/{remote.player(player)}/drop")
    click.echo(say(Phrase("command.dropped", name=name_of(dropped))))


@tournament_command("return")
@click.argument("player")
def bring_back(remote: TournamentClient, player: str) -> None:
    """Bring a dropped player back."""
    returned = remote.post(f"/players/{remote.player(player)}/return")
    click.echo(say(Phrase("command.returned", name=name_of(returned))))


@tournament_command()
@click.argument("name")
@click.option("--plays-as", metavar="PLAYER", help="If the judge also plays: their own games go to another judge.")
@click.option("--dismiss", is_flag=True, help="Dismiss the judge of this name or id instead, and revoke their token.")
def judge(remote: TournamentClient, name: str, plays_as: str | None, dismiss: bool) -> None:
    """Appoint a judge, and print their token."""
    if dismiss:
        serving = pick([each for each in remote.get()["judges"] if not each["dismissed"]], name, "judge")
        remote.delete(f"/judges/{serving['id']}")
        click.echo(say(Phrase("history.dismissed", name=tidy(serving["name"] or serving["id"]))))
        return
    appointed = remote.post("/judges", {"name": name, "player": plays_as and remote.player(plays_as)})
    print_table(["id", "judge", "token"], [[appointed["id"], appointed["name"], appointed["token"]]])


def _read(remote: TournamentClient, rosters: Sequence[tuple[str, Path]]) -> Json:
    read = {}
    for mission, file in rosters:
        read[mission] = remote.client.post("/v1/rosters", params={"mission": mission}, content=file.read_bytes()).json()
        for warning in read[mission]["warnings"]:
            click.echo(f"{file.name}: {warning}", err=True)
    return read


def _list(listed: Sequence[Json]) -> None:
    print_table(
        ["id", "player", "club", "army", "rosters", "table", ""],
        (
            [
                each["id"],
                each["name"],
                each["club"],
                each["army"],
                ", ".join(map(mission_name, each["rosters"])),
                each.get("table"),
                word("dropped") * each["dropped"],
            ]
            for each in listed
        ),
    )
