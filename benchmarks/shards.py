"""Shards: the CPU time of one decision with three armies of 60 models, and a long run of random games.

`python -m benchmarks.shards` prints the times, and with `--games 1000` plays the long run instead.
"""

import math
import statistics
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from itertools import cycle

import click
import msgspec

from benchmarks.figures import Figure, quantity, table, under
from letopis.engine.game import decide
from letopis.engine.referee import Context
from letopis.engine.words import texts
from letopis.missions.catalogue import MISSIONS, AnyAction
from letopis.missions.shards import layout
from tests.missions.shards.player import HABITS, assert_sound, play_random_game
from tests.support.table import Game

TARGET_MS = 5.0
TIMED_GAMES = 12

TRANSPORT = {"type": "vehicle", "models": [{"vehicle": {"capacity": 10, "hull": {"length": 110, "width": 75}}}]}
ARMY = {"units": [TRANSPORT, {"models": [{}] * 9}, *[{"models": [{}] * 10}] * 5]}


def zone_spots(x, y):
    """Room for 25 mm bases in a deployment zone, around a hull at its centre."""
    lattice = ((1.02 * (column + row % 2 / 2), 0.9 * row) for row in range(-6, 7) for column in range(-6, 7))
    spots = [at for at in lattice if math.hypot(*at) <= 5.5 and (abs(at[0]) > 2 or abs(at[1]) > 2.7)]
    return [(x + dx, y + dy) for dx, dy in sorted(spots, key=lambda at: math.atan2(*at))]


class TimedGame(Game):
    """Times `decide` apart from the test kit's own checks, and packs the armies into their zones."""

    def __init__(self, *setup, **settings):
        super().__init__(*setup, **settings)
        self.times = []

    def attempt(self, action, **context):
        if action["type"] == "deploy_unit":
            action = self._deployment(action["seat"])
        parsed, context = msgspec.convert(action, AnyAction), Context(self.seq + 1, dice=self.dice)
        started = time.thread_time()
        decision = decide(self.mission, self.state, parsed, context)
        if not decision.refused:
            self.times.append(1000 * (time.thread_time() - started))
        return super().attempt(action)

    def _deployment(self, seat):
        army = self.state.play.army(seat)
        index, unit = next((index, unit) for index, unit in enumerate(army) if unit.station == "undeployed")
        centre = layout.centre(self.state.setup.table, self.state.play.squares[seat])
        action = {"type": "deploy_unit", "seat": seat, "unit": unit.id}
        if index < 2:
            return action | ({"aboard": army[0].id} if index else {"at": centre})
        return action | {"to": dict(zip(unit.models, zone_spots(*centre)[10 * (index - 2) :], strict=False))}


def decisions(_rig: object = None) -> Iterator[Figure]:
    """Refusals are left out: most are cheap, and a random player makes far more of them than people do."""
    seats = [{"seat": seat, "roster": ARMY} for seat in ("red", "blue", "green")]
    games = [play_random_game(seed, setup={"seats": seats}, game_type=TimedGame) for seed in range(TIMED_GAMES)]
    times = [milliseconds for game in games for milliseconds in game.times]
    work = f"CPU time to decide an action of Shards, 3 × 60 models, {len(times):,} actions"
    yield Figure(f"{work}: median", quantity(statistics.median(times), "ms"))
    yield under(f"{work}: 99th percentile", statistics.quantiles(times, n=100)[98], TARGET_MS, "ms")


def play_many(games):
    """Every action is replayed from its events and checked against the invariants."""
    unreached, endings, actions = set(texts(MISSIONS["shards"].packages, "en").clauses), Counter(), 0
    failed = []
    for seed, (manner, habits) in zip(range(games), cycle(HABITS.items())):
        try:
            game = play_random_game(seed, assert_sound, **habits)
        except Exception:
            click.echo(f"Seed {seed}, played {manner}: {traceback.format_exc()}", err=True)
            failed.append(seed)
            continue
        unreached -= {ruling.clause for ruling in game.rulings}
        endings[game.state.outcome.reason] += 1
        actions += game.seq
        if seed % 50 == 49:
            click.echo(f"{seed + 1} games", err=True)
    click.echo(f"{games} games and {actions} actions, ending by {dict(endings)}")
    never = sorted(clause for clause in unreached if not clause.startswith("G"))
    click.echo(f"Clauses of the mission and its base game that were never reached: {', '.join(never) or 'none'}")
    if failed:
        raise click.ClickException(f"These seeds crashed, stuck or broke an invariant: {failed}")


@click.command()
@click.option("--games", type=click.IntRange(min=1), help="Play this many random games instead of timing.")
def main(games: int | None) -> None:
    if games is None:
        click.echo(table(decisions()))
    else:
        play_many(games)


if __name__ == "__main__":
    main()
