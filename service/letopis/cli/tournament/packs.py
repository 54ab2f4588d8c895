"""An event pack: extra scores, awards, the cut, and a table for a late arrival."""

from collections.abc import Sequence
from typing import Any, get_args

import click

from letopis.cli.language import say
from letopis.cli.tournament.client import Json, TournamentClient, given, name_of, tournament_command
from letopis.cli.tournament.rounds import SIGNED, print_tables, round_option
from letopis.cli.tournament.terminal import figure, points_from, print_table
from letopis.engine.phrases import Phrase
from letopis.tournament.pack import MAX_POINTS, CutSize, DrawnGame

_remove_option = click.option("--remove", is_flag=True, help="Take it out of the settings.")


@tournament_command()
@click.argument("id")
@click.option("--name", help="What people call it; by default its ID.")
@click.option(
    "--per", type=click.Choice(["event", "game"]), help="One for the whole event (the default), or each game."
)
@click.option("--entered-by", type=click.Choice(["officials", "players", "opponents"]), help="By default officials.")
@click.option("--least", type=points_from, metavar="N", help="The lowest score (0).")
@click.option("--most", type=points_from, metavar="N", help="The highest score.")
@click.option("--weight", type=points_from, metavar="N", help="Tournament points for each point of it (0).")
@click.option("--tiebreak", type=click.IntRange(0), metavar="PLACE", help="Its place among the tiebreaks; 0 for none.")
@click.option("--tally", metavar="NAME", help="A tally of the missions from files that gives the score.")
@_remove_option
def extra(remote: TournamentClient, id: str, remove: bool, **options: Any) -> None:
    """Set up or change an extra score, such as painting."""
    fields = given(options) | ({"tiebreak": None} if options["tiebreak"] == 0 else {})
    rows = (
        [
            each["id"],
            each["name"],
            say(Phrase(f"pack.given.{each['per']}.{each['entered_by']}")),
            f"{figure(each['least'])} … {figure(each['most']) if each['most'] < MAX_POINTS else ''}",
            each["weight"],
            each["tiebreak"],
        ]
        for each in _set(remote, "extras", id, None if remove else fields)
    )
    print_table(["id", "name", "given", "range", "weight", "tiebreak"], rows)


@tournament_command(context_settings=SIGNED)
@click.argument("extra")
@click.argument("scores", nargs=-1, metavar="[PLAYER SCORE]...")
@round_option
def score(remote: TournamentClient, extra: str, scores: Sequence[str], number: int | None) -> None:
    """Enter an extra score for some players, or with none list it. A SCORE of - takes it back."""
    if len(scores) % 2:
        raise click.UsageError(say(Phrase("pack.players_and_scores")))
    _require(remote.get()["settings"].get("extras", []), extra)
    marks = [
        {"extra": extra, "player": remote.player(player), "round": number}
        | {"value": None if value == "-" else points_from(value)}
        for player, value in zip(scores[::2], scores[1::2], strict=True)
    ]
    listed = (remote.post("/extras", {"scores": marks}) if marks else remote.get("/extras"))["items"]
    shown = (each for each in listed if each["extra"] == extra and number in (None, each["round"]))
    print_table(
        ["player", "round", "score"], ([name_of(each["player"]), each["round"], each["value"]] for each in shown)
    )


@tournament_command()
@click.argument("id")
@click.argument("terms", nargs=-1, metavar="[MEASURE[=WEIGHT]]...")
@click.option("--name", help="What people call it; by default its ID.")
@click.option("--scaled/--no-scaled", default=None, help="Count each measure as a share of the best.")
@click.option("--exclusive/--no-exclusive", default=None, help="Pass over the winners of earlier awards.")
@_remove_option
def award(remote: TournamentClient, id: str, terms: Sequence[str], remove: bool, **options: Any) -> None:
    """Set up or change an award, as in: award overall game_points painting=2.

    A MEASURE is points, game_points, wins, an extra score's id, or a tiebreak such as sos.
    """
    formula: dict[str, float] = {}
    for name, equals, weight in (term.partition("=") for term in terms):
        formula[name] = formula.get(name, 0) + (points_from(weight) if equals else 1)
    _set(remote, "awards", id, None if remove else given(options | {"formula": formula or None}))
    _print_awards(remote.get("/standings"))


