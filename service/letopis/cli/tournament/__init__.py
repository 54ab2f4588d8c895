"""`letopis tournament`: the organiser's whole day from a terminal."""

import click

from letopis.cli.tournament import day, erasure, lists, opening, packs, people, results, rounds, site, standings


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


tournament = _InOrder(
    "tournament",
    [
        command
        for module in (opening, people, day, lists, rounds, results, packs, standings, site, erasure)
        for command in vars(module).values()
        if isinstance(command, click.Command)
    ],
    help="""Run a tournament and keep its records.

    A day goes: new, add, then for each round pair, publish, slips and result; then standings and finish. Commands
    work on the newest tournament unless -t names another. A player goes by their id or any unique part of their name.
    """,
)
