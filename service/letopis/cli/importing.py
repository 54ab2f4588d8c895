"""What the commands that read a file share: the flags that correct a reading, and the printing of one."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

import click

from letopis.cli.language import say
from letopis.engine.phrases import Phrase
from letopis.formats.source import UploadOptions

encoding_option = click.option("--encoding", metavar="NAME", help="The file's encoding, such as koi8-r.")


def import_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the flags of an import, and their values as `how`."""

    @click.option("--dry-run", is_flag=True, help="Show how the file is read, and write nothing.")
    @encoding_option
    @click.option("--worksheet", metavar="NAME", help="The worksheet to read.")
    @click.option("--header-row", type=click.IntRange(0), metavar="N", help="The row of column names; 0 for none.")
    @click.option(
        "--column",
        "--columns",
        "columns",
        multiple=True,
        metavar="COLUMN=MEANING",
        help="What a column means, by its number or title: 2=player, Team=club, 5=ignore.",
    )
    @functools.wraps(command)
    def gathered(*arguments: Any, dry_run: bool, columns: Iterable[str], **options: Any) -> None:
        listed = tuple(each for column in columns for each in column.split(",") if each)
        said = {name: options.pop(name) for name in ("encoding", "worksheet", "header_row")}
        said |= {"columns": listed or None, "dry_run": dry_run or None}
        how = UploadOptions(**{name: value for name, value in said.items() if value is not None})
        command(*arguments, how=how, **options)

    return gathered


def print_reading(reading: dict[str, Any]) -> None:
    """The API's `reading`: a line for the encoding, the worksheet and the header, and one for each column."""
    if encoding := reading["encoding"]:
        guessed = reading["encoding_guessed"]
        click.echo(say(Phrase("files.preview.guessed" if guessed else "files.preview.encoding", encoding=encoding)))
    if reading["worksheet"]:
        click.echo(say(Phrase("files.preview.worksheet", name=reading["worksheet"], names=reading["worksheets"])))
    if (row := reading["header_row"]) is not None:
        click.echo(say(Phrase("files.preview.header" if row else "files.preview.no_header", row=row)))
    width = max((len(column["title"]) for column in reading["columns"]), default=0)
    for column in reading["columns"]:
        meaning, values = column["meaning"] or "ignore", " | ".join(column["values"][:3])
        click.echo(f"{column['number']:>3}  {column['title']:<{width}} = {meaning:<15} {values}")
    click.echo()


def print_warnings(warnings: Iterable[str], *, err: bool = True) -> None:
    for warning in warnings:
        click.echo(say(Phrase("command.warning", warning=warning)), err=err)
