"""`letopis migrate`, `rebuild`, `backup` and `restore`."""

from pathlib import Path

import click

from letopis.cli.database import existing_database, own_database
from letopis.cli.folder import DataFolder, data_dir_option
from letopis.cli.language import lang_option, say
from letopis.cli.logs import start_logging
from letopis.cli.progress import progress_bar
from letopis.engine.phrases import Phrase
from letopis.store import loops, schema
from letopis.store.backup import write_backup
from letopis.store.errors import StoreError
from letopis.store.rebuild import rebuild as rebuild_projections
from letopis.store.restore import open_backup, restore_backup
from letopis.usecases.credentials.losses import take_keys
from letopis.usecases.projectors import PROJECTORS


@click.command()
@data_dir_option
@lang_option
def migrate(folder: DataFolder) -> None:
    """Bring the database's schema up to date.

    Run this with LETOPIS_DATABASE_URL naming the database's owner when the service runs as the restricted role,
    letopis_service. Otherwise `letopis serve` does it by itself.
    """
    with existing_database(folder) as urls:
        changed = loops.run(schema.migrate(urls.owner))
    click.echo(say(Phrase("database.migrated" if changed else "database.up_to_date")))


@click.command()
@data_dir_option
@lang_option
def rebuild(folder: DataFolder) -> None:
    """Rebuild the projections from the log.

    The service may be running: it answers from the old ones until the new ones are whole.
    """
    with existing_database(folder) as urls:
        loops.run(schema.migrate(urls.owner))
        _rebuild(urls.owner)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
@lang_option
def backup(file: Path, folder: DataFolder) -> None:
    """Save everything to one file, keys included.

    The service may be running. Whoever has the file can sign as this server, so keep it private.
    """
    if not file.absolute().parent.is_dir():
        raise StoreError(Phrase("backup.no_folder", folder=file.parent))
    with existing_database(folder) as urls, progress_bar(Phrase("backup.saving")) as progress:
        manifest = loops.run(write_backup(file, urls.owner, folder.secrets, progress))
    click.echo(say(Phrase("backup.saved", entries=manifest.entries, file=file)))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
@lang_option
@click.option("--replace", is_flag=True, help="Discard the data that is there.")
@click.option("--keys-only", is_flag=True, help="Put back lost keys, and leave the data as it is.")
def restore(file: Path, folder: DataFolder, replace: bool, keys_only: bool) -> None:
    """Load a backup into an empty data folder or database.

    The backup may come from any PostgreSQL version. The service must be stopped.
    """
    if notices := folder.notices():
        raise StoreError(Phrase("backup.stop_first", url=notices[0].url))
    if keys_only:
        with open_backup(file) as saved, existing_database(folder) as urls:
            folder.create()
            loops.run(take_keys(saved, urls.owner, folder.secrets))
        click.echo(say(Phrase("backup.keys_restored")))
        return
    with open_backup(file) as saved, own_database(folder) as urls:
        folder.create()
        with progress_bar(Phrase("backup.restoring")) as progress:
            loops.run(restore_backup(saved, urls.owner, folder.secrets, progress, replace=replace))
        made = f"{saved.manifest.made:%Y-%m-%d %H:%M}"
        click.echo(say(Phrase("backup.restored", entries=saved.manifest.entries, made=made)))
        _rebuild(urls.owner)


def _rebuild(url: str) -> None:
    start_logging()
    with progress_bar(Phrase("database.rebuilding")) as progress:
        broken = loops.run(rebuild_projections(url, PROJECTORS, progress))
    if broken:
        lines = "".join(f"\n  {stream}: {error}" for stream, error in broken.items())
        raise StoreError(Phrase("database.rebuilt_without", streams=lines))
    click.echo(say(Phrase("database.rebuilt")))
