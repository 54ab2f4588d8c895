"""Databases that hold games already. They are filled in bulk: posting a million actions would take many minutes."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple
from uuid import UUID, uuid4

import msgspec
import psycopg

from benchmarks.games import SETUP, WORKED_GAME, Step
from benchmarks.rig import Cost, Release, Rig, cost_of
from letopis.missions.catalogue import AnySetup
from letopis.record.actions import GameAction
from letopis.record.entries import Stamp, Submitter
from letopis.record.play import Written, open_game, post
from letopis.record.texts import pack
from letopis.store.keys import KeyRing
from letopis.usecases.access import ADMIN_ID
from tests.support.postgres import as_owner
from tests.support.server import Server

# The first release reads no later revision of the rules.
_SETUP = msgspec.json.encode(msgspec.json.decode(SETUP) | {"rules_revision": 1})
_TABLES_AT_ONCE = 16
_GAMES_OF_A_PLAYER = 10
_STAMP = Stamp(datetime.now(UTC), Submitter("seat", str(uuid4())), b"entropy")

# What posting would have left beside the entries: a key for each entry, and three tokens for each game.
_BESIDE = """
    INSERT INTO memos SELECT sha256(int8send(position)), sha256(int4send(seq)), uuid_send(stream) || int4send(seq)
    FROM feed;
    INSERT INTO tokens (id, digest, role, organiser, game, created_at)
    SELECT gen_random_uuid(), sha256(uuid_send(id) || int4send(n)), 'scorekeeper', owner, id, now()
    FROM streams, generate_series(1, 3) n;
"""


class Record(NamedTuple):
    """A game's entries, and its texts as (seq, digest, body)."""

    id: UUID
    lines: list[bytes]
    texts: list[tuple[int, str, str]]


class Stock(NamedTuple):
    """A database of whole games, the settings of a service on it, and what building its projections cost."""

    entries: int
    games: tuple[UUID, ...]
    server: Server
    rebuild: Cost


def played(steps: Iterable[Step]) -> Record:
    """A game as the referee writes it."""
    decode = msgspec.json.Decoder(GameAction).decode
    written: Written = _opened(_SETUP)
    record = Record(written.game.head.stream, [written.line], _texts(written))
    for step in steps:
        written = post(written.game, decode(step.body), _STAMP, _derive)
        assert written.body.refused == (step.status == 422)
        record.lines.append(written.line)
        record.texts.extend(_texts(written))
    return record


def stored(rig: Rig, halls: Iterable[Sequence[Record]], release: Release = None) -> str:
    """The URL of a new database with these games. Those of one hall are of one length, and their entries alternate."""
    url, heads, texts, order = rig.new_database(release), [], [], []

    def entries() -> Iterator[tuple]:
        for hall in halls:
            for seq, lines in enumerate(zip(*(record.lines for record in hall), strict=True), 1):
                for record, line in zip(hall, lines, strict=True):
                    order.append((len(order) + 1, record.id, seq))
                    yield record.id, seq, line.decode()
            for game_id, lines, its_texts in hall:
                heads.append((game_id, len(lines), hashlib.sha256(lines[-1]).digest(), "game", ADMIN_ID, False))
                texts.extend((game_id, *text) for text in its_texts)

    streams = "streams (id, seq, digest, kind, owner, public)"
    with psycopg.connect(as_owner(url)) as connection, connection.cursor() as cursor:
        for table, rows in {"entries": entries(), streams: heads, "texts": texts, "feed": order}.items():
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        cursor.execute(_BESIDE)
    return url


@cache
def stocks(rig: Rig) -> tuple[Stock, Stock]:
    """The small database and the large one."""
    return _stock(rig, rig.entries // 10), _stock(rig, rig.entries)


@cache
def first_stock(rig: Rig) -> Stock | None:
    """The large database as the first release keeps it."""
    return rig.first_release and _stock(rig, rig.entries, rig.first_release)


def player(number: int) -> str:
    return f"Player {number}"


def _stock(rig: Rig, entries: int, release: Release = None) -> Stock:
    model, games = played(WORKED_GAME), []

    def halls() -> Iterator[list[Record]]:
        while len(games) * len(model.lines) < entries:
            hall = [_copy(model, player((len(games) + n) // _GAMES_OF_A_PLAYER)) for n in range(_TABLES_AT_ONCE)]
            games.extend(record.id for record in hall)
            yield hall

    url = stored(rig, halls(), release)
    _settle(url)
    with closing(Server(rig.new_folder(), database_url=url, key_dir=rig.key_dir, env=release)) as server:
        KeyRing(server.key_dir)
        rebuild = cost_of(server, "rebuild")
    _settle(url)
    return Stock(entries, tuple(games), server, rebuild)


def _settle(url: str) -> None:
    """Does now what PostgreSQL would else do in the background, during a measurement."""
    with psycopg.connect(as_owner(url), autocommit=True) as connection:
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")


def _copy(model: Record, name: str) -> Record:
    """The same play in a new game, with another player in the red seat and a chain of its own."""
    opening = _opened(_SETUP.replace(b"Anna", name.encode()))
    game_id, lines = opening.game.head.stream, [opening.line]
    for seq, line in enumerate(model.lines[1:], 2):
        link = f'{{"format":1,"stream":"{game_id}","seq":{seq},"prev":"{hashlib.sha256(lines[-1]).hexdigest()}'
        lines.append(link.encode() + line[len(link) :])
    return Record(game_id, lines, _texts(opening) + [text for text in model.texts if text[0] > 1])


def _opened(setup: bytes) -> Written:
    return open_game(uuid4(), msgspec.json.decode(setup, type=AnySetup), _STAMP, _derive)


def _texts(written: Written) -> list[tuple[int, str, str]]:
    return [(written.game.seq, digest, body) for digest, body in pack(written.texts).items()]


def _derive(purpose: str, *parts: str) -> bytes:
    """One seed for all games, so that a copy reveals the seed that it committed to."""
    return hashlib.sha256(purpose.encode()).digest()
