"""Bringing a database's schema up to date, and granting the restricted role what it needs and no more."""

import importlib
import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from psycopg.errors import DuplicateTable, InsufficientPrivilege
from sqlalchemy import Connection, Table, exc, text

from letopis.engine.phrases import Phrase
from letopis.store.database import Connection as AsyncConnection
from letopis.store.database import open_database
from letopis.store.errors import StoreError
from letopis.store.tables import metadata

SERVICE_ROLE = "letopis_service"
"""The restricted role. It may read and add to the log, but neither change it nor touch the schema."""

_NARROW_GRANTS = {
    "alembic_version": "SELECT",
    "entries": "SELECT, INSERT",
    "feed": "SELECT, INSERT",
    "memos": "SELECT, INSERT",
    "photos": "SELECT, INSERT",
    "streams": "SELECT, INSERT, UPDATE",
    "texts": "SELECT, INSERT, DELETE",
}
_USUAL_GRANTS = "SELECT, INSERT, UPDATE, DELETE"


async def migrate(url: str) -> bool:
    """Brings the schema up to date, and says whether it had to. Processes that start together migrate once."""
    async with open_database(url) as database, database.begin(patience=None) as connection:
        return await connection.run_sync(upgrade)


async def unsafe_settings(connection: AsyncConnection) -> list[str]:
    """The server's settings which, being off, let a power cut take what was acknowledged."""
    turned_off = text("""
        SELECT name FROM unnest('{fsync,synchronous_commit}'::text[]) AS name
        WHERE current_setting(name) = 'off'
    """)
    return list(await connection.scalars(turned_off))


def lift_timeouts(connection: Connection) -> None:
    """A limit that the server sets for requests must not cut short a transaction that takes the whole database."""
    lifted = text("""
        SELECT set_config(name, '0', true) FROM pg_settings
        WHERE name IN ('statement_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout')
    """)
    connection.execute(lifted)


def upgrade(connection: Connection, target: str = "head") -> bool:
    """Migrates to `target` inside the connection's transaction, and says whether anything changed."""
    lift_timeouts(connection)
    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('letopis.migrate'))"))
    encoding = connection.scalar(text("SHOW server_encoding"))
    if encoding != "UTF8":
        raise StoreError(Phrase("database.not_utf8", encoding=encoding))
    with _needing_ownership():
        before = revision_of(connection)
        if before is not None:
            require_known(before, "database")
        command.upgrade(_config(connection), target)
        _grant(connection)
    return revision_of(connection) != before


def start_over(connection: Connection, target: str) -> None:
    """Drops every table of ours, and makes the empty schema of revision `target`."""
    if present := revision_of(connection):
        require_known(present, "database")
        names = ", ".join(f'"{table.name}"' for table in all_tables())
        with _needing_ownership():
            connection.execute(text(f"DROP TABLE IF EXISTS alembic_version, {names}"))
    upgrade(connection, target)


def revision_of(connection: Connection) -> str | None:
    with _needing_ownership():
        return MigrationContext.configure(connection).get_current_revision()


def require_known(revision: str, holder: Literal["database", "backup"]) -> None:
    if all(script.revision != revision for script in ScriptDirectory.from_config(_config()).walk_revisions()):
        raise StoreError(Phrase("backup.newer" if holder == "backup" else "database.newer", revision=revision))


def all_tables() -> list[Table]:
    """The tables of every module of the store, each after those that it refers to."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)], f"{__package__}."):
        importlib.import_module(module.name)
    return metadata.sorted_tables


@contextmanager
def _needing_ownership() -> Iterator[None]:
    try:
        yield
    except exc.ProgrammingError as error:
        if isinstance(error.orig, DuplicateTable):
            raise StoreError(Phrase("database.foreign", reason=error.orig.diag.message_primary)) from error
        if not isinstance(error.orig, InsufficientPrivilege):
            raise
        raise StoreError(Phrase("database.not_owner")) from error


def _config(connection: Connection | None = None) -> Config:
    package = Path(__file__).parents[1]
    # A wheel carries the migrations inside the package; a checkout keeps them at its top.
    folder = package / "migrations" if (package / "migrations").is_dir() else package.parents[1] / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def _grant(connection: Connection) -> None:
    """Lets the restricted role, if the server has one, use each table that the connection owns and it cannot yet.

    A partition is reached through its parent alone, whose triggers a statement on the partition would pass by.
    """
    ungranted = text("""
        SELECT relname FROM pg_class, pg_roles
        WHERE relkind IN ('r', 'p') AND NOT relispartition
            AND relnamespace = to_regnamespace(quote_ident(current_schema()))
            AND pg_get_userbyid(relowner) = current_user AND rolname = :role
            AND NOT has_table_privilege(rolname, pg_class.oid, 'SELECT')
    """)
    for table in connection.scalars(ungranted, {"role": SERVICE_ROLE}).all():
        connection.execute(text(f'GRANT {_NARROW_GRANTS.get(table, _USUAL_GRANTS)} ON "{table}" TO {SERVICE_ROLE}'))
