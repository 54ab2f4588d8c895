"""A game in one signed file, which replays it with no server."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Annotated
from uuid import UUID

from markupsafe import Markup
from msgspec import Meta, Struct
from msgspec.structs import replace

from letopis.engine.actions import type_of
from letopis.engine.phrases import Phrase
from letopis.engine.state import Outcome
from letopis.engine.values import Language
from letopis.engine.words import Words
from letopis.formats.board import draw_board
from letopis.formats.report.remedies import what_was_done
from letopis.formats.saved.frames import Film, Frame, Shot
from letopis.formats.saved.html import LANGUAGES, filled, game_page, say
from letopis.formats.saved.pictures import Pictures, draw_pictures
from letopis.formats.saved.signature import signed
from letopis.record.bodies import ActionTaken, GameOpened
from letopis.record.entries import Head
from letopis.record.history import History
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute, heeded
from letopis.usecases.disputes.views import DisputeView, PhotoView, dispute_view, photo_views
from letopis.usecases.errors import LimitReached
from letopis.usecases.exports import export_stream
from letopis.usecases.games.audits import BroughtReceipts
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.entries import GameLogEntry, log_entries
from letopis.usecases.games.log import read_game, words_of
from letopis.usecases.games.views import GameView, game_view
from letopis.usecases.missions.abridging import abridged
from letopis.usecases.missions.views import MissionRules, rules_of_game
from letopis.usecases.service import Service
from letopis.usecases.wording import WordedRuling

MOST_ENTRIES = 5000
MOST_MEGABYTES = 20

_KEY = r"^[0-9a-f]{16}\.[0-9a-f]{64}$(?!\n)"


class KeptByPhone(BroughtReceipts, frozen=True):
    """What a player has kept of a game, to be saved with it. The server writes it into the page as it is given."""

    keys: Annotated[list[Annotated[str, Meta(pattern=_KEY)]], Meta(max_length=20)] = []
    """The server's keys as the player first saw them, each written as `ID.PUBLIC_KEY`."""


class EventLink(Struct, frozen=True):
    """The saved event that a game's page lies in: its name, and its first page in each language."""

    name: str
    pages: Mapping[Language, str]


class _Edition(Struct, frozen=True):
    """The game as the API tells it in one language."""

    language: Language
    words: Words
    rules: MissionRules
    view: GameView
    entries: list[GameLogEntry]
    disputes: list[DisputeView]


class _Standing(Struct, frozen=True):
    """As much of the game's view as the replay shows of one frame."""

    turn: int
    phase: str
    score: dict[str, int]
    outcome: Outcome | None
    withdrawn: tuple[str, ...]
    remarks: list[dict[str, str | None]]
    pending: dict[str, str | None]


class _Step(Struct, frozen=True):
    """An entry with rulings, for the page without scripts."""

    turn: int
    seq: int
    actor: str | None
    heading: str
    rulings: list[WordedRuling]
    taken_back: bool


async def save_game(service: Service, caller: Caller, game_id: UUID, kept: KeptByPhone) -> bytes:
    return await page_of(service, await read_game(service, caller, game_id), caller.language, kept)


async def page_of(
    service: Service, loaded: LoadedGame, language: Language, kept: KeptByPhone, event: EventLink | None = None
) -> bytes:
    """The page is the same for every reader. It opens in `language` where scripts are off."""
    head = loaded.game.head
    lines = await service.store.log.read(loaded.id, until=head.seq) if head.seq <= MOST_ENTRIES else []
    if not lines or sum(map(len, lines)) > MOST_MEGABYTES * 1_000_000:
        raise LimitReached(Phrase("saved.too_long", entries=MOST_ENTRIES, megabytes=MOST_MEGABYTES))
    export = b"".join([part async for part in export_stream(service, loaded.id, Head(loaded.id, head.seq, head.hash))])
    languages = sorted(LANGUAGES, key=lambda each: each != language)
    editions = [await _edition(service, loaded, lines, each) for each in languages]
    signer = service.keys.signer()
    photos = await photo_views(service, loaded, [*loaded.game.photos.values()])
    page = await compute(
        _page, History(lines, loaded.game), editions, photos, export, event, service.now(), signer.key.id
    )
    return signed(page, signer, kept.keys, [f"{head.stream}.{receipt}" for receipt in kept.receipts])


