"""Auditing a tournament's export with no server: every stream on its own, and then the results against the games."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import IO
from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.missions.catalogue import playable_of
from letopis.record.audit import audit, check_chain, check_receipts
from letopis.record.entries import Broken
from letopis.record.exports import Section
from letopis.record.findings import MOST_FAULTS, Audit, Check, Fault
from letopis.record.game import Game, replay
from letopis.record.history import History
from letopis.record.signatures import PublicKey, Receipt
from letopis.record.spool import Spool
from letopis.tournament import history
from letopis.tournament.citations import citation_of, news_of, report_of
from letopis.tournament.events import Citation, GamesCited, ResultsEntered, ResultWithdrawn, RoundPublished, TableAdded
from letopis.tournament.plans import pinned_options
from letopis.tournament.settings import RoundPlan
from letopis.tournament.state import TableState, Tournament


class Audited(Value, frozen=True):
    """One stream of an export: what holds of it, and its lines."""

    report: Audit
    section: Section
    lines: Sequence[bytes]


def opens_a_tournament(first_line: bytes) -> bool:
    return b'"body":{"type":"tournament_opened"' in first_line


def audit_tournament(
    first: Section,
    games: Iterator[Section],
    keys: Sequence[PublicKey] | None,
    receipts: Sequence[Receipt] = (),
    scratch: IO[bytes] | None = None,
) -> Iterator[Audited]:
    """Each game in turn, holding one at a time, and last the tournament. Nothing is read past a break in a chain.

    With a `scratch` file a game's lines are kept there, and only until the next game is read.
    """
    lines: list[bytes] = []
    chain, seal = check_chain(first, keys, lines)
    brought = check_receipts(first.head.stream, lines, keys or (), receipts)
    rules = Check("skipped", Phrase("audit.cited.unchecked"))
    try:
        claims = _Claims(history.replay(lines, {}), lines) if seal else None
    except Broken as broken:
        claims, rules = None, Check("failed", Phrase("audit.cited.misfit"), (Fault(broken.seq, broken.message),))
    if claims and seal:
        for section in games:
            report, played = audit(section, keys, receipts, Spool(scratch) if scratch else None)
            yield Audited(report, section, played.lines if played else ())
            if report.sealed_by is None:
                break
            is_sound = report.rules.result == "passed" and report.sealed_by == seal.key
            claims.take(section.head.stream, played if is_sound else None)
        else:
            rules = claims.check()
    ok = rules.result == "passed" and "failed" not in (chain.result, brought.result)
    head, dice = first.head, Check("skipped", Phrase("audit.cited.no_dice"))
    report = Audit(ok, head.stream, head.seq, head.hash, seal.key if seal else None, chain, brought, dice, rules)
    yield Audited(report, first, lines)


class _Claims:
    """What a tournament's log says of its games, held against each game as it is read."""

    def __init__(self, tournament: Tournament, lines: Sequence[bytes]) -> None:
        self._id = tournament.id
        self._unseen = {table.game: (round.plan, table) for round, table in tournament.tables() if table.game}
        self._files = {id: each.file for id, each in tournament.files.items()}
        self._games = len(self._unseen)
        self._published: dict[UUID, int] = {}
        self._citations: dict[UUID, list[tuple[int, Citation]]] = {game: [] for game in self._unseen}
        self._faults: list[Fault] = []
        for seq, line in enumerate(lines, 1):
            match history.read_tournament_entry(line, seq).body:
                case RoundPublished(tables=tables):
                    self._published |= {table.game: seq for table in tables if table.game}
                case TableAdded(table=table) if table.game:
                    self._published[table.game] = seq
                case GamesCited(citations):
                    for citation in citations:
                        self._cite(seq, citation)
                case ResultsEntered(results=results):
                    for each in results:
                        if each.cites:
                            self._cite(seq, each.cites)
                            if not each.cites.slip or each.cites.result != each.result:
                                self._faults.append(Fault(seq, Phrase("audit.cited.other_slip", table=each.table)))
                case ResultWithdrawn(cites=Citation() as citation):
                    self._cite(seq, citation)
                    if citation.slip:
                        self._faults.append(Fault(seq, Phrase("audit.cited.slip_stays", id=citation.game)))

    def _cite(self, seq: int, citation: Citation) -> None:
        self._citations.setdefault(citation.game, []).append((seq, citation))

    def take(self, id: UUID, played: History | None) -> None:
        """`played` is None for a game that fails its own audit, or that somebody else has sealed."""
        if id not in self._unseen:
            self._faults.append(Fault(None, Phrase("audit.cited.stranger", id=id)))
            return
        plan, table = self._unseen.pop(id)
        if played is None or not self._is_as_published(played.game, plan, table):
            self._faults.append(Fault(self._published[id], Phrase("audit.cited.other_game", id=id)))
            return
        cited: Game | None = None
        for seq, citation in sorted(self._citations[id], key=lambda each: each[1].seq):
            if citation.seq > len(played.lines) or sha256(played.lines[citation.seq - 1]).hexdigest() != citation.hash:
                self._faults.append(Fault(seq, Phrase("audit.cited.other_hash", id=id, seq=citation.seq)))
                continue
            cited = replay((played.lines[at] for at in range(cited.seq if cited else 0, citation.seq)), cited)
            if citation != citation_of(table, report_of(cited)):
                self._faults.append(Fault(seq, Phrase("audit.cited.other_result", id=id)))
        if news_of(table, report_of(played.game)):
            self._faults.append(Fault(None, Phrase("audit.cited.left_out", id=id)))

    def check(self) -> Check:
        missing = (Fault(self._published[game], Phrase("audit.cited.missing", id=game)) for game in self._unseen)
        if faults := (*self._faults, *missing):
            return Check("failed", Phrase("audit.cited.failed"), faults[:MOST_FAULTS])
        return Check("passed", Phrase("audit.cited.passed", count=self._games))

    def _is_as_published(self, game: Game, plan: RoundPlan | None, table: TableState) -> bool:
        opening = game.opening
        seated = dict(zip(table.seats, table.players, strict=True))
        if (opening.tournament, opening.setup.mission_id, opening.players) != (self._id, table.mission, seated):
            return False
        if playable_of(opening.setup).file != self._files.get(opening.setup.mission_id):
            return False
        is_pinned = plan is None or plan.mission != table.mission or plan.options == pinned_options(opening.setup)
        return is_pinned and opening.rules_revision == table.rules_revision and set(game.state.score) == set(seated)
