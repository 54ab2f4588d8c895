"""Sending a list or a sheet to be imported."""

from typing import BinaryIO

import click
import httpx

from letopis.cli.client import Client, complaint
from letopis.cli.importing import print_reading, print_warnings, query_of
from letopis.cli.language import say
from letopis.cli.tournament.client import Json
from letopis.engine.phrases import Phrase
from letopis.formats.source import UploadOptions


def upload(client: Client, path: str, file: BinaryIO, how: UploadOptions, query: Json | None = None) -> Json:
    """The service's answer, once its warnings are printed. A dry run prints the reading, even of a refused file."""
    # A large export is audited before the service answers.
    patience = httpx.Timeout(None, connect=5)
    response = client.post(
        path, content=file.read(), params=(query or {}) | query_of(how), allow=[400], timeout=patience
    )
    answer: Json = response.json() if "json" in response.headers.get("content-type", "") else {}
    if how.dry_run and "reading" in answer:
        print_reading(answer["reading"])
    if response.is_error:
        raise click.ClickException(complaint(response))
    print_warnings(answer["warnings"])
    if how.dry_run:
        click.echo(say(Phrase("files.preview.nothing_written")), err=True)
    return answer
