"""Opening, setting up, finishing, exporting and importing a tournament."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, get_args

import click
import msgspec

from letopis.cli.client import Client, pass_client
from letopis.cli.importing import import_options
from letopis.cli.language import in_words, say
from letopis.cli.tournament.client import Json, TournamentClient, every, given, name_of, tournament_command, upload
from letopis.cli.tournament.terminal import figure, heading, mission_name, points_from, print_table, setting_name, word
from letopis.engine.phrases import Phrase
from letopis.formats.source import UploadOptions
from letopis.formats.text import decode_text, tidy
from letopis.tournament.pack import Band
from letopis.tournament.presets import PRESETS, Preset
from letopis.tournament.settings import PointsFrom, Remainder, Scoring, System, Tiebreak, TournamentSettings


def _listed(written: str) -> list[str]:
    """Items parted by commas or spaces. A gap is refused, since it would move all that follow it up a place."""
    items = written.strip().removesuffix(",").split(",") if written.strip() else []
    for number, item in enumerate(items, 1):
        if not item.strip():
            raise click.BadParameter(say(Phrase("command.gap_in_list", number=number, written=repr(written))))
    return " ".join(items).split()


def _band(written: str) -> Json:
    if written.count(":") != 2:
        raise click.BadParameter(say(Phrase("command.bad_band", written=repr(written))))
    return dict(zip(Band.__struct_fields__, map(points_from, written.split(":")), strict=True))


_SEATS_PREVIEWED = 12
_SCORING = [
    click.option("--points", type=click.Choice(get_args(PointsFrom)), help="From the result, score or margin."),
    click.option("--win", type=points_from, metavar="N", help="Points for a win (3)."),
    click.option("--draw", type=points_from, metavar="N", help="Points for a draw (1)."),
    click.option("--loss", type=points_from, metavar="N", help="Points for a loss (0)."),
    click.option("--bye", type=points_from, metavar="N", help="Points for a bye (as for a win)."),
    click.option("--tiebreaks", type=_listed, metavar="A,B", help=f"In order, from: {', '.join(get_args(Tiebreak))}."),
]
_SETTINGS = [
    click.option("--rounds", type=_listed, metavar="MISSION,MISSION", help="The mission of each round."),
    click.option("--title", help="What the games of those rounds are called."),
    click.option("--table-size", type=click.IntRange(2, 4), help="How many sit at a table in those rounds."),
    click.option("--system", type=click.Choice(get_args(System)), help="How rounds are paired."),
    click.option("--remainder", type=click.Choice(get_args(Remainder)), help="For those left over at tables of three."),
    click.option("--preset", type=click.Choice(get_args(Preset)), help="A usual scoring; other options adjust it."),
    *_SCORING,
    click.option(
        "--band",
        "bands",
        type=_band,
        multiple=True,
        metavar="MARGIN:WINNER:LOSER",
        help="Points by the margin of victory. Give each band, the first from 0.",
    ),
    click.option(
        "--places",
        type=points_from,
        metavar="N N N",
        nargs=3,
        help="Points for the places at a table of three (3 1 0).",
    ),
    click.option("--places-of-four", type=points_from, metavar="N N N N", nargs=4, help="The same for four (3 2 1 0)."),
    click.option("--vary-tables/--no-vary-tables", default=None, help="Keep players from tables that they have had."),
    click.option("--settings", type=click.File("rb"), help="A JSON file of any settings, as the API takes them."),
]


def _with(options: list[Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


@click.command()
@click.argument("name")
@click.option("--public", is_flag=True, help="Let anyone read it and its games. This cannot be undone.")
@_with(_SETTINGS)
@pass_client
def new(client: Client, name: str, public: bool, **options: Any) -> None:
    """Open a tournament, and print its id."""
    body = _settings({}, **options) | {"name": name} | ({"public": True} if public else {})
    click.echo(client.post("/v1/tournaments", json=body).json()["id"])


@tournament_command("set")
@click.option("--name", help="The new name.")
@_with(_SETTINGS)
def change(remote: TournamentClient, name: str | None, **options: Any) -> None:
    """Change the name or the settings."""
    body = _settings(remote.get()["settings"]["scoring"], **options) | given({"name": name})
    _describe(remote.patch("", body))


@click.command("list")
@pass_client
def list_tournaments(client: Client) -> None:
    """List the tournaments, the newest first."""
    listed = [*every(client, "/v1/tournaments")]
    rows = ([each["id"], each["name"], word(each["status"]), each["player_count"], each["round"]] for each in listed)
    print_table(["id", "name", "status", "players", "round"], rows)
    if copies := [each["id"] for each in listed if each["imported"]]:
        click.secho(say(Phrase("command.copies", ids=copies)), fg="yellow", err=True)


@tournament_command(on_copies=True)
def show(remote: TournamentClient) -> None:
    """Show the settings, and the tables that are still awaited."""
    _describe(remote.get())


@tournament_command()
@click.option("--undo", is_flag=True, help="Reopen it instead.")
def finish(remote: TournamentClient, undo: bool) -> None:
    """Finish the tournament."""
    status = remote.post("/reopen" if undo else "/finish")["status"]
    click.echo(say(Phrase("command.status", status=word(status))))


@tournament_command(on_copies=True)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def export(remote: TournamentClient, file: Path) -> None:
    """Save the tournament with all its games.

    The file is for `letopis verify`, or for another server.
    """
    file.write_bytes(remote.client.get(f"{remote.path}/export").content)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--name", help="By default the file's name.")
@click.option("--public", is_flag=True, help="Let anyone read it.")
@import_options
@_with(_SCORING)
@pass_client
def import_tournament(client: Client, file: BinaryIO, name: str | None, how: UploadOptions, **options: Any) -> None:
    """Read in a past event or an export, and print its id.

    A past event is a sheet with a row for each seat (round, table, player, score), or for each table.
    """
    query = given(options) | {"name": name or Path(file.name).stem.strip("<>")}
    imported = upload(client, "/v1/tournaments/import", file, how, query)
    if not how.dry_run:
        click.echo(imported["id"])
        return
    seats = (
        [row["round"], row["table"], name_of(row["player"]), row["score"], word(row["result"])]
        for row in imported["results"][:_SEATS_PREVIEWED]
    )
    print_table(["round", "table", "player", "score", "result"], seats)
    click.echo()
    standings = ([row["rank"], name_of(row["player"]), row["club"], row["points"]] for row in imported["standings"])
    print_table(["rank", "player", "club", "points"], standings)


def _settings(scoring: Json, settings: BinaryIO | None, rounds: list[str] | None, **rest: Any) -> Json:
    """The file's settings with the options on top, over a preset or else the `scoring` so far."""
    try:
        body = msgspec.json.decode(decode_text(settings.read())[0], type=dict[str, Any]) if settings else {}
        if preset := rest.pop("preset") or body.get("preset"):
            scoring = msgspec.to_builtins(PRESETS[msgspec.convert(preset, Preset)])
        own = msgspec.convert(body.get("scoring", {}), dict[str, Any])
    except msgspec.DecodeError as error:
        raise click.BadParameter(str(error), param_hint="--settings") from None
    body.pop("preset", None)
    plan = given({name: rest.pop(name) for name in ("title", "table_size")})
    if plan and rounds is None:
        raise click.UsageError(say(Phrase("command.needs_rounds")))
    for name, value in given(rest | {"bands": rest["bands"] or None}).items():
        (own if name in Scoring.__struct_fields__ else body)[name] = value
    if "bands" in own:
        own.setdefault("points", "margin")
    if own.get("points", "margin") != "margin":
        scoring.pop("bands", None)
    if rounds is not None:
        body["rounds"] = [{"mission": mission, **plan} for mission in rounds]
    return body | {"scoring": scoring | own}


