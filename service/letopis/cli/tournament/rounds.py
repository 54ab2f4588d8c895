"""Pairing and publishing rounds, and giving penalties."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, get_args

import click
import msgspec

from letopis.cli.language import in_words, say, term
from letopis.cli.tournament.client import Json, TournamentClient, given, name_of, tournament_command
from letopis.cli.tournament.terminal import figure, points_from, print_table, word
from letopis.engine.phrases import Phrase
from letopis.formats.text import tidy
from letopis.tournament.pack import CutSize, DrawnGame

round_option = click.option("--round", "number", type=click.IntRange(1), help="By default the latest.")

# So that a negative score is not taken for an option.
SIGNED = {"ignore_unknown_options": True}


def _pairing(command: Callable[[TournamentClient, Json], None]) -> Callable[..., None]:
    """Gives a command the options of a round, as the body that the API takes."""

    @click.option("--mission", help="By default the one planned for the round.")
    @click.option("--title", help="What the round's games are called.")
    @click.option(
        "--table-size", type=click.IntRange(2, 4), help="How many sit at a table, if the mission lets you choose."
    )
    @click.option("--option", "options", nargs=2, multiple=True, metavar="NAME VALUE", help="A house rule.")
    @click.option(
        "--mode", type=click.Choice(["enforce", "record"]), help="Refuse illegal actions, or keep them as fouls."
    )
    @click.option("--rules-revision", type=click.IntRange(1), help="An older revision of the mission's rules.")
    @click.option("--remainder-mission", help="The mission for a table of two among tables of three.")
    @click.option("--swap", "swaps", nargs=2, multiple=True, metavar="PLAYER PLAYER", help="Trade their places.")
    @click.option("--bye", "byes", multiple=True, metavar="PLAYER", help="Give this player a bye.")
    @click.option(
        "--cut",
        type=click.Choice([*map(str, get_args(CutSize)), "none"]),
        help="Begin a knockout of so many, or put off the planned one.",
    )
    @click.option("--third-place/--no-third-place", default=None, help="In the cut: play for third place.")
    @click.option("--drawn-game", type=click.Choice(get_args(DrawnGame)), help="In the cut: who wins one.")
    @click.option("--override", metavar="REASON", help="Pair although results are missing or disputed. Needs --round.")
    @click.option("--round", type=click.IntRange(1), help="The number that this round is meant to have.")
    @functools.wraps(command)
    def with_body(
        remote: TournamentClient, options: Sequence[tuple[str, str]], swaps: Sequence[tuple[str, str]], **body: Any
    ) -> None:
        body["options"] = {name: _option_value(value) for name, value in options}
        body["byes"] = [*map(remote.player, body["byes"])] or None
        cut, body = body.pop("cut"), given(body)
        if cut:
            body["cut"] = None if cut == "none" else int(cut)
        command(remote, body | {"swaps": [[remote.player(player) for player in swap] for swap in swaps]})

    return with_body


@tournament_command()
@_pairing
def pair(remote: TournamentClient, body: Json) -> None:
    """Preview the next round. `publish` with the same options gives the same tables."""
    _print_round(_paired(remote, body, dry_run=True), say(Phrase("command.preview")))


@tournament_command()
@_pairing
def publish(remote: TournamentClient, body: Json) -> None:
    """Publish the next round and create its games."""
    _print_round(_paired(remote, body), word("published"))


@tournament_command(on_copies=True)
@round_option
def tables(remote: TournamentClient, number: int | None) -> None:
    """Show a round's tables with their results so far."""
    round = remote.get(f"/rounds/{remote.round(number)}")
    awaited = sum(table["status"] != "finished" for table in round["tables"])
    _print_round(round, say(Phrase("command.awaited", count=awaited)))


@tournament_command()
@round_option
def slips(remote: TournamentClient, number: int | None) -> None:
    """Print each table's link for its scorekeeper."""
    rows = (
        [slip["table"], _seated(slip), slip["link"] and remote.client.url + slip["link"]]
        for slip in remote.get(f"/rounds/{remote.round(number)}/slips")["items"]
    )
    print_table(["table", "players", "link"], rows)


@tournament_command(context_settings=SIGNED)
@click.argument("player")
@click.argument("points", type=points_from)
@click.argument("reason")
@round_option
def penalty(remote: TournamentClient, player: str, points: float, reason: str, number: int | None) -> None:
    """Take points from a player. A negative number awards them."""
    body = {"player": remote.player(player), "points": points, "reason": reason, "round": number}
    logged = remote.post("/penalties", body)
    told = {"id": logged["id"], "name": name_of(logged["player"]), "points": figure(-points)}
    click.echo(say(Phrase("command.bonus" if points < 0 else "command.penalty", **told)))


@tournament_command()
@click.argument("penalty", type=int)
def lift(remote: TournamentClient, penalty: int) -> None:
    """Lift a penalty or a bonus, by its number."""
    remote.delete(f"/penalties/{penalty}")
    click.echo(say(Phrase("command.lifted", id=penalty)))


def _paired(remote: TournamentClient, body: Json, **query: bool) -> Any:
    """The body goes as it is, since a null `cut` means something."""
    return remote.client.post(f"{remote.path}/rounds", json=body, params=query).json()


def _option_value(written: str) -> Any:
    try:
        return msgspec.json.decode(written)
    except msgspec.DecodeError:
        return written


def _print_round(round: Json, status: str) -> None:
    mission = round["mission"] and in_words(round["mission"], round["mission_title"] or round["mission"])
    game = (round["plan"] or {}).get("title") or mission
    click.echo(say(Phrase("command.round", round=round["number"], mission=game and tidy(game), status=status)))
    print_tables(round["tables"])
    for player in round["byes"]:
        click.echo(say(Phrase("command.bye", name=name_of(player))))
    for relaxed in round["relaxed"]:
        click.secho(tidy(relaxed["text"]), fg="yellow")


def print_tables(listed: Sequence[Json]) -> None:
    rows = (
        [
            table["number"],
            _seated(table),
            " : ".join(figure(each["score"]) for each in table["results"]),
            ", ".join(_said(each) for each in table["results"]),
            word("disputed") if table["status"] == "disputed" else word("slip_differs") * table["slip_differs"],
            table["stage"] and say(Phrase(f"standings.stage.{table['stage']}")),
        ]
        for table in listed
    )
    print_table(["table", "players", "score", "result", "", ""], rows)


def _said(result: Json) -> str:
    return f"{word('place')} {result['place']}" if result["result"] == "place" else word(result["result"])


def _seated(table: Json) -> str:
    seats = [f" ({term(seat)})" for seat in table["seats"]] or [""] * len(table["players"])
    return " – ".join(name_of(player) + seat for player, seat in zip(table["players"], seats, strict=True))
