"""Shards: the CPU time that one decision takes with three armies of 60 models, and a long run of random games.

python benchmarks/shards.py                 # the times
python benchmarks/shards.py --games 1000    # the long run, and the clauses that it never reaches
"""

import argparse
import math
import statistics
import sys
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

import msgspec

sys.path.insert(0, str(Path(__file__).parents[1]))

from letopis.engine.game import decide
from letopis.engine.scribe import Context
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

    times: list[tuple[float, str, bool]] = []

    def attempt(self, action, **context):
        if action["type"] == "deploy_unit":
            action = self._deployment(action["seat"])
        parsed, context = msgspec.convert(action, AnyAction), Context(self.seq + 1, dice=self.dice)
        started = time.thread_time()
        decision = decide(self.mission, self.state, parsed, context)
        self.times.append((1000 * (time.thread_time() - started), action["type"], decision.refused))
        return super().attempt(action)

    def _deployment(self, seat):
        army = self.state.play.army(seat)
        index, unit = next((index, unit) for index, unit in enumerate(army) if unit.station == "undeployed")
        centre = layout.centre(self.state.setup.table, self.state.play.squares[seat])
        action = {"type": "deploy_unit", "seat": seat, "unit": unit.id}
        if index < 2:
            return action | ({"aboard": army[0].id} if index else {"at": centre})
        return action | {"to": dict(zip(unit.models, zone_spots(*centre)[10 * (index - 2) :], strict=False))}


def time_decisions():
    seats = [{"seat": seat, "roster": ARMY} for seat in ("red", "blue", "green")]
    for seed in range(TIMED_GAMES):
        play_random_game(seed, setup={"seats": seats}, game_type=TimedGame)
    print(f"{TIMED_GAMES} random games of 3 x 60 models, in ms of CPU time")
    print(f"{'':24}{'count':>7}{'median':>9}{'p99':>9}{'most':>9}")
    accepted = [(ms, kind) for ms, kind, refused in TimedGame.times if not refused]
    rows = {"every decision": [ms for ms, *_ in TimedGame.times], "accepted": [ms for ms, _ in accepted]}
    for common, _ in Counter(kind for _, kind in accepted).most_common(5):
        rows[f"  {common}"] = [ms for ms, kind in accepted if kind == common]
    for name, times in rows.items():
        print(f"{name:24}{len(times):7}{statistics.median(times):9.2f}{p99(times):9.2f}{max(times):9.2f}")
    return max(p99(rows["every decision"]), p99(rows["accepted"])) < TARGET_MS


def p99(times):
    return statistics.quantiles(times, n=100)[98]


def play_many(games):
    """Every action is replayed from its events and checked against the invariants."""
    unreached, endings, actions = set(texts(MISSIONS["shards"].packages, "en").clauses), Counter(), 0
    for seed, habits in zip(range(games), cycle(HABITS.values())):
        game = play_random_game(seed, assert_sound, **habits)
        unreached -= {ruling.clause for ruling in game.rulings}
        endings[game.state.outcome.reason] += 1
        actions += game.seq
    print(f"{games} games and {actions} actions, ending by {dict(endings)}")
    print("Clauses never reached:", ", ".join(sorted(each for each in unreached if each[0] != "G")) or "none")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, help="play this many random games instead of timing")
    if games := parser.parse_args().games:
        play_many(games)
    elif not time_decisions():
        sys.exit(f"The 99th percentile is over {TARGET_MS} ms.")