def _describe(tournament: Json) -> None:
    settings, scoring = tournament["settings"], tournament["settings"]["scoring"]
    points = [f"{word(name)} {figure(scoring[name])}" for name in ("win", "draw", "loss")]
    points.append(say(Phrase("command.places", points=" ".join(map(figure, scoring["places"])))))
    typed = msgspec.convert(settings, TournamentSettings)
    bands = [f"{figure(band.margin)}+ {figure(band.winner)}–{figure(band.loser)}" for band in typed.scoring.scale]
    ways = {"result": points, "score": Phrase("command.the_score"), "margin": Phrase("command.bands", bands=bands)}
    earned, bye = ways[scoring["points"]], figure(typed.scoring.for_a_bye)
    stage = {"status": word(tournament["status"]), "round": tournament["round"], "count": tournament["player_count"]}
    extras = {each.id: tidy(each.name) for each in typed.extras or ()}
    facts = {
        "id": tournament["id"],
        "status": say(Phrase("command.stage", **stage)),
        "system": say(
            Phrase("command.system", system=setting_name(typed.system), remainder=setting_name(typed.remainder))
        ),
        "rounds": ", ".join(tidy(plan.get("title") or mission_name(plan["mission"])) for plan in settings["rounds"]),
        "points": say(Phrase("command.scoring", points=earned, bye=bye)),
        "tiebreaks": ", ".join(
            in_words(id, extras.get(id) or Phrase(f"standings.name.{id}")) for id in typed.tiebreak_order
        ),
        "extras": ", ".join(f"{each.name} ({each.id})" for each in typed.extras or ()),
        "awards": ", ".join(f"{each.name} ({each.id})" for each in typed.awards or ()),
        "cut": say(Phrase("cut.planned", size=typed.cut.size, after=typed.cut.after)) if typed.cut else "",
        "judges": ", ".join(f"{each['name']} ({each['id']})" for each in tournament["judges"] if not each["dismissed"]),
        "awaited": ", ".join(say(Phrase("command.table", **each)) for each in tournament["unsettled"]),
    }
    click.echo("\n".join(f"{heading(name):<10} {fact}" for name, fact in facts.items() if fact))
