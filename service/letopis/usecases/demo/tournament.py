"""The demo's tournament, caught in its second round."""

from contextlib import suppress

import msgspec

from letopis.engine.actions import EnterResult
from letopis.record.actions import GameAction
from letopis.tournament.opening import NewTournament
from letopis.tournament.registration import NewJudge, NewPlayer
from letopis.tournament.rounds import NewRound
from letopis.tournament.settings import RoundPlan
from letopis.usecases.demo.games import demo_caller, read_example
from letopis.usecases.games.play import post_action
from letopis.usecases.games.results import ActionRefusal
from letopis.usecases.service import Service
from letopis.usecases.tournaments import opening, people, rounds
from letopis.usecases.tournaments.round_views import RoundTable

# Neighbours meet in the first round, and the last player has its bye.
_PLAYERS = (
    ("Anna", "Bastion"),
    ("Boris", "Red Keep"),
    ("Vera", "Bastion"),
    ("Gleb", "Old Guard"),
    ("Daria", "Red Keep"),
    ("Egor", "Bastion"),
    ("Zhanna", "Old Guard"),
    ("Ilya", None),
    ("Kira", "Red Keep"),
    ("Lev", "Old Guard"),
    ("Maria", None),
    ("Nikita", "Bastion"),
    ("Olga", "Red Keep"),
)
_FIRST_ROUND_SCORES = ((1, 1), (0, 2), (3, 1), (1, 0), (0, 1))
_SECOND_ROUND_SCORES = ((3, 0), (1, 2), (2, 2))


async def load_tournament(service: Service) -> None:
    """The top table of round 1 plays the worked game of Football. The others report only their results."""
    worked = read_example("football")
    plans = (RoundPlan("football", worked.game["options"]), RoundPlan("leaders"), RoundPlan("shards"))
    new = NewTournament(name="Winter Cup", public=True, seed="demo", rounds=plans)
    id = (await opening.create(service, demo_caller("tournament"), new)).id
    rosters = {seat["player"]: {"football": seat["roster"]} for seat in worked.game["seats"]}
    players = [NewPlayer(name, club, rosters=rosters.get(name, {})) for name, club in _PLAYERS]
    ids = [player.id for player in await people.enter(service, demo_caller("tournament players"), id, players)]
    await people.appoint(service, demo_caller("tournament judge"), id, NewJudge("Pavel"))

    neighbours = NewRound(tables=tuple(zip(ids[::2], ids[1::2], strict=False)))
    top, *others = (await rounds.publish(service, demo_caller("tournament round 1"), id, neighbours)).tables
    for index, action in enumerate(msgspec.convert(worked.actions, tuple[GameAction, ...])):
        assert top.game is not None
        with suppress(ActionRefusal):
            await post_action(service, demo_caller(f"tournament action {index}"), top.game, action)
    await _report(service, others, _FIRST_ROUND_SCORES)

    second = await rounds.publish(service, demo_caller("tournament round 2"), id, NewRound())
    await _report(service, second.tables[1::2], _SECOND_ROUND_SCORES)


async def _report(service: Service, tables: list[RoundTable], scores: tuple[tuple[int, int], ...]) -> None:
    for table, score in zip(tables, scores, strict=True):
        assert table.game is not None
        result = EnterResult(seat=table.seats[0], score=dict(zip(table.seats, score, strict=True)))
        await post_action(service, demo_caller(f"tournament result {table.round}.{table.number}"), table.game, result)
