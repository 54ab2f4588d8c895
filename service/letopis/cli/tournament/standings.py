"""Standings, results and records."""

from pathlib import Path

import click

from letopis.cli.client import Client, pass_client
from letopis.cli.language import language, say, term
from letopis.cli.tournament.client import Json, TournamentClient, every, given, name_of, tournament_command
from letopis.cli.tournament.rounds import round_option
from letopis.cli.tournament.terminal import figure, mission_name, print_table, word
from letopis.engine.phrases import Phrase, capital
from letopis.formats.text import tidy

_output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Save as .csv, .xlsx or .json instead."
)
_words_option = click.option(
    "--words/--codes",
    default=None,
    help="A sheet in words, as .xlsx is by default, or under the API's names, as .csv is.",
)


@tournament_command(on_copies=True)
@round_option
@_output_option
@_words_option
def standings(remote: TournamentClient, number: int | None, output: Path | None, words: bool | None) -> None:
    """Show the standings, as they are or as of a round."""
    if output:
        return _save(remote, "/standings", number, output, words)
    table = remote.get("/standings", round=number)
    if revised := remote.get()["revised"]:
        click.secho(say(Phrase("command.revised", names=[*map(name_of, revised)])), fg="yellow", err=True)
    click.echo(
        say(Phrase("command.after_round", round=table["round"])) + f", {word('provisional')}" * table["provisional"]
    )
    rows = (
        [
            row["rank"],
            name_of(row["player"]),
            row["club"],
            row["points"],
            *row["tiebreaks"].values(),
            *row["extras"].values(),
            _remarks(row),
        ]
        for row in table["items"]
    )
    return print_table(["rank", "player", "club", "points"], rows, [*_titles_of_sums(table), ""])


@tournament_command(on_copies=True)
@click.argument("player")
@round_option
def why(remote: TournamentClient, player: str, number: int | None) -> None:
    """Explain a player's place, with the arithmetic."""
    click.echo("\n".join(map(tidy, remote.get(f"/standings/{remote.player(player)}", round=number)["lines"])))


@tournament_command(on_copies=True)
@round_option
@_output_option
@_words_option
def results(remote: TournamentClient, number: int | None, output: Path | None, words: bool | None) -> None:
    """Show every result, a row for each seat."""
    if output:
        return _save(remote, "/results", number, output, words)
    rows = (
        [row["round"], row["table"], name_of(row["player"]), row["score"], word(row["result"]), row["points"]]
        for row in remote.get("/results", round=number)["items"]
    )
    return print_table(["round", "table", "player", "score", "result", "points"], rows)


@click.command()
@click.argument("name")
@pass_client
def history(client: Client, name: str) -> None:
    """Show a player's record across tournaments."""
    rows = (
        [
            *_when(each),
            say(Phrase("command.rank", rank=each["rank"], count=each["tournament"]["player_count"])),
            each["points"],
            *each["tally"].values(),
        ]
        for each in every(client, "/v1/players/history", player=name)
    )
    print_table(["opened", "tournament", "place", "points", "won", "drawn", "lost"], rows)


@click.command()
@click.argument("name")
@click.argument("opponent")
@pass_client
def versus(client: Client, name: str, opponent: str) -> None:
    """Show two players' games against each other, across tournaments."""
    record = client.get("/v1/players/head-to-head", params={"player": name, "opponent": opponent}).json()
    click.echo(say(Phrase("command.tally", name=name, **record["tally"])))
    rows = (
        [
            *_when(each),
            each["player"]["round"],
            mission_name(each["player"]["mission"]),
            " : ".join(figure(each[side]["score"]) for side in ("player", "opponent")),
        ]
        for each in record["meetings"]
    )
    print_table(["opened", "tournament", "round", "mission", "score"], rows)


@click.command()
@click.argument("mission")
@pass_client
def statistics(client: Client, mission: str) -> None:
    """Show a mission's results by seat, and the clauses most often broken or disputed."""
    counted = client.get(f"/v1/missions/{mission}/statistics").json()
    fields = ("games", "wins", "draws", "losses", "mean_score")
    print_table(
        ["seat", "games", "won", "drawn", "lost", "mean_score"],
        ([term(seat["seat"]), *(seat[field] for field in fields)] for seat in counted["seats"]),
    )
    for kind in ("broken", "disputed"):
        click.echo()
        print_table(
            [f"most_{kind}", "", "times"], ([each["clause"], each["title"], each["count"]] for each in counted[kind])
        )


def _save(remote: TournamentClient, path: str, number: int | None, file: Path, words: bool | None) -> None:
    format = file.suffix.lower().removeprefix(".")
    if format not in ("csv", "xlsx", "json"):
        raise click.BadParameter(say(Phrase("command.bad_ending")), param_hint="--output")
    query = {"round": number, "format": format, "words": format == "xlsx" if words is None else words}
    file.write_bytes(remote.client.get(remote.path + path, params=given(query)).content)


def _titles_of_sums(table: Json) -> list[str]:
    """The tiebreaks and the extra scores. In English they go by the ids that the other commands take."""
    if language() == "en":
        return [*table["tiebreaks"], *(extra["id"] for extra in table["extras"])]
    tiebreaks = (capital(say(Phrase(f"standings.name.{name}"))) for name in table["tiebreaks"])
    return [*tiebreaks, *(extra["name"] for extra in table["extras"])]


def _remarks(row: Json) -> str:
    seed = [say(Phrase("cut.seed", seed=row["seed"]))] if row["seed"] else []
    return ", ".join([*seed, *(word(remark) for remark in ("dropped", "provisional") if row[remark])])


def _when(record: Json) -> tuple[str, str]:
    return record["tournament"]["opened_at"][:10], record["tournament"]["name"]
