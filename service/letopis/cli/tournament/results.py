"""Entering a table's slip, and cancelling a round. Each first tells of play that it would override."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from letopis.cli.language import say
from letopis.cli.tournament.client import Json, TournamentClient, every, given, name_of, tournament_command
from letopis.cli.tournament.rounds import SIGNED, print_tables, round_option
from letopis.cli.tournament.terminal import figure, points_from, print_table, word
from letopis.engine.phrases import Phrase
from letopis.tournament.results import ranked_result

_yes_option = click.option("--yes", is_flag=True, help="Do not ask, even at a terminal.")


@tournament_command(context_settings=SIGNED)
@click.argument("table", type=int)
@click.argument("scores", nargs=-1, type=points_from)
@click.option("--winner", metavar="PLAYER", help="If the score does not say who won.")
@click.option("--forfeit", "forfeits", metavar="PLAYER", multiple=True, help="Who lost without playing.")
@click.option("--unplayed", is_flag=True, help="The game did not take place.")
@click.option("--note", help="A remark to keep with the result.")
@click.option("--undo", is_flag=True, help="Take back the entered result.")
@_yes_option
@round_option
def result(
    remote: TournamentClient,
    table: int,
    scores: Sequence[float],
    winner: str | None,
    forfeits: Sequence[str],
    undo: bool,
    yes: bool,
    number: int | None,
    **body: Any,
) -> None:
    """Enter or correct a result. SCORES go in the order in which `tables` lists the players."""
    number = remote.round(number)
    path = f"/rounds/{number}/tables/{table}/result"
    seen = remote.get(path)
    seated, unchanged = seen["players"], {"if-match": f'"{seen["revision"]}"'}
    if undo:
        remote.delete(path, headers=unchanged)
        click.echo(say(Phrase("command.withdrawn", table=table)))
        return
    if scores and len(scores) != len(seated):
        raise click.UsageError(say(Phrase("command.needs_scores", table=table, players=[*map(name_of, seated)])))
    body |= {
        "round": number,
        "table": table,
        "scores": {player["id"]: score for player, score in zip(seated, scores, strict=False)},
        "winner": winner and remote.player(winner),
        "forfeits": [remote.player(player) for player in forfeits],
    }
    slip = _as_recorded(seated, body)
    if (recorded := seen["recorded"]) and recorded != (
        slip if recorded["places"] else recorded | {"scores": slip["scores"]}
    ):
        rows = ([name_of(each), _said(recorded, each["id"]), _said(slip, each["id"])] for each in seated)
        print_table(["player", "in_the_game", "on_the_slip"], rows)
        _warn(Phrase("command.slip_differs"), yes)
    print_tables([remote.client.post(f"{remote.path}/results", json=given(body), headers=unchanged).json()])


@tournament_command()
@click.argument("round", type=int)
@_yes_option
def cancel(remote: TournamentClient, round: int, yes: bool) -> None:
    """Take back the latest round before it has any result."""
    games = every(remote.client, "/v1/games", tournament=remote.get()["id"], status="playing")
    begun = {game["id"] for game in games if game["revision"] > 1}
    if tables := [table["number"] for table in remote.get(f"/rounds/{round}")["tables"] if table["game"] in begun]:
        _warn(Phrase("command.under_way", tables=tables), yes)
    remote.delete(f"/rounds/{round}")
    click.echo(say(Phrase("command.cancelled", round=round)))


def _warn(warning: Phrase, yes: bool) -> None:
    """A script has nobody to ask, and goes on."""
    click.secho(say(warning), fg="yellow", err=True)
    if not yes and sys.stdin.isatty():
        click.confirm(say(Phrase("command.go_on")), abort=True, err=True)


def _as_recorded(seated: Sequence[Json], slip: Json) -> Json:
    """A slip in the shape in which the service tells what a game has recorded."""
    scores = {each["id"]: slip["scores"].get(each["id"], 0) for each in seated}
    order = {id: float("-inf") if id == slip["winner"] else -score for id, score in scores.items()}
    finishes = ranked_result(scores, order, slip["forfeits"]).finishes
    return {
        "scores": scores,
        "places": {each.player: each.place for each in finishes},
        "forfeits": [each.player for each in finishes if each.forfeited],
        "unplayed": slip["unplayed"],
    }


def _said(result: Json, player: str) -> str:
    if result["unplayed"] or player in result["forfeits"]:
        return word("unplayed" if result["unplayed"] else "forfeit")
    place = result["places"].get(player)
    return figure(result["scores"][player]) + (f", {word('place')} {place}" if place else "")
