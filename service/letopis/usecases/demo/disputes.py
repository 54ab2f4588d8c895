"""The disputed game of the demo."""

import msgspec

from letopis.usecases.demo.games import demo_caller, load_game, read_example
from letopis.usecases.disputes.claims import NewDispute, NewStatement, make_statement, open_dispute
from letopis.usecases.disputes.verdicts import NewVerdict, give_verdict
from letopis.usecases.service import Service

EXAMPLE = "football-disputed"


async def load_disputed_game(service: Service) -> None:
    file = read_example(EXAMPLE)
    game = await load_game(service, EXAMPLE, file)
    for index, case in enumerate(file.disputes):
        step = f"{EXAMPLE} {index}"
        opened = await open_dispute(service, demo_caller(step), game, msgspec.convert(case.dispute, NewDispute))
        for number, statement in enumerate(msgspec.convert(case.statements, list[NewStatement])):
            await make_statement(service, demo_caller(f"{step} statement {number}"), game, opened.id, statement)
        if case.verdict is not None:
            verdict = msgspec.convert(case.verdict, NewVerdict)
            await give_verdict(service, demo_caller(f"{step} verdict"), game, opened.id, verdict)
