"""The command line: a thin door onto the use cases."""

import gc
import io
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

# For every command and worker. Letopis makes few cycles, and full collections would slow its start and stall streams.
gc.set_threshold(3000, 3, 50)

COMMANDS = {
    "serve": "letopis.cli.serve:serve",
    "play": "letopis.cli.play:play",
    "roster": "letopis.cli.roster:roster",
    "mission": "letopis.cli.mission:mission",
    "save": "letopis.cli.save:save",
    "verify": "letopis.cli.verify:verify",
    "tournament": "letopis.cli.tournament:tournament",
    "migrate": "letopis.cli.maintenance:migrate",
    "rebuild": "letopis.cli.maintenance:rebuild",
    "backup": "letopis.cli.maintenance:backup",
    "restore": "letopis.cli.maintenance:restore",
    "doctor": "letopis.cli.doctor:doctor",
}


@contextmanager
def loading() -> Iterator[None]:
    """For imports and the like, which stay for good. The cycle collector would look them over again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class _Commands(click.Group):
    """Imports only the command that is run, and turns the faults that a user can mend into plain messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        with loading():
            return pkgutil.resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None

    def main(self, *arguments: Any, **options: Any) -> Any:
        """A character that the output's encoding lacks is written as its escape, as Windows' code pages often need."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except OSError as error:
            where = f": {error.filename}" if error.filename else ""
            raise click.ClickException(f"{error.strerror or error}{where}") from error
        except Exception as error:
            from letopis.cli.language import say
            from letopis.engine.values import Invalid
            from letopis.store.errors import StoreError

            if isinstance(error, Invalid | StoreError):
                raise click.ClickException(say(error.detail)) from error
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(package_name="letopis")
def main() -> None:
    """Letopis keeps the record of tabletop wargames, and referees it."""
