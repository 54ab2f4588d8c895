"""The demo's finished event: the day of the tutorial, with a game that Letopis does not know."""

from random import Random
from uuid import UUID

import msgspec

from letopis.tournament.day.signups import CheckIn
from letopis.tournament.extras import NewExtras
from letopis.tournament.opening import NewTournament
from letopis.tournament.registration import NewPlayer
from letopis.tournament.rounds import NewRound
from letopis.tournament.scorekeeping import NewResult
from letopis.usecases.demo.games import demo_caller
from letopis.usecases.service import Service
from letopis.usecases.tournaments import extras, opening, people, rounds, slips
from letopis.usecases.tournaments.day import lists, signups

_SWISS_ROUNDS = 4
_EVENT = {
    "name": "Autumn Open",
    "public": True,
    "seed": "demo",
    "details": {"place": "Bastion club", "points_limit": 1000},
    "sealed_lists": True,
    "rounds": [{"mission": "any", "title": "Iron Marches"}] * _SWISS_ROUNDS,
    "preset": "20-0",
    "extras": [{"id": "paint", "name": "Painting", "most": 10, "weight": 1}],
    "awards": [
        {"id": "general", "name": "Best general", "formula": {"game_points": 1}},
        {"id": "painted", "name": "Best painted", "formula": {"paint": 1}},
    ],
    "cut": {"size": 4, "after": _SWISS_ROUNDS, "third_place": True},
    "vary_tables": True,
}
_NAMES = (
    *("Anna", "Boris", "Vera", "Gleb", "Daria", "Egor", "Zhanna", "Ilya", "Kira", "Lev", "Maria", "Nikita"),
    *("Olga", "Pyotr", "Raisa", "Semyon", "Taisia", "Ulyana", "Fyodor", "Yulia", "Timur", "Sofia", "Roman", "Zoya"),
)
_UNITS = ("Wardens", "Outriders", "Pikemen", "Siege crew", "Marsh hounds", "Longbows", "Iron guard")


async def load_event_day(service: Service) -> None:
    dice = Random(20)
    id = (await opening.create(service, demo_caller("day"), msgspec.convert(_EVENT, NewTournament))).id
    entered = await people.enter(service, demo_caller("day players"), id, [NewPlayer(name) for name in _NAMES])
    players = tuple(player.id for player in entered)
    for player in players:
        army = "\n".join(f"{unit} ({dice.randrange(200, 251, 5)} pts)" for unit in dice.sample(_UNITS, 4))
        await lists.hand_in(service, demo_caller(f"day list {player}"), id, player, army.encode(), lists.ListOptions())
    await signups.check_in(service, demo_caller("day check-in"), id, CheckIn(players))
    await lists.reveal(service, demo_caller("day reveal"), id)

    for round in range(1, _SWISS_ROUNDS + 1):
        await _play_round(service, id, round, dice)
    marks = [{"extra": "paint", "player": player, "value": dice.randint(4, 20) / 2} for player in players]
    await extras.enter(service, demo_caller("day painting"), id, msgspec.convert({"scores": marks}, NewExtras))
    for round in (_SWISS_ROUNDS + 1, _SWISS_ROUNDS + 2):
        await _play_round(service, id, round, dice)
    await opening.finish(service, demo_caller("day finish"), id)


async def _play_round(service: Service, id: UUID, round: int, dice: Random) -> None:
    for table in (await rounds.publish(service, demo_caller(f"day round {round}"), id, NewRound())).tables:
        slip = NewResult(table.number, round, {player.id: dice.randint(35, 95) for player in table.players})
        await slips.enter(service, demo_caller(f"day slip {round}.{table.number}"), id, slip)
