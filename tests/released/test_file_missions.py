"""Format 1 of mission files means what it did when it was released.

`2/file-missions.jsonl.xz` holds the exports of the examples' worked games, and of random games of generated missions
that use every key. Once released it is never written again: a failure here means that the format or its referee was
changed in place. `python -m tests.released.test_file_missions` wrote it.
"""

import json
import lzma
import random
from pathlib import Path

import msgspec

from letopis.formats.mission_file import Mistaken, read_mission
from letopis.missions.declared.actions import CommitChoice, RevealChoice
from letopis.missions.declared.mission import DECLARED
from letopis.missions.declared.setup import set_up
from letopis.missions.declared.tryout import RandomPlayer
from letopis.record.audit import audit
from letopis.record.bodies import read_game_entry
from letopis.record.entries import encode_line
from letopis.record.exports import read_export
from tests.missions.declared.generated import Author, written
from tests.missions.declared.test_random import interruption
from tests.support.chronicle import SIGNER, Chronicle
from tests.support.file_missions import EXAMPLES, example

FIXTURE = Path(__file__).parent / "2" / "file-missions.jsonl.xz"
GENERATED = 30


def test_the_games_audit_keep_their_bytes_and_take_every_action():
    taken = set()
    for number, section in enumerate(read_export(lzma.decompress(FIXTURE.read_bytes()).splitlines()), 1):
        report, history = audit(section, [SIGNER.key])
        assert report.ok, f"game {number}, entry {report.faults[0].seq}: {report.faults[0].message}"
        for line in history.lines:
            entry = read_game_entry(line)
            assert encode_line(entry) == line
            taken.add(type(getattr(entry.body, "action", None)))
    assert set(DECLARED.rules) <= taken


def opened(number, definition, request):
    return Chronicle.opened(number, **msgspec.json.decode(msgspec.json.encode(set_up(definition, request))))


def games():
    for number, path in enumerate(sorted(EXAMPLES.rglob("*.json")), 1):
        file = json.loads(path.read_text(encoding="utf-8"))
        log = opened(number, example(file["game"]["mission"]), file["game"])
        for action in file["actions"]:
            log.play(**action)
        yield log
    for seed in range(GENERATED):
        rng = random.Random(seed)
        try:
            definition = read_mission(written(Author(rng).mission()))
        except Mistaken:
            continue
        player = RandomPlayer(rng.randrange)
        seats = [
            seat | ({} if seed % 3 else {"roster": None})
            for seat in msgspec.to_builtins(player.setup(definition).seats)
        ]
        log = opened(100 + seed, definition, {"seats": seats})
        while log.game.state.outcome is None and log.game.seq < 120:
            log.post(**(interruption(log.game, rng) if rng.random() < 0.08 else unsalted(player, log.game.state, rng)))
        yield log


def unsalted(player, state, rng):
    """The player's action, but with any secret left for the service to salt."""
    action = player.act(state)
    if isinstance(action, CommitChoice):
        options = rng.sample(state.prompt.choices["options"], state.prompt.facts["take"])
        action = CommitChoice(seat=action.seat, options=options)
    return msgspec.to_builtins(RevealChoice(seat=action.seat) if isinstance(action, RevealChoice) else action)


if __name__ == "__main__":
    FIXTURE.write_bytes(lzma.compress(b"".join(line + b"\n" for log in games() for line in log.export())))
