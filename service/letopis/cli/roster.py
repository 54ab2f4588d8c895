"""`letopis roster`: reads an army list on this machine, with no server."""

from itertools import groupby
from typing import BinaryIO

import click
import msgspec
from rich import box
from rich.console import Console
from rich.table import Table

from letopis.cli.importing import import_options, print_reading, print_warnings
from letopis.cli.language import lang_option, language, say
from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.rosters import base_game_of, reader_for, roster_in
from letopis.formats.rosters.listing import Roster
from letopis.formats.source import Source, UploadOptions
from letopis.formats.uploads import MAX_UPLOAD_BYTES
from letopis.missions.catalogue import BUILT_IN


@click.command(short_help="Read an army list, and show its models and warnings.")
@click.argument("file", type=click.File("rb"))
@click.option("--mission", type=click.Choice(list(BUILT_IN)), help="Needed only if the file does not show its game.")
@click.option("--json", "as_json", is_flag=True, help="Print the roster as a new game takes it.")
@import_options
@lang_option
def roster(file: BinaryIO, mission: str | None, as_json: bool, how: UploadOptions) -> None:
    """Read an army list (.ros, .rosz, text, CSV or xlsx), and show its models and warnings."""
    source = Source(file.read(MAX_UPLOAD_BYTES + 1), how, language())
    try:
        army = roster_in(source, None if mission is None else reader_for(BUILT_IN[mission]))
    except Invalid as error:
        fault = f": {say(error.message)}" if error.field in ("file", "mission") else f", {say(error.detail)}"
        raise click.ClickException(file.name + fault) from None
    finally:
        if how.dry_run and not as_json:
            print_reading(msgspec.to_builtins(source.reading))
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(army), indent=2))
        return
    Console(markup=False, emoji=False, highlight=False).print(_table(army))
    points = Phrase("rosters.unknown_points") if army.points is None else army.points
    models = sum(len(unit.models) for unit in army.units)
    click.echo(say(Phrase("rosters.summary", points=points, units=len(army.units), models=models)))
    print_warnings(army.warnings, err=False)


def _table(army: Roster) -> Table:
    """A row for each run of identical models."""
    game = base_game_of(type(army))
    assert game is not None
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(say(Phrase("rosters.unit")), overflow="fold")
    table.add_column(say(Phrase("rosters.models")), overflow="fold")
    for heading in game.profile(army.units[0].models[0]):
        table.add_column(say(heading), overflow="fold", justify="right")
    for unit in army.units:
        for index, (model, same) in enumerate(groupby(unit.models)):
            figures = ("-" if value is None else str(value) for value in game.profile(model).values())
            table.add_row("" if index else unit.name, f"{len(list(same))} {model.name}", *figures)
    return table
