"""Saving a tournament as static pages."""

from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import click

from letopis.cli.language import say
from letopis.cli.tournament.client import TournamentClient, tournament_command
from letopis.engine.phrases import Phrase


@tournament_command(on_copies=True)
@click.argument("folder", type=click.Path(path_type=Path))
def site(remote: TournamentClient, folder: Path) -> None:
    """Save the standings, rounds and replays as pages for a club's site.

    FOLDER must be new or empty. A name that ends in .zip gets the pages as one file.
    """
    is_zip = folder.suffix.lower() == ".zip"
    if not is_zip and folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise click.ClickException(say(Phrase("saved.not_empty", folder=str(folder))))
    content = remote.client.get(f"{remote.path}/site.zip").content
    try:
        archive = ZipFile(BytesIO(content))
    except BadZipFile:
        raise click.ClickException(say(Phrase("saved.cut_short"))) from None
    if is_zip:
        folder.write_bytes(content)
    else:
        archive.extractall(folder)
    if not remote.get()["public"]:
        click.secho(say(Phrase("saved.private")), fg="yellow", err=True)
    click.echo(folder if is_zip else folder / "index.html")