@tournament_command(on_copies=True)
@round_option
def awards(remote: TournamentClient, number: int | None) -> None:
    """Show who wins each award."""
    _print_awards(remote.get("/standings", round=number))


@tournament_command()
@click.argument("size", type=click.Choice([*map(str, get_args(CutSize)), "none"]))
@click.option("--after", type=click.IntRange(1), help="The last round before it; by default the last one planned.")
@click.option("--third-place", is_flag=True, help="The losers of the semi-finals play for third place.")
@click.option("--drawn-game", type=click.Choice(get_args(DrawnGame)), help="Who wins one (higher_seed).")
def cut(remote: TournamentClient, size: str, after: int | None, **rules: Any) -> None:
    """Plan the cut. `publish --cut SIZE` begins one with no plan."""
    tournament = remote.get()
    after = after or max(len(tournament["settings"]["rounds"]), tournament["round"], 1)
    plan = None if size == "none" else {"size": int(size), "after": after, **given(rules)}
    remote.patch("", {"cut": plan})
    click.echo(say(Phrase("cut.planned", size=size, after=after) if plan else Phrase("cut.none_planned")))


@tournament_command(on_copies=True)
def bracket(remote: TournamentClient) -> None:
    """Show the cut's matches, played and to come."""
    if (drawn := remote.get("/standings")["bracket"]) is None:
        raise click.ClickException(say(Phrase("cut.not_begun")))
    rows = (
        [
            say(Phrase(f"standings.stage.{match['stage']}")),
            match["table"],
            " – ".join(f"({side['seed']}) {name_of(side['player'])}" if side else "?" for side in match["sides"]),
            " : ".join(figure(side["score"]) for side in match["sides"] if side and side["score"] is not None),
            match["winner"] and name_of(match["winner"]),
            None
            if match["decided_by"] in (None, "result")
            else say(Phrase(f"standings.cut.reason.{match['decided_by']}")),
        ]
        for match in drawn["matches"]
    )
    print_table(["", "table", "players", "score", "winner", ""], rows)


@tournament_command()
@click.argument("players", nargs=-1, required=True)
def seat(remote: TournamentClient, players: Sequence[str]) -> None:
    """Seat a late arrival in the running round: against whoever drew a bye, or the other PLAYERS."""
    body = {"players": [*map(remote.player, players)]}
    print_tables([remote.post(f"/rounds/{remote.round(None)}/tables", body)])


def _set(remote: TournamentClient, setting: str, id: str, fields: Json | None) -> list[Json]:
    """Adds one of the extra scores or awards, changes it, or with no `fields` removes it. Gives them all."""
    listed = remote.get()["settings"].get(setting, [])
    by_id = {each["id"]: each for each in listed}
    if fields is None:
        _require(listed, id)
        del by_id[id]
    else:
        by_id[id] = by_id.get(id, {"id": id, "name": id}) | fields
    return list(remote.patch("", {setting: [*by_id.values()]})["settings"].get(setting, []))


def _require(listed: Sequence[Json], id: str) -> None:
    if id not in (ids := [each["id"] for each in listed]):
        raise click.ClickException(say(Phrase("pack.no_such_id", id=id, ids=ids or None)))


def _print_awards(standings: Json) -> None:
    rows = (
        [each["id"], each["name"], each["formula"], each["winner"] and name_of(each["winner"])]
        + [leader["value"] for leader in each["contenders"] if leader["player"] == each["winner"]]
        for each in standings["awards"]
    )
    print_table(["id", "name", "formula", "winner", "sum"], rows)
