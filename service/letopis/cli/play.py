"""`letopis play`: posts a game file and tells how the referee ruled."""

from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

import click
import msgspec

from letopis.cli.client import Client, complaint, pass_client
from letopis.cli.importing import encoding_option, print_warnings
from letopis.cli.language import language, say, term
from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.game_file import FiledDispute, read_game_file
from letopis.formats.source import ReadAs, Source

COLOURS = {"violated": "red", "foul": "yellow", "waived": "yellow", "instructed": "cyan"}
ROUTINE = ("upheld", "not_met")
BATCH = 100
"""Actions to a request. Those after a refusal are sent again, so more would not be faster."""


@click.command(short_help="Post a game file, and print the rulings and the score.")
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print only the final game, as JSON.")
@click.option("--all", "everything", is_flag=True, help="Print also the rulings that found nothing to say.")
@encoding_option
@pass_client
def play(client: Client, file: BinaryIO, encoding: str | None, as_json: bool, everything: bool) -> None:
    """Post a game file, go on past refusals, and print the rulings and the score."""
    source = Source(file.read(), ReadAs(encoding or msgspec.UNSET), language())
    try:
        game_file = read_game_file(source)
    except Invalid as error:
        raise click.ClickException(f"{file.name}: {say(error.detail)}") from None
    print_warnings(source.warnings.sentences())

    opened = client.post("/v1/games", json=game_file.game, allow=[400])
    if opened.is_error:
        raise click.ClickException(f"{file.name}: game: {complaint(opened)}")
    path = f"/v1/games/{opened.json()['id']}"
    answers = _answers(client, path, game_file.actions, {"prefer": "return=minimal"} if as_json else {})
    for index, (action, answer) in enumerate(zip(game_file.actions, answers, strict=False)):
        if "seq" not in answer:
            where = say(Phrase("play.stopped", url=client.url + path))
            raise click.ClickException(f"{file.name}: actions[{index}]: {answer['detail']}\n{where}")
        if not as_json:
            click.echo("\n".join(_told(action, answer, everything)))

    for case in game_file.disputes:
        heard = _heard(client, path, case)
        if not as_json:
            click.echo(heard)

    game = client.get(path)
    if as_json:
        click.echo(msgspec.json.format(game.content, indent=2))
    else:
        click.echo(f"\n{_result(game.json())}\n{client.url}{path}")


def _answers(
    client: Client, path: str, actions: Sequence[dict[str, Any]], headers: dict[str, str]
) -> Iterator[dict[str, Any]]:
    """What each action is answered with: its entry, refused or not, or else a problem."""
    done, size = 0, BATCH
    while done < len(actions):
        if size == 1:
            alone = client.post(f"{path}/actions", json=actions[done], headers=headers, allow=[400, 409, 422])
            answers = [alone.json()]
        else:
            body = {"actions": actions[done : done + size]}
            batch = client.post(f"{path}/actions/batch", json=body, headers=headers, allow=[400, 413])
            if batch.is_error:
                # One malformed action spoils a whole batch. Those before it should still be played.
                size //= 2
                continue
            answers, stop = batch.json()["results"], batch.json()["stopped"]
            answers += [stop["refusal"] or stop["problem"]] if stop else []
        yield from answers
        done += len(answers)


def _told(action: dict[str, Any], answer: dict[str, Any], everything: bool) -> Iterator[str]:
    refusal = click.style("  " + say(Phrase("play.refused")), fg="red") if answer["refused"] else ""
    yield click.style(f"{answer['seq']:>4}  {term(action['seat'])} {action['type']}", bold=True) + refusal
    for ruling in answer["rulings"]:
        if everything or ruling["verdict"] not in ROUTINE:
            line = f"      {ruling['clause']:<5} {term(ruling['verdict']):<10} {ruling['text']}"
            yield click.style(line, fg=COLOURS.get(ruling["verdict"]))


def _heard(client: Client, path: str, case: FiledDispute) -> str:
    """Posts a dispute with its statements and its verdict, and tells how it ended."""
    opened = client.post(f"{path}/disputes", json=case.dispute).json()
    for statement in case.statements:
        client.post(f"{path}/disputes/{opened['id']}/statements", json=statement)
    dispute = opened["dispute"]
    heading = say(Phrase("play.disputes", seat=term(dispute["seat"]), ruling=dispute["ruling"]))
    told = click.style(f"{opened['seq']:>4}  {heading}", bold=True)
    told += f"\n      {dispute['clause']:<5} {case.dispute['claim']}"
    if case.verdict is None:
        return told
    given = client.post(f"{path}/disputes/{opened['id']}/verdict", json=case.verdict).json()
    finding = say(Phrase(f"play.finding.{case.verdict['finding']}"))
    verdict = click.style(f"{given['seq']:>4}  {finding}", bold=True)
    return f"{told}\n{verdict}\n      {case.verdict['reason']}"


def _result(game: dict[str, Any]) -> str:
    score = " : ".join(f"{term(seat)} {points}" for seat, points in game["score"].items())
    outcome = game["outcome"]
    if outcome is None:
        return say(Phrase("play.goes_on", score=score, turn=game["turn"]))
    if outcome["winner"] is None:
        # The Russian terms say how a game was won, and do not fit a draw.
        return say(Phrase("play.drawn", score=score, reason=outcome["reason"] if language() == "en" else None))
    return say(Phrase("play.won", score=score, winner=term(outcome["winner"]), reason=term(outcome["reason"], "how")))
