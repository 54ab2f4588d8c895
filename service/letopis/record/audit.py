"""Auditing a game's export with no server: its chain and seal, a player's receipts, the dice, and the rules."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.record.audit_rules import PlayAudit
from letopis.record.entries import Broken
from letopis.record.exports import Seal, Section
from letopis.record.findings import UNCHECKED, Audit, Check, Fault, failed
from letopis.record.history import History
from letopis.record.photos import names_a_photo
from letopis.record.signatures import PublicKey, Receipt
from letopis.record.spool import Spool


def audit(
    section: Section, keys: Sequence[PublicKey] | None, receipts: Iterable[Receipt] = (), spool: Spool | None = None
) -> tuple[Audit, History | None]:
    """Reads one game of an export to its seal, keeping its lines on the `spool` or in memory. Gives its history too.

    The seal and the receipts must be signed by one of `keys`. With None, any seal that matches its own key will do.
    """
    lines: list[bytes] | Spool = [] if spool is None else spool
    play = PlayAudit(lines)
    chain, seal = check_chain(section, keys, lines, play.take)
    brought = check_receipts(section.head.stream, lines, keys or (), receipts)
    dice, rules = (play.dice.check(), play.check()) if seal else (UNCHECKED, UNCHECKED)
    ok = all(check.result != "failed" for check in (chain, brought, dice, rules))
    head = section.head
    report = Audit(ok, head.stream, head.seq, head.hash, seal.key if seal else None, chain, brought, dice, rules)
    return report, History(lines, play.game) if seal and play.game and not play.stuck else None


def check_chain(
    section: Section,
    keys: Sequence[PublicKey] | None,
    lines: list[bytes] | Spool,
    take: Callable[[bytes], None] = lambda line: None,
) -> tuple[Check, Seal | None]:
    """Reads a stream of any kind into `lines`, as far as it is sound, and lets `take` see each line on the way."""
    try:
        for line in section:
            lines.append(line)
            take(line)
    except Broken as broken:
        return failed([Fault(broken.seq, broken.message)]), None
    seal = section.finish()
    if keys is not None and seal.key not in keys:
        message = Phrase("audit.seal.untrusted", id=seal.key.id)
        return failed([Fault(seal.entries, message)]), seal
    missing = sum(names_a_photo(text.text) for text in seal.texts) - len(seal.photos)
    summary = Phrase(
        "audit.chain.passed",
        entries=seal.entries,
        id=seal.key.id,
        photos=len(seal.photos) or None,
        erased=section.erased or None,
        missing=missing or None,
    )
    return Check("passed", summary), seal


def check_receipts(
    stream: UUID, lines: Sequence[bytes], keys: Sequence[PublicKey], receipts: Iterable[Receipt]
) -> Check:
    """Holds a stream against those of the receipts that were given for it."""
    ours = sorted({receipt for receipt in receipts if receipt.stream == stream}, key=lambda receipt: receipt.seq)
    faults = []
    for receipt in ours:
        if not receipt.is_signed_by(keys):
            faults.append(Fault(receipt.seq, Phrase("audit.receipts.untrusted")))
        elif receipt.seq > len(lines):
            faults.append(Fault(receipt.seq, Phrase("audit.receipts.cut_short")))
        elif receipt.hash != sha256(lines[receipt.seq - 1]).hexdigest():
            faults.append(Fault(receipt.seq, Phrase("audit.receipts.other_history")))
    if faults:
        return failed(faults)
    if not ours:
        return Check("skipped", Phrase("audit.receipts.none"))
    return Check("passed", Phrase("audit.receipts.passed", count=len(ours), seq=ours[-1].seq))
