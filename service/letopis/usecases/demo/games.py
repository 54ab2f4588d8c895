"""The example games as demo data, and the means by which other parts of the demo write."""

from contextlib import suppress
from hashlib import sha256
from uuid import UUID

import msgspec
from msgspec.structs import replace

from letopis.formats.game_file import GameFile, read_game_file
from letopis.formats.source import ReadAs, Source
from letopis.missions.catalogue import MISSIONS, AnySetup
from letopis.record.actions import GameAction
from letopis.record.play import post
from letopis.record.texts import pack
from letopis.store.log import Repeated
from letopis.usecases.access import ADMIN, ADMIN_ID, Caller, KeyedRequest
from letopis.usecases.credentials.tokens import keep
from letopis.usecases.disputes.claims import NewDispute, NewStatement, make_statement, open_dispute
from letopis.usecases.disputes.verdicts import NewVerdict, give_verdict
from letopis.usecases.examples import example_path
from letopis.usecases.games.play import prepare_game
from letopis.usecases.idempotency import commit, new_id
from letopis.usecases.service import Service

DISPUTED = "football-disputed"


def demo_key(step: str) -> KeyedRequest:
    return KeyedRequest(sha256(f"demo: {step}".encode()).digest(), b"demo")


def demo_caller(step: str) -> Caller:
    """The admin, under an idempotency key that belongs to this step of the demo."""
    return Caller(ADMIN, keyed=demo_key(step))


def read_example(name: str) -> GameFile:
    return read_game_file(Source(example_path(f"{name}.json").read_bytes(), ReadAs(encoding="utf-8")))


async def load_game(service: Service, step: str, file: GameFile) -> UUID:
    """Referees a game file as a public game, and commits all its entries at once. Gives the game's id."""
    caller = demo_caller(step)
    setup = msgspec.convert(file.game | {"public": True}, AnySetup)
    prepared = prepare_game(service, caller, service.stamp(caller), new_id(service, caller), setup, ADMIN_ID)
    game, lines, texts = prepared.loaded.game, list(prepared.append.lines), dict(prepared.append.texts)
    for action in msgspec.convert(file.actions, tuple[GameAction, ...]):
        written = post(game, action, service.stamp(caller), service.derive)
        game = written.game
        lines.append(written.line)
        texts |= pack(written.texts)
    with suppress(Repeated):
        await commit(service, caller, replace(prepared.append, lines=lines, texts=texts), also=[keep(prepared.tokens)])
    return prepared.loaded.id


async def load_worked_games(service: Service) -> None:
    for mission in MISSIONS:
        await load_game(service, mission, read_example(mission))


async def load_disputed_game(service: Service) -> None:
    file = read_example(DISPUTED)
    game = await load_game(service, DISPUTED, file)
    for index, case in enumerate(file.disputes):
        step = f"{DISPUTED} {index}"
        opened = await open_dispute(service, demo_caller(step), game, msgspec.convert(case.dispute, NewDispute))
        for number, statement in enumerate(msgspec.convert(case.statements, list[NewStatement])):
            await make_statement(service, demo_caller(f"{step} statement {number}"), game, opened.id, statement)
        if case.verdict is not None:
            verdict = msgspec.convert(case.verdict, NewVerdict)
            await give_verdict(service, demo_caller(f"{step} verdict"), game, opened.id, verdict)
