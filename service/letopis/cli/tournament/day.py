"""The day of an event: its details, sign-up, check-in, the clock, links and spectators."""

from datetime import datetime
from typing import Any
from uuid import UUID

import click

from letopis.cli.client import Client, pass_client
from letopis.cli.language import say
from letopis.cli.tournament.client import Json, TournamentClient, every, given, name_of, pick, tournament_command
from letopis.cli.tournament.terminal import points_from, print_table
from letopis.engine.phrases import Phrase
from letopis.formats.text import tidy
from letopis.tournament.day.clock import face


@tournament_command()
@click.option("--date", metavar="YYYY-MM-DD", help="The event's first day.")
@click.option("--place", help="Where it is held.")
@click.option("--description", help="Whatever players should know.")
@click.option("--points-limit", metavar="N", help="The most that an army list may cost.")
def details(remote: TournamentClient, **options: str | None) -> None:
    """Show or change the date, place, description and points limit. An empty value removes one."""
    body = {
        name: (points_from(text) if name == "points_limit" else text) if text else None
        for name, text in given(options).items()
    }
    tournament = remote.patch("/details", body) if body else remote.get()
    for name, value in tournament["details"].items():
        shown = tidy(value) if isinstance(value, str) else value
        click.echo(say(Phrase("history.part", name=Phrase(f"history.field.{name}"), value=shown)))


@tournament_command("sign-up")
@click.option("--renew", is_flag=True, help="Replace the link with a new one.")
@click.option("--close", is_flag=True, help="Close sign-up instead.")
def sign_up(remote: TournamentClient, renew: bool, close: bool) -> None:
    """Open sign-up, and print its link."""
    _shared_link(remote, "sign_up", "/sign-up-link", renew, Phrase("history.plain.sign_up_closed") if close else None)


@tournament_command(on_copies=True)
def waiting(remote: TournamentClient) -> None:
    """List who has signed up and waits to be admitted."""
    rows = ([each["id"], each["name"], each["club"], each["army"]] for each in remote.get("/sign-ups")["items"])
    print_table(["id", "player", "club", "army"], rows)


@tournament_command()
@click.argument("names", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="Everyone who waits.")
@click.option("--decline", is_flag=True, help="Turn them down instead.")
def admit(remote: TournamentClient, names: tuple[str, ...], everyone: bool, decline: bool) -> None:
    """Admit people who have signed up."""
    ids = _chosen(remote.get("/sign-ups")["items"], names, everyone)
    if decline:
        remote.client.post(f"{remote.path}/sign-ups/decline", json={"sign_ups": ids})
        click.echo(say(Phrase("history.declined", ids=ids)))
    else:
        entered = remote.post("/sign-ups/admit", {"sign_ups": ids})["items"]
        click.echo(say(Phrase("history.admitted", names=[*map(name_of, entered)], late=None)))


@tournament_command("check-in")
@click.argument("names", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="Every player.")
@click.option("--undo", is_flag=True, help="Take the check-in back.")
@click.option("--drop-absent", is_flag=True, help="Then drop whoever is not checked in.")
def check_in(remote: TournamentClient, names: tuple[str, ...], everyone: bool, undo: bool, drop_absent: bool) -> None:
    """Check players in, and list who is still missing."""
    if names or everyone:
        remote.post("/check-ins", {"players": _chosen(remote.players, names, everyone), "present": not undo})
        del remote.players
    if drop_absent:
        dropped = remote.post("/check-ins/drop-absent")["items"]
        click.echo(say(Phrase("history.dropped", names=[*map(name_of, dropped)])))
    else:
        absent = [name_of(each) for each in remote.players if not (each["checked_in"] or each["dropped"])]
        click.echo(say(Phrase("day.command.absent", names=absent)))


@tournament_command(context_settings={"ignore_unknown_options": True})
@click.argument("action", type=click.Choice(["start", "pause", "resume", "extend", "clear"]), required=False)
@click.argument("minutes", type=int, required=False)
@click.option("--table", type=int, help="Pause, resume or extend only this table.")
def clock(remote: TournamentClient, **order: Any) -> None:
    """Show or set the round's clock, as in `clock start 150` and `clock extend 10 --table 3`."""
    shown = remote.post("/clock", order) if order["action"] else remote.get("/clock")
    click.echo(say(_time_left(shown["hall"])))
    for own in shown["tables"]:
        click.echo(say(Phrase("history.table", table=own["table"], names=_time_left(own))))


