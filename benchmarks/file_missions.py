"""Missions from files: the CPU time of one decision, beside that of Shards. `python -m benchmarks.file_missions`."""

import random
import time
from collections.abc import Iterator
from statistics import fmean, quantiles

import click

from benchmarks import shards
from benchmarks.figures import Figure, at_most, compared, table
from letopis.engine.actions import SetBoard
from letopis.engine.game import decide, start
from letopis.engine.referee import Context
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.mission import DECLARED
from letopis.missions.declared.setup import SEATS, set_up
from letopis.missions.declared.tryout import RandomPlayer
from tests.missions.shards.player import play_random_game
from tests.support.file_missions import NAMES, example
from tests.support.random_player import seeded_dice

GAMES = 6
"""Of each example, half of them with positions."""
MODELS = 180
"""On the table, as in the games of Shards."""


def timed(definition: Definition, seed: int) -> Iterator[float]:
    """Milliseconds for each action that stands. With positions, every model moves once a turn."""
    rng, seats = random.Random(seed), SEATS[: definition.players[0]]
    numbers = dict.fromkeys(definition.roster.numbers, 2)
    units = [
        {"models": 10, "numbers": numbers, "tags": [tag for tag in definition.roster.tags if rng.random() < 0.3]}
        for _ in range(MODELS // 10 // len(seats))
    ]
    setup = set_up(definition, {"seats": [{"seat": seat, "roster": {"units": units}} for seat in seats]})
    state, player, moved = start(DECLARED, setup, Context(1)).state, RandomPlayer(rng.randrange), None
    while state.outcome is None:
        action = player.act(state)
        if seed % 2 and state.prompt is None and moved != state.play.turns:
            free, moved = [piece.id for piece in state.board.values() if piece.bearer is None], state.play.turns
            spots = {piece: tuple(rng.uniform(0, side) for side in definition.table) for piece in free}
            action = SetBoard(seat=state.seats[0], pieces=spots)
        started = time.thread_time()
        decision = decide(DECLARED, state, action, Context(2, dice=seeded_dice(seed)))
        if not decision.refused:
            yield 1000 * (time.thread_time() - started)
        state = decision.state


def decisions(_rig: object = None, games: int = GAMES) -> Iterator[Figure]:
    seats = [{"seat": seat, "roster": shards.ARMY} for seat in ("red", "blue", "green")]
    played = (play_random_game(seed, setup={"seats": seats}, game_type=shards.TimedGame) for seed in range(games))
    theirs = [milliseconds for game in played for milliseconds in game.times]
    ours = [milliseconds for name in NAMES for seed in range(games) for milliseconds in timed(example(name), seed)]
    work = f"CPU time to decide an action of the example missions, {MODELS} models, {len(ours):,} actions"
    yield at_most(1, f"{work}: mean", fmean(ours), fmean(theirs), "ms", "in Shards")
    for name, at in (("median", 49), ("99th percentile", 98)):
        yield compared(f"{work}: {name}", quantiles(ours, n=100)[at], quantiles(theirs, n=100)[at], "ms", "in Shards")


if __name__ == "__main__":
    click.echo(table(decisions()))
