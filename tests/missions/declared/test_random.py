"""No file crashes the reader, and no sound one crashes, hangs or silences the referee.

`LETOPIS_FUZZ=20 pytest tests/missions/declared/test_random.py` runs twenty times as many.
"""

import os
import random
import re

import msgspec
import pytest

from letopis.formats.mission_file import Mistaken, read_mission
from letopis.missions.declared.tryout import RandomPlayer, try_out
from tests.missions.declared.generated import Author, written
from tests.support.file_missions import EXAMPLES, NAMES, example, game_of
from tests.support.random_player import assert_worded, seeded_dice

BATCHES = range(int(os.environ.get("LETOPIS_FUZZ", "1")))
PIECES = re.compile(r"\w+|\s+|.", re.DOTALL)
ODDITIES = [
    '""',
    "0",
    "-1",
    "1e999",
    "true",
    "[]",
    "{}",
    "[[]]",
    '" "',
    "1979-05-27",
    '"\\u0000"',
    "this",
    "rival",
    ".",
]


def mangled(rng):
    """An example with a few of its words or lines swapped, dropped or replaced."""
    text = (EXAMPLES / f"{rng.choice(NAMES)}.toml").read_text(encoding="utf-8")
    text = re.sub(r'\.(en|ru) = "[^"]*"', r'.\1 = "x"', text)
    pieces = rng.choice(
        (PIECES.findall(text), text.splitlines(keepends=True), re.findall(r'"[^"]*"|\w+|.', text, re.DOTALL))
    )
    for _ in range(rng.randint(1, 3)):
        at = rng.choice([index for index, piece in enumerate(pieces) if piece[:1].isalnum() or piece[:1] in '"['])
        pieces[at] = rng.choice((rng.choice(pieces), rng.choice(pieces), rng.choice(ODDITIES), ""))
    return "".join(pieces).encode()


@pytest.mark.parametrize("batch", BATCHES)
def test_a_mangled_file_is_played_or_refused_in_words(batch):
    rng, sound = random.Random(batch), 0
    for _ in range(400):
        data = mangled(rng)
        try:
            definition = read_mission(data)
        except Mistaken as refusal:
            for mistake in refusal.mistakes:
                assert 1 <= mistake.line <= data.count(b"\n") + 1
                assert mistake.detail.worded("en") != mistake.detail.worded("ru")
        else:
            sound += 1
            if definition.rounds:
                assert try_out(definition, 1, rng.randrange).games == 1
    assert 10 < sound < 200


def interruption(game, rng):
    """Something that may come at any time: positions, a judge, the clock or a player who leaves."""
    state = game.state
    seat, free = rng.choice(state.seats), [piece.id for piece in state.board.values() if piece.bearer is None]
    spots = {piece: [rng.uniform(0, 48), rng.uniform(0, 48)] for piece in free}
    kinds = ["set_board"] * 12 + ["waive_prompt"] * 5 + ["decline", "decline", "concede", "call_time"]
    kind = rng.choice(kinds)
    return {"type": kind, "seat": state.prompt.seat if state.prompt else seat} | (
        {"pieces": spots} if kind == "set_board" else {}
    )


@pytest.mark.parametrize("batch", BATCHES)
def test_a_generated_mission_plays_to_its_end(batch):
    played = 0
    for seed in range(40 * batch, 40 * batch + 40):
        rng = random.Random(seed)
        try:
            definition = read_mission(written(Author(rng).mission()))
        except Mistaken as refusal:
            assert [mistake.message.key for mistake in refusal.mistakes] == ["mistake.work"], seed
            continue
        player = RandomPlayer(rng.randrange)
        seats = msgspec.to_builtins(player.setup(definition).seats)
        seats = [seat | {"roster": None} if rng.random() < seed % 3 / 2 else seat for seat in seats]
        request = {"seats": seats, "mode": rng.choice(("enforce", "record"))}
        game = game_of(definition, request, dice=seeded_dice(seed), reload=seed % 8 == 0)
        for _ in range(3000):
            if game.state.outcome is not None:
                break
            if rng.random() < 0.08:
                game.attempt(interruption(game, rng))
            else:
                asked = game.prompt
                decision = game.attempt(msgspec.to_builtins(player.act(game.state)))
                assert not (asked and decision.refused), (seed, asked, decision.rulings)
            assert_worded(game)
            msgspec.json.encode((game.view, game.mission.zones(game.state), game.mission.display(game.state)))
        assert game.state.outcome is not None, seed
        played += 1
    assert played >= 30


@pytest.mark.parametrize("name", NAMES)
def test_every_rule_of_an_example_fires_in_random_games_and_each_game_ends(name):
    found = try_out(example(name), 15, random.Random(1).randrange)
    assert found.endless == 0 and all(found.fired)