@tournament_command(on_copies=True)
@click.argument("player")
def card(remote: TournamentClient, player: str) -> None:
    """Show a player's table, opponents, time, place and disputes."""
    own = remote.get(f"/players/{remote.player(player)}/card")
    place = Phrase("command.rank", rank=own["rank"], count=own["ranked"])
    lines = [Phrase("day.command.card", name=name_of(own["player"]), place=place, points=own["points"])]
    if (now := own["now"]) and now["table"] is not None:
        against = [*map(name_of, now["opponents"])]
        lines += [Phrase("day.command.against", round=own["round"], table=now["table"], names=against)]
        lines += [_time_left(now["clock"])]
    elif now:
        lines += [Phrase("day.command.bye", round=own["round"])]
    for each in own["disputes"]:
        said = {name: each[name] and tidy(each[name]) for name in ("claim", "reason")}
        finding = Phrase(f"day.finding.{each['finding']}") if each["finding"] else None
        lines += [Phrase("day.command.dispute", title=each["title"], finding=finding, **said)]
    click.echo("\n".join(map(say, lines)))


@tournament_command()
def links(remote: TournamentClient) -> None:
    """Print each player's and judge's link."""
    found = remote.get("/links")
    people = [*found["players"], *found["judges"]]
    rows = ([each["id"], each["name"], each["link"] and remote.client.url + each["link"]] for each in people)
    print_table(["id", "player", "link"], rows)


@tournament_command()
@click.option("--renew", is_flag=True, help="Replace the link with a new one.")
@click.option("--revoke", is_flag=True, help="Revoke it instead.")
def spectators(remote: TournamentClient, renew: bool, revoke: bool) -> None:
    """Print the link with which anyone may watch a private tournament."""
    ending = Phrase("history.plain.spectators_dismissed") if revoke else None
    _shared_link(remote, "spectators", "/spectator-link", renew, ending)


@click.command("make-public")
@click.option("--game", metavar="ID", type=click.UUID, help="Only this game, which need not be a tournament's.")
@click.option("-t", "--tournament", envvar="LETOPIS_TOURNAMENT", help="Its id or name. There is no default.")
@pass_client
def make_public(client: Client, game: UUID | None, tournament: str | None) -> None:
    """Let anyone read a tournament and its games. This cannot be undone."""
    if not (game or tournament):
        raise click.UsageError(say(Phrase("day.command.name_what")))
    id = game or pick([*every(client, "/v1/tournaments")], tournament or "", "tournament")["id"]
    page = f"/{'games' if game else 'tournaments'}/{id}"
    client.post(f"/v1{page}/make-public")
    click.echo(client.url + page)


@tournament_command(on_copies=True)
@click.option("-n", "--last", type=click.IntRange(1, 1000), metavar="N", help="Only the latest entries.")
def log(remote: TournamentClient, last: int | None) -> None:
    """Tell who changed what, when, and from what."""
    told = remote.get("/history", limit=last)["items"] if last else [*every(remote.client, f"{remote.path}/history")]
    for each in reversed(told):
        when = datetime.fromisoformat(each["time"]).astimezone()
        click.echo(f"{each['seq']:>4}  {when:%Y-%m-%d %H:%M}  {tidy(each['who'])}: {tidy(each['text'])}")
        for line in each["particulars"]:
            click.echo(f"{'':24}{tidy(line)}")


def _time_left(countdown: Json | None) -> Phrase:
    if countdown is None:
        return Phrase("day.command.no_clock")
    time = face(countdown["seconds_left"])
    return Phrase("day.command.left" if countdown["running"] else "day.command.paused", time=time)


def _chosen(people: list[Json], names: tuple[str, ...], everyone: bool) -> list[str]:
    if bool(names) == everyone:
        raise click.UsageError(say(Phrase("day.command.names_or_all")))
    if not people:
        raise click.ClickException(say(Phrase("day.command.nobody")))
    return [each["id"] for each in (people if everyone else (pick(people, name, "player") for name in names))]


def _shared_link(remote: TournamentClient, kind: str, route: str, renew: bool, ending: Phrase | None) -> None:
    """Prints the link, making it if need be. With an `ending`, revokes it and says that."""
    if ending:
        remote.delete(route)
        click.echo(say(ending))
    else:
        click.echo(remote.client.url + ((not renew and remote.get("/links")[kind]) or remote.post(route)["link"]))
