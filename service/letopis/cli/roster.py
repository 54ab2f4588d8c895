"""`letopis roster`: reads an army list on this machine, with no server."""

from itertools import groupby
from typing import BinaryIO

import click
import msgspec
from rich import box
from rich.console import Console
from rich.table import Table

from letopis.engine.values import Invalid, Language
from letopis.formats.rosters import base_game_of, read_roster, roster_type_of
from letopis.formats.rosters.listing import Roster
from letopis.formats.uploads import MAX_UPLOAD_BYTES
from letopis.missions.catalogue import MISSIONS


@click.command(short_help="Read an army list, and show its models and warnings.")
@click.argument("file", type=click.File("rb"))
@click.option("--mission", type=click.Choice(list(MISSIONS)), help="Needed only if the file does not show its game.")
@click.option("--json", "as_json", is_flag=True, help="Print the roster as a new game takes it.")
@click.option("--lang", "language", type=click.Choice(["en", "ru"]), default="en", help="The language of warnings.")
def roster(file: BinaryIO, mission: str | None, as_json: bool, language: Language) -> None:
    """Read a .ros, .rosz, CSV or xlsx army list, and show its models and warnings."""
    try:
        roster_type = None if mission is None else roster_type_of(MISSIONS[mission])
        army = read_roster(file.read(MAX_UPLOAD_BYTES + 1), roster_type, language)
    except Invalid as error:
        where = "" if error.field in ("file", "mission") else f", {error.field}"
        raise click.ClickException(f"{file.name}{where}: {error.message}") from None
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(army), indent=2))
        return
    Console(markup=False, emoji=False, highlight=False).print(_table(army))
    points = "unknown" if army.points is None else f"{army.points:g}"
    click.echo(f"Points: {points}. Units: {len(army.units)}. Models: {sum(len(unit.models) for unit in army.units)}.")
    for warning in army.warnings:
        click.echo(f"{click.style('Warning:', fg='yellow')} {warning}")


def _table(army: Roster) -> Table:
    """A row for each run of identical models."""
    game = base_game_of(type(army))
    assert game is not None
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in ("Unit", "Models", *game.profile(army.units[0].models[0])):
        table.add_column(heading, overflow="fold", justify="left" if heading in ("Unit", "Models") else "right")
    for unit in army.units:
        for index, (model, same) in enumerate(groupby(unit.models)):
            figures = ("-" if value is None else str(value) for value in game.profile(model).values())
            table.add_row("" if index else unit.name, f"{len(list(same))} {model.name}", *figures)
    return table
