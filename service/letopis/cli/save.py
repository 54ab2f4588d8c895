"""`letopis save`: a game as one file."""

import re
from pathlib import Path

import click

from letopis.cli.client import Client, pass_client
from letopis.cli.language import say
from letopis.engine.phrases import Phrase

_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


@click.command()
@click.argument("game")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@pass_client
def save(client: Client, game: str, file: Path) -> None:
    """Save a game as a page that replays it with no server.

    GAME is its id or its link. A FILE that ends in .jsonl gets the bare export. `letopis verify` takes either.
    """
    id = _ID.search(game)
    if id is None:
        raise click.BadParameter(say(Phrase("saved.no_game", id=game)), param_hint="GAME")
    form = "export" if file.suffix.lower() == ".jsonl" else "replay.html"
    file.write_bytes(client.get(f"/v1/games/{id[0]}/{form}").content)
