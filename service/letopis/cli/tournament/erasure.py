"""Erasing a person, and whichever of other people's texts name them."""

import click

from letopis.cli.language import say
from letopis.cli.tournament.client import TournamentClient, tournament_command
from letopis.cli.tournament.terminal import print_table
from letopis.engine.phrases import Phrase

_also_option = click.option("--also", metavar="WORDS", help="A nickname or another spelling to look for.")


@tournament_command(on_copies=True)
@click.argument("person")
@_also_option
def mentions(remote: TournamentClient, person: str, also: str | None) -> None:
    """List other people's texts that may name a player, or a judge given by id."""
    _print_mentions(remote, _person(remote, person), also)


@tournament_command(on_copies=True)
@click.argument("person")
@_also_option
@click.option("--mentions", "with_mentions", is_flag=True, help="Erase the texts that `mentions` lists, too.")
@click.option("--yes", is_flag=True, help="Do not ask.")
def erase(remote: TournamentClient, person: str, also: str | None, with_mentions: bool, yes: bool) -> None:
    """Erase the name and words of a player, or of a judge given by id, for good. Their results stay."""
    id = _person(remote, person)
    digests = _print_mentions(remote, id, also)
    if digests:
        click.echo(say(Phrase("command.mentions_go" if with_mentions else "command.mentions_stay")))
    if not yes:
        click.confirm(say(Phrase("command.erase", person=id)), abort=True)
    remote.post("/erasures", {"person": id, "texts": digests if with_mentions else None})
    click.echo(say(Phrase("command.erased", person=id)))


def _person(remote: TournamentClient, said: str) -> str:
    return said if any(judge["id"] == said for judge in remote.get()["judges"]) else remote.player(said)


def _print_mentions(remote: TournamentClient, person: str, also: str | None) -> list[str]:
    """Gives their digests."""
    found = remote.get("/mentions", person=person, also=also)["items"]
    if found:
        print_table(["round", "table", "text"], ([each["round"], each["table"], each["text"]] for each in found))
    else:
        click.echo(say(Phrase("command.no_mentions")))
    return [each["digest"] for each in found]
