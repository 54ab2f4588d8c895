"""`letopis verify`: audit an export with no server and no database."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import TypeVar

import click
import msgspec
from rich.console import Console
from rich.progress import Progress

from letopis.cli.language import lang_option, language, say
from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.evidence import export_lines, read_keys, read_receipts
from letopis.formats.saved.signature import SignedPage, is_page, read_page
from letopis.record.audit import audit
from letopis.record.audit_report import worded_audit
from letopis.record.entries import Broken
from letopis.record.exports import read_export
from letopis.record.findings import Audit, Fault
from letopis.record.signatures import PublicKey, Receipt
from letopis.record.spool import Spool
from letopis.tournament.audit import audit_tournament, opens_a_tournament

T = TypeVar("T")

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_MOST_IN_MEMORY = 1 << 20
_COLOURS = {"passed": "green", "failed": "red", "pending": "yellow", "skipped": None}


@click.command()
@click.argument("file", type=_FILE)
@click.option(
    "--key",
    "key_files",
    type=_FILE,
    required=True,
    multiple=True,
    help="The saved body of GET /v1/keys, or a game that you saved from your own phone.",
)
@click.option(
    "--receipts", "receipt_files", type=_FILE, multiple=True, help="Receipts, or saved answers that hold them."
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each stream.")
@lang_option
def verify(file: Path, key_files: Sequence[Path], receipt_files: Sequence[Path], as_json: bool) -> None:
    """Audit the export of a game or a tournament, or a saved page, with no server.

    It checks the chain and its seal, your receipts, the service's dice, and that the rules give every ruling. Of a page
    it checks every byte too, and the receipts in it. The exit status is 1 if anything is wrong.
    """
    keys = [key for path in key_files for key in _read(path, _keys_in)]
    receipts = [receipt for path in receipt_files for receipt in _read(path, _receipts_in)]
    page = _trusted_page(file, keys)
    if page and not as_json:
        click.echo(say(Phrase("saved.signed", key=page.key.id)))
    console, sound, streams = Console(stderr=True), True, set()
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    with bar, bar.open(file, "rb", description=say(Phrase("audit.report.working"))) as opened:
        try:
            reports = _page_audits(page, keys, receipts) if page else _audits(export_lines(opened), keys, receipts)
            for report in reports:
                click.echo(msgspec.json.encode(worded_audit(report, language())) if as_json else _in_words(report))
                sound &= report.ok
                streams.add(report.stream)
        except Broken as broken:
            raise click.ClickException(say(Phrase("audit.file.unsound", file=file, fault=broken.detail))) from None
    if not sound:
        raise click.ClickException(say(Phrase("audit.report.failed")))
    if receipts and not any(receipt.stream in streams for receipt in receipts):
        raise click.ClickException(say(Phrase("audit.report.other_receipts", id=receipts[0].stream)))
    if not as_json:
        click.echo(say(Phrase("audit.report.verified")))


def _trusted_page(file: Path, keys: Sequence[PublicKey]) -> SignedPage | None:
    """None if the file is no page."""
    with file.open("rb") as opened:
        if not is_page(opened.read(64)):
            return None
    page = _read(file, read_page)
    if page.key not in keys:
        raise click.ClickException(f"{file}: {say(Phrase('saved.untrusted', key=page.key.id))}")
    return page


def _page_audits(page: SignedPage, keys: Sequence[PublicKey], receipts: Sequence[Receipt]) -> Iterator[Audit]:
    if page.export is not None:
        yield from _audits(BytesIO(page.export), keys, [*receipts, *page.kept_receipts])


def _keys_in(content: bytes) -> Sequence[PublicKey]:
    if not is_page(content):
        return read_keys(content)
    try:
        keys = read_page(content).kept_keys
    except Invalid as invalid:
        raise Invalid("", Phrase("saved.no_key", reason=invalid.message)) from None
    if not keys:
        raise Invalid("", Phrase("saved.no_key", reason=Phrase("saved.no_kept_key")))
    return keys


def _receipts_in(content: bytes) -> Sequence[Receipt]:
    """A page that was saved earlier holds a later record to its receipts."""
    if not is_page(content):
        return read_receipts(content)
    if receipts := read_page(content).kept_receipts:
        return receipts
    raise Invalid("file", Phrase("audit.file.no_receipt"))


def _audits(lines: Iterable[bytes], keys: Sequence[PublicKey], receipts: Sequence[Receipt]) -> Iterator[Audit]:
    """Holds one stream at a time. Nothing can be read past a break in a chain."""
    sections = read_export(lines)
    for section in sections:
        with SpooledTemporaryFile(_MOST_IN_MEMORY) as scratch:
            if opens_a_tournament(section.first):
                yield from (each.report for each in audit_tournament(section, sections, keys, receipts, scratch))
                return
            report, _ = audit(section, keys, receipts, Spool(scratch))
        yield report
        if report.sealed_by is None:
            return


def _read(path: Path, reader: Callable[[bytes], T]) -> T:
    try:
        return reader(path.read_bytes())
    except Invalid as invalid:
        raise click.ClickException(f"{path}: {say(invalid.detail)}") from None


def _in_words(report: Audit) -> str:
    lines = [say(Phrase("audit.report.stream", id=report.stream))]
    parts = {"chain": report.chain, "receipts": report.receipts, "dice": report.dice, "rules": report.rules}
    for name, check in parts.items():
        part, result = say(Phrase(f"audit.report.part.{name}")), say(Phrase(f"audit.report.result.{check.result}"))
        lines.append(f"  {part:<16}{click.style(f'{result:<9}', fg=_COLOURS[check.result])}{say(check.summary)}")
        lines += (f"    {_fault_in_words(fault)}" for fault in check.faults)
    return "\n".join(lines)


def _fault_in_words(fault: Fault) -> str:
    """A fault may quote the file, which must not get to drive the terminal."""
    message = say(Phrase("audit.at", seq=fault.seq, message=fault.message))
    return "".join(letter if letter.isprintable() else "?" for letter in message)
