"""Bringing a database's schema up to date, and granting the restricted role what it needs and no more."""

import importlib
import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from psycopg.errors import DuplicateTable, InsufficientPrivilege
from sqlalchemy import Connection, Table, exc, text

from letopis.store.database import StoreError, open_database
from letopis.store.tables import metadata

SERVICE_ROLE = "letopis_service"
"""The restricted role. It may read and add to the log, but neither change it nor touch the schema."""

_NARROW_GRANTS = {
    "alembic_version": "SELECT",
    "entries": "SELECT, INSERT",
    "feed": "SELECT, INSERT",
    "memos": "SELECT, INSERT",
    "streams": "SELECT, INSERT, UPDATE",
    "texts": "SELECT, INSERT, DELETE",
}
_USUAL_GRANTS = "SELECT, INSERT, UPDATE, DELETE"


async def migrate(url: str) -> bool:
    """Brings the schema up to date, and says whether it had to. Processes that start together migrate once."""
    async with open_database(url) as database, database.begin(patience=None) as connection:
        return await connection.run_sync(upgrade)


async def unsafe_settings(url: str) -> list[str]:
    """The server's settings which, being off, let a power cut take what was acknowledged."""
    turned_off = text("""
        SELECT name FROM unnest('{fsync,synchronous_commit}'::text[]) AS name
        WHERE current_setting(name) = 'off'
    """)
    async with open_database(url) as database, database.connect() as connection:
        return list(await connection.scalars(turned_off))


def upgrade(connection: Connection, target: str = "head") -> bool:
    """Migrates to `target` inside the connection's transaction, and says whether anything changed."""
    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('letopis.migrate'))"))
    encoding = connection.scalar(text("SHOW server_encoding"))
    if encoding != "UTF8":
        raise StoreError(f"The database is encoded in {encoding}. Create one with ENCODING 'UTF8' TEMPLATE template0.")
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


def require_known(revision: str, holder: str) -> None:
    if all(script.revision != revision for script in ScriptDirectory.from_config(_config()).walk_revisions()):
        raise StoreError(
            f"A newer Letopis, or another program, made this {holder} (schema {revision}). "
            f"Upgrade Letopis, or name another {holder}."
        )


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
            raise StoreError(
                f"The database holds another program's tables ({error.orig.diag.message_primary}), and nothing was "
                "changed. Give Letopis a database of its own."
            ) from error
        if not isinstance(error.orig, InsufficientPrivilege):
            raise
        raise StoreError(
            "The schema has to be changed, and this role may not change it. "
            "Run `letopis migrate`, or this command, with LETOPIS_DATABASE_URL naming the database's owner."
        ) from error


def _config(connection: Connection | None = None) -> Config:
    package = Path(__file__).parents[1]
    # A wheel carries the migrations inside the package; a checkout keeps them at its top.
    folder = package / "migrations" if (package / "migrations").is_dir() else package.parents[1] / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def _grant(connection: Connection) -> None:
    """Lets the restricted role, if the server has one, use each table that the connection owns and it cannot yet."""
    ungranted = text("""
        SELECT tablename FROM pg_tables, pg_roles
        WHERE schemaname = current_schema() AND tableowner = current_user AND rolname = :role
            AND NOT has_table_privilege(rolname, format('%I.%I', schemaname, tablename), 'SELECT')
    """)
    for table in connection.scalars(ungranted, {"role": SERVICE_ROLE}).all():
        connection.execute(text(f'GRANT {_NARROW_GRANTS.get(table, _USUAL_GRANTS)} ON "{table}" TO {SERVICE_ROLE}'))