async def _edition(service: Service, loaded: LoadedGame, lines: Sequence[bytes], language: Language) -> _Edition:
    return _Edition(
        language,
        await words_of(service, loaded, language),
        rules_of_game(loaded.game, language),
        await game_view(service, Caller(None, language), loaded),
        await log_entries(service, loaded, lines, language),
        [await dispute_view(service, loaded, id, language) for id in loaded.game.disputes],
    )


def _page(
    history: History,
    editions: Sequence[_Edition],
    photos: Sequence[PhotoView],
    export: bytes,
    event: EventLink | None,
    now: datetime,
    key: str,
) -> str:
    first = editions[0]
    film = Film(history.game, first.entries)
    players = {each.seat: each.player for each in first.view.seats if each.player}
    given = {"event": event, "photos": sum(not each.erased for each in photos), "now": now, "key": key}
    bodies = [_still(each, history, film, players, first=each is first, **given) for each in editions]
    replay = _replay(editions, photos, film, draw_pictures(film, heeded(film.shots()), players, first.view.title))
    title = " – ".join(first.words.label(each.seat) for each in first.view.seats)
    return game_page(first.language, title, bodies, export, replay)


def _replay(editions: Sequence[_Edition], photos: Sequence[PhotoView], film: Film, pictures: Pictures) -> object:
    """What `saved/file.js` reads. The entries themselves it takes from the export."""
    return {
        "played": [frame.number for frame in film.played],
        "ruled": [frame.number for frame in film.ruled],
        "takenBack": [entry.seq for entry in editions[0].entries if entry.taken_back],
        "pictures": pictures,
        "photos": photos,
        "editions": {
            each.language: {
                "rules": _cited(each),
                "view": each.view,
                "disputes": each.disputes,
                "frames": [_standing(each.words, film, frame) for frame in film.frames],
                "rulings": {it.id: (it.title, it.text) for entry in each.entries for it in entry.rulings},
            }
            for each in editions
        },
    }


def _cited(edition: _Edition) -> MissionRules:
    """The rules, with only the clauses and readings that the game cites."""
    rules, cited = edition.rules, {ruling.clause for entry in edition.entries for ruling in entry.rulings}
    return replace(
        abridged(rules, ["clauses", "options"]),
        clauses=[each for each in (*rules.clauses, *rules.base_clauses) if each.id in cited],
        readings=[each for each in rules.readings if each.id in cited],
    )


def _standing(words: Words, film: Film, frame: Frame) -> _Standing:
    state = frame.state
    remarks = [{"seat": each.seat, "text": words.remark(each)} for each in film.mission.summary(state)]
    question = words.prompt(state.prompt) if state.prompt and not state.outcome else None
    return _Standing(
        state.turn, state.phase, state.score, state.outcome, state.withdrawn, remarks, {"question": question}
    )


def _still(edition: _Edition, history: History, film: Film, players: Mapping[str, str], **given: object) -> Markup:
    """What shows with scripts off."""
    scene = film.scene(Shot(film.played[-1].number), edition.language, players, edition.view.title)
    rulings = {ruling.id: ruling for entry in edition.entries for ruling in entry.rulings}
    return filled(
        "game",
        edition.language,
        scene=scene,
        view=edition.view,
        opened=edition.entries[0].time,
        board=film.mission.has_board and Markup(draw_board(scene, captions=False).decode()),
        disputes=[
            (each, rulings.get(each.ruling), sorted([*each.statements, *each.verdicts], key=attrgetter("seq")))
            for each in edition.disputes
        ],
        done=lambda verdict: what_was_done(scene, history, verdict.seq),
        turns=[(turn, list(steps)) for turn, steps in groupby(_steps(edition, film), lambda step: step.turn)],
        **given,
    )


def _steps(edition: _Edition, film: Film) -> Iterator[_Step]:
    for entry in edition.entries:
        if entry.rulings:
            if isinstance(entry.body, ActionTaken):
                heading = edition.words.term(type_of(type(entry.body.action)))
            else:
                heading = say(
                    edition.language, "step.opened" if isinstance(entry.body, GameOpened) else "step.corrected"
                )
            turn = film.played[max(0, entry.seq - 2)].state.turn
            yield _Step(
                turn, entry.seq, entry.actor, heading[:1].upper() + heading[1:], entry.rulings, entry.taken_back
            )
