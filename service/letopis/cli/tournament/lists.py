"""Army lists: handing them in, reading them, sealing and revealing them."""

from typing import BinaryIO

import click

from letopis.cli.importing import encoding_option, print_warnings
from letopis.cli.language import say
from letopis.cli.tournament.client import Json, TournamentClient, every, given, name_of, tournament_command
from letopis.cli.tournament.terminal import mission_name, points_from, print_table
from letopis.engine.phrases import Phrase
from letopis.formats.uploads import MAX_UPLOAD_BYTES


@tournament_command("hand-in")
@click.argument("player")
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--points", type=points_from, metavar="N", help="What the list costs, if it does not show that.")
@click.option("--mission", help="Needed only if the event plays several games.")
@click.option("--withdraw", is_flag=True, help="Take the player's lists back instead.")
@click.option("--dry-run", is_flag=True, help="Check the list, and write nothing.")
@encoding_option
def hand_in(remote: TournamentClient, player: str, file: BinaryIO | None, withdraw: bool, **how: object) -> None:
    """Hand in a player's army list: a text, a sheet, a .ros or a .rosz; - to paste one."""
    path = f"/players/{remote.player(player)}/lists"
    if withdraw and not file and not how["dry_run"]:
        remote.delete(path)
        click.echo(say(Phrase("lists.command.withdrawn")))
    elif file and not withdraw:
        content = file.read(MAX_UPLOAD_BYTES + 1)
        accepted = remote.client.post(remote.path + path, content=content, params=given(how)).json()
        print_warnings(accepted["warnings"])
        _print([accepted])
    else:
        raise click.UsageError(say(Phrase("lists.command.file_or_withdraw")))


@tournament_command(on_copies=True)
@click.argument("player", required=False)
def lists(remote: TournamentClient, player: str | None) -> None:
    """Show who has handed in an army list and who has not, or one player's list."""
    if player:
        for each in remote.get(f"/players/{remote.player(player)}/lists")["items"]:
            _print([each])
            click.echo("".join(sign for sign in each["text"] or "" if sign.isprintable() or sign == "\n"))
        return
    handed = [*every(remote.client, f"{remote.path}/lists")]
    _print(handed)
    done = {each["player"]["id"] for each in handed}
    missing = [
        name_of(each) for each in remote.players if not (each["id"] in done or each["rosters"] or each["dropped"])
    ]
    click.echo(say(Phrase("lists.command.missing", names=missing)))


@tournament_command()
def seal(remote: TournamentClient) -> None:
    """Withhold the army lists that are handed in from now on, until `reveal`."""
    remote.post("/lists/seal")
    click.echo(say(Phrase("history.plain.lists_sealed")))


@tournament_command()
def reveal(remote: TournamentClient) -> None:
    """Show the sealed army lists to everyone."""
    remote.post("/lists/reveal")
    click.echo(say(Phrase("lists.command.revealed")))


def _print(handed: list[Json]) -> None:
    def marks(each: Json) -> str:
        return ", ".join(say(Phrase(f"lists.mark.{mark}")) for mark in ("sealed", "over_limit") if each[mark])

    rows = (
        [name_of(each["player"]), each["points"], ", ".join(map(mission_name, each["missions"])), marks(each)]
        for each in handed
    )
    print_table(["player", "points", "mission", ""], rows)
