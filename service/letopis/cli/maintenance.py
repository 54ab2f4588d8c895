"""`letopis migrate`, `rebuild`, `backup` and `restore`."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from letopis.cli.database import existing_database, own_database
from letopis.cli.folder import DataFolder, data_dir_option
from letopis.cli.logs import start_logging
from letopis.store import projections, schema
from letopis.store.backup import Secrets, open_backup, restore_backup, write_backup
from letopis.usecases.projectors import PROJECTORS


@click.command()
@data_dir_option
def migrate(folder: DataFolder) -> None:
    """Bring the database's schema up to date.

    Run this with LETOPIS_DATABASE_URL naming the database's owner when the service runs as the restricted role,
    letopis_service. Otherwise `letopis serve` does it by itself.
    """
    with existing_database(folder) as urls:
        changed = asyncio.run(schema.migrate(urls.owner))
    click.echo("Migrated the schema." if changed else "The schema is up to date.")


@click.command()
@data_dir_option
def rebuild(folder: DataFolder) -> None:
    """Rebuild the projections from the log.

    The service may be running: it answers from the old ones until the new ones are whole.
    """
    with existing_database(folder) as urls:
        asyncio.run(schema.migrate(urls.owner))
        _rebuild(urls.owner)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, folder: DataFolder) -> None:
    """Save everything to one file, keys included.

    The service may be running. Whoever has the file can sign as this server, so keep it private.
    """
    if not file.absolute().parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent} to write the backup in.")
    with existing_database(folder) as urls, _progress("Backing up") as progress:
        secrets = Secrets(folder.key_dir, folder.token_file)
        manifest = asyncio.run(write_backup(file, urls.owner, secrets, progress))
    click.echo(f"Saved {manifest.entries:,} entries and the keys to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
@click.option("--replace", is_flag=True, help="Discard the data that is there.")
def restore(file: Path, folder: DataFolder, replace: bool) -> None:
    """Load a backup into an empty data folder or database.

    The backup may come from any PostgreSQL version. The service must be stopped.
    """
    if notices := folder.notices():
        raise click.ClickException(f"Stop the service at {notices[0].url} first, or choose another --data-dir.")
    with open_backup(file) as saved, own_database(folder) as urls:
        folder.create()
        with _progress("Restoring") as progress:
            secrets = Secrets(folder.key_dir, folder.token_file)
            asyncio.run(restore_backup(saved, urls.owner, secrets, progress, replace=replace))
        click.echo(f"Restored {saved.manifest.entries:,} entries and the keys, as of {saved.manifest.made:%F %R} UTC.")
        _rebuild(urls.owner)


def _rebuild(url: str) -> None:
    start_logging()
    with _progress("Rebuilding") as progress:
        broken = asyncio.run(projections.rebuild(url, PROJECTORS, progress))
    if broken:
        lines = "".join(f"\n  {stream}: {error}" for stream, error in broken.items())
        raise click.ClickException(f"The projections were rebuilt without these streams, which failed:{lines}")
    click.echo("Rebuilt the projections.")


@contextmanager
def _progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error that takes the amount done and the total, and appears once there is some."""
    bar = Progress(console=Console(stderr=True))
    task = bar.add_task(label)

    def advance(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
