"""`python -m benchmarks`."""

import time
from collections.abc import Callable, Iterable

import click

from benchmarks import (
    commands,
    file_missions,
    growth,
    hall,
    importing,
    pairing,
    posting,
    replay,
    seasons,
    shards,
    streams,
)
from benchmarks.figures import Figure, table
from benchmarks.rig import Rig, open_rig

BENCHMARKS: dict[str, Callable[[Rig], Iterable[Figure]]] = {
    "throughput": posting.throughput,
    "late-action": posting.late_action,
    "replay": replay.replay,
    "requests": growth.requests,
    "memory": growth.memory,
    "maintenance": commands.maintenance,
    "verify": commands.verify,
    "import": importing.memory,
    "start": commands.start,
    "streams": streams.fan_out,
    "hall": hall.full_hall,
    "spectator": hall.spectator,
    "shards": shards.decisions,
    "file-missions": file_missions.decisions,
    "pairing": pairing.large_field,
    "seasons": seasons.seasons,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option(
    "--entries",
    default=1_000_000,
    type=click.IntRange(min=10_000),
    show_default=True,
    help="The size of the large database.",
)
@click.option(
    "--seconds",
    default=3.0,
    type=click.FloatRange(min=0.1),
    show_default=True,
    help="About how long each round of posting lasts.",
)
def main(names: tuple[str, ...], entries: int, seconds: float) -> None:
    """Run the named benchmarks, or all, and print a Markdown table. The exit status is 1 if a target is missed."""
    figures: list[Figure] = []
    try:
        with open_rig(entries, seconds) as rig:
            for name in names or BENCHMARKS:
                began = time.monotonic()
                click.echo(f"{name}... ", nl=False, err=True)
                figures += BENCHMARKS[name](rig)
                click.echo(f"{time.monotonic() - began:.0f} s", err=True)
    finally:
        click.echo(table(figures))
    if missed := sum(figure.holds is False for figure in figures):
        raise click.ClickException(f"Targets missed: {missed}.")


main()
