"""`letopis mission`: checking and trying a mission file, which needs no server, and adding it to one."""

from random import Random
from statistics import median
from typing import BinaryIO

import click
import msgspec

from letopis.cli.client import Client, pass_client
from letopis.cli.language import lang_option, language, say
from letopis.engine.phrases import Phrase
from letopis.engine.words import Words
from letopis.formats.mission_file import Mistaken, read_mission
from letopis.missions.catalogue import Tryout, playable, try_out
from letopis.missions.declared.format.basics import MAX_BYTES, MAX_ROUNDS
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.versions import MissionFile


@click.group(short_help="Check, try and add missions that are written as files.")
def mission() -> None:
    """Missions that are written as files. docs/writing-a-mission.md shows how."""


def _checked(file: BinaryIO) -> tuple[bytes, Definition]:
    """The file's content and its definition. If it has mistakes, they are printed and the command fails."""
    written = file.read(MAX_BYTES + 1)
    try:
        return written, read_mission(written)
    except Mistaken as error:
        for mistake in error.mistakes:
            click.echo(f"{getattr(file, 'name', '-')}, {say(mistake.detail)}")
        click.echo(say(Phrase("tryout.mistakes", count=len(error.mistakes))), err=True)
        raise click.exceptions.Exit(1) from None


@mission.command()
@click.argument("file", type=click.File("rb"))
@lang_option
def check(file: BinaryIO) -> None:
    """Name each mistake in a mission file, with its line. The exit status is 1 if there are any."""
    _, definition = _checked(file)
    title = definition.title.worded(language())
    click.echo(say(Phrase("tryout.sound", title=title, id=definition.id, rules=len(definition.rules))))


@mission.command("try")
@click.argument("file", type=click.File("rb"))
@click.option("--games", default=100, type=click.IntRange(1, 100_000), show_default=True, help="How many to play.")
@click.option("--seed", default="0", show_default=True, help="The same seed plays the same games.")
@lang_option
def try_(file: BinaryIO, games: int, seed: str) -> None:
    """Play random games of a mission: which rules never fire, whether games end, and how the scores spread."""
    _, definition = _checked(file)
    found = try_out(definition, games, Random(seed).randrange)
    for line in _report(definition, found, playable(MissionFile(definition, None)).words(language())):
        click.echo(say(line))


@mission.command()
@click.argument("file", type=click.File("rb"))
@click.option("--public/--private", default=None, help="Whether anyone may read and play it. A new one is private.")
@pass_client
def add(client: Client, file: BinaryIO, public: bool | None) -> None:
    """Add a mission to the service, or a new version of one. Its id then works like a built-in mission's."""
    written, _ = _checked(file)
    params = {} if public is None else {"public": public}
    added = client.post(
        "/v1/missions", content=written, params=params, headers={"content-type": "application/toml"}
    ).json()
    told = {name: added[name] for name in ("title", "id", "version")}
    click.echo(say(Phrase("missions.added_in_public" if added["public"] else "missions.added", **told)))


@mission.command()
def schema() -> None:
    """Print the JSON Schema of a mission file, for editors that complete and check TOML."""
    from letopis.api.openapi.mission_schema import mission_schema

    click.echo(msgspec.json.format(msgspec.json.encode(mission_schema()), indent=2))


def _report(definition: Definition, found: Tryout, words: Words) -> list[Phrase]:
    def spread(values: list[int]) -> Phrase:
        return Phrase("tryout.spread", least=min(values), median=median(values), most=max(values))

    lines = [Phrase("tryout.played", games=found.games, rounds=spread(found.rounds), draws=found.winners[None])]
    lines += [
        Phrase("tryout.seat", seat=words.term(seat), scores=spread(scores), wins=found.winners[seat])
        for seat, scores in found.scores.items()
    ]
    warnings = [Phrase("tryout.endless", games=found.endless, rounds=MAX_ROUNDS)] * bool(found.endless)
    for index, rule in enumerate(definition.rules):
        named = Phrase("tryout.rule", number=index + 1, clause=rule.clause, title=words.title(str(rule.clause)))
        pays = any(each.points is not None for each in rule.outcomes)
        points = round(found.paid[index] / found.games, 1) if pays else None
        if not found.fired[index]:
            warnings.append(Phrase("tryout.never_fired", rule=named))
        elif pays and not found.paid[index]:
            warnings.append(Phrase("tryout.never_paid", rule=named))
        else:
            lines.append(Phrase("tryout.fired", rule=named, games=found.fired[index], points=points))
    return [*lines, *(warnings or [Phrase("tryout.well")])]
