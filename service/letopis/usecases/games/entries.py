"""Reading a game's entries and rulings."""

from collections.abc import Collection, Sequence
from hashlib import sha256
from typing import Annotated
from uuid import UUID

from msgspec import Meta
from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.engine.rulings import Ruling, Verdict
from letopis.engine.values import Id, Language
from letopis.engine.words import Words
from letopis.record.bodies import GameEntry, read_game_entry, rulings_of
from letopis.record.entries import Hash
from letopis.record.game import Game
from letopis.record.moves import PlayedMove, line_of, links
from letopis.record.texts import digests_in
from letopis.store.games import find_rulings
from letopis.store.log import lines_at
from letopis.store.runs import read_run
from letopis.usecases.access import Caller
from letopis.usecases.errors import NotFound
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import read_game, texts_of, words_of
from letopis.usecases.paging import Page, Paging, page, page_of_log
from letopis.usecases.service import Service
from letopis.usecases.wording import WordedRuling, worded_rulings

TakenBack = Annotated[bool, Meta(description="Whether an undo or a correction has since taken this play back.")]


class GameLogEntry(GameEntry, frozen=True):
    """An entry as it is stored, with its hash and its words. `actor` is the acting seat, or null for an official."""

    hash: Hash
    rulings: list[WordedRuling]
    """All the rulings in `body`, with their words."""
    texts: dict[str, str]
    """The names and notes behind the digests in `body`, unless erased."""
    taken_back: TakenBack


class LoggedRuling(WordedRuling, frozen=True, kw_only=True):
    """A ruling, with the entry that holds it."""

    seq: int
    taken_back: TakenBack


class ExplainedRuling(LoggedRuling, frozen=True, kw_only=True):
    """A ruling, with the chain of rulings that led to it."""

    causes: list[LoggedRuling]
    """Its cause, then the cause of that, and so on."""


class RulingFilter(Paging, frozen=True):
    """Which rulings to list."""

    clause: Id | None = None
    """Only rulings under this clause."""
    verdict: Verdict | None = None
    """Only this verdict. A refusal's is `violated`."""
    seat: Id | None = None
    """Only rulings about this seat."""


async def list_entries(service: Service, caller: Caller, game_id: UUID, paging: Paging) -> Page[GameLogEntry]:
    loaded = await read_game(service, caller, game_id)
    after = paging.number()
    lines = await service.store.run(read_run, game_id, after, min(loaded.game.seq, after + paging.limit))
    return page_of_log(await log_entries(service, loaded, lines, caller.language), after, loaded.game.seq)


async def log_entries(
    service: Service, loaded: LoadedGame, lines: Sequence[bytes], language: Language
) -> list[GameLogEntry]:
    """Stored lines of the game as clients read them."""
    words, gone = await words_of(service, loaded, language), _taken_back(loaded.game)
    digests = [digests_in(line) for line in lines]
    texts = await texts_of(service, [loaded.id], {digest for each in digests for digest in each})
    return [
        GameLogEntry(
            **asdict(entry),
            hash=sha256(line).hexdigest(),
            rulings=worded_rulings(words, rulings_of(entry.body)),
            texts={digest: texts[digest] for digest in held if digest in texts},
            taken_back=entry.seq in gone,
        )
        for entry, line, held in zip(map(read_game_entry, lines), lines, digests, strict=True)
    ]


async def list_rulings(service: Service, caller: Caller, game_id: UUID, wanted: RulingFilter) -> Page[LoggedRuling]:
    loaded = await read_game(service, caller, game_id)
    given = {"game": game_id, "clause": wanted.clause, "verdict": wanted.verdict, "seat": wanted.seat}
    rows = await service.store.projected(find_rulings, wanted.numbers(2), wanted.limit + 1, **given)
    places = page(rows, wanted, lambda row: f"{row.seq}.{row.number}")
    held = await rulings_in(service, game_id, {seq for seq, _ in places.items})
    found = [(seq, held[seq][number - 1]) for seq, number in places.items]
    return Page(_logged(loaded, found, await words_of(service, loaded, caller.language)), places.next)


async def explain_ruling(service: Service, loaded: LoadedGame, ruling_id: str, language: Language) -> ExplainedRuling:
    held: dict[int, tuple[Ruling, ...]] = {}
    chain: dict[str, tuple[int, Ruling]] = {}
    wanted: str | None = ruling_id
    while wanted and wanted not in chain and 0 < (seq := _entry_of(wanted)) <= loaded.game.seq:
        if seq not in held:
            held |= await rulings_in(service, loaded.id, [seq])
        ruling = next((each for each in held[seq] if each.id == wanted), None)
        if ruling is None:
            break
        chain[wanted], wanted = (seq, ruling), ruling.cause
    if not chain:
        raise NotFound(Phrase("game.no_ruling", ruling=ruling_id))
    first, *causes = _logged(loaded, list(chain.values()), await words_of(service, loaded, language))
    return ExplainedRuling(**asdict(first), causes=causes)


def _entry_of(ruling_id: str) -> int:
    """0 for an id that names no entry, as an imported game's cause may."""
    seq = ruling_id.partition(".")[0]
    return int(seq) if seq.isdecimal() and len(seq) < 10 else 0


async def rulings_in(service: Service, game_id: UUID, seqs: Collection[int]) -> dict[int, tuple[Ruling, ...]]:
    lines = await service.store.run(lines_at, game_id, seqs)
    return {seq: rulings_of(read_game_entry(line, seq).body) for seq, line in lines.items()}


def _logged(loaded: LoadedGame, found: Sequence[tuple[int, Ruling]], words: Words) -> list[LoggedRuling]:
    gone = _taken_back(loaded.game)
    worded = worded_rulings(words, (ruling for _, ruling in found))
    return [
        LoggedRuling(**asdict(ruling), seq=seq, taken_back=seq in gone)
        for (seq, _), ruling in zip(found, worded, strict=True)
    ]


def _taken_back(game: Game) -> set[int]:
    """The entries that once changed play, and no longer do."""
    played = {link.entry for link in links(game.past) if isinstance(link, PlayedMove)}
    return played - {move.entry for move in line_of(game.past)}
