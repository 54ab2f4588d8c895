"""Reading a game's entries and rulings."""

from collections.abc import Collection, Sequence
from hashlib import sha256
from typing import Annotated
from uuid import UUID

from msgspec import Meta
from msgspec.structs import asdict, astuple

from letopis.engine.phrases import Phrase
from letopis.engine.rulings import Ruling, Verdict
from letopis.engine.values import Id, Language
from letopis.engine.words import Words
from letopis.record.bodies import GameEntry, read_game_entry, read_rulings, rulings_of
from letopis.record.entries import Hash
from letopis.record.game import Game
from letopis.record.moves import PlayedMove, line_of, links
from letopis.record.texts import digests_in
from letopis.store.runs import lines_of, read_run, run_holding
from letopis.usecases.access import Caller
from letopis.usecases.errors import NotFound
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import read_game, texts_of, words_of
from letopis.usecases.paging import Page, Paging, page, page_of_log
from letopis.usecases.service import Service
from letopis.usecases.wording import WordedRuling, worded_rulings

_FEWEST = 100
"""Lines to ask for at a time, however short the page: few of them may have the rulings that are wanted."""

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
    places = page(await _find_rulings(service, loaded, wanted), wanted, lambda place: f"{place[0]}.{place[1]}")
    found = [(seq, ruling) for seq, _, ruling in places.items]
    return Page(_logged(loaded, found, await words_of(service, loaded, caller.language)), places.next)


async def _find_rulings(service: Service, loaded: LoadedGame, wanted: RulingFilter) -> list[tuple[int, int, Ruling]]:
    """A page of rulings and one more, each with its `seq` and its number. The database passes over most other lines."""
    given = {"clause": wanted.clause, "verdict": wanted.verdict, "seat": wanted.seat}
    asked = {name: value for name, value in given.items() if value is not None}
    after, last, ids = tuple(wanted.numbers(2)), loaded.game.seq, [*asked.values()]
    first, found = after[0], []
    while lines := await service.store.run(run_holding, loaded.id, first, last, ids, max(wanted.limit + 1, _FEWEST)):
        for seq, line in lines:
            for number, ruling in enumerate(read_rulings(line, seq), 1):
                if (seq, number) > after and all(getattr(ruling, name) == value for name, value in asked.items()):
                    found.append((seq, number, ruling))
            if len(found) > wanted.limit:
                return found
        first = lines[-1][0] + 1
    return found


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
    lines = await service.store.run(lines_of, [(game_id, seq) for seq in sorted({*seqs})])
    return {seq: read_rulings(line, seq) for (_, seq), line in lines.items()}


def _logged(loaded: LoadedGame, found: Sequence[tuple[int, Ruling]], words: Words) -> list[LoggedRuling]:
    gone = _taken_back(loaded.game)
    return [
        LoggedRuling(
            *astuple(each), title=words.title(each.clause), text=words.ruling(each), seq=seq, taken_back=seq in gone
        )
        for seq, each in found
    ]


def _taken_back(game: Game) -> set[int]:
    """The entries that once changed play, and no longer do."""
    played = {link.entry for link in links(game.past) if isinstance(link, PlayedMove)}
    return played - {move.entry for move in line_of(game.past)}
