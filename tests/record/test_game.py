import json

import pytest

from letopis.record.actions import GameAction
from letopis.record.entries import Broken
from letopis.record.game import replay
from letopis.record.play import post
from letopis.record.seeds import commitment_to, face
from tests.support.api import example
from tests.support.chronicle import Chronicle, derive, parsed, seq_of, stamp, standing


@pytest.mark.parametrize(("name", "score"), [("football", (2, 1)), ("leaders", (3, 0))])
def test_replay_gives_the_live_game_at_every_entry(name, score):
    file = example(name)
    log = Chronicle.opened(**file["game"])
    live = [log.game]
    for action in file["actions"]:
        log.post(**action)
        live.append(log.game)
    assert log.score == score
    for seq, game in enumerate(live, 1):
        assert standing(replay(log.lines[:seq])) == standing(game)
        assert standing(replay(log.lines[seq:], game)) == standing(log.game)
        assert log.game.state_at(seq) == game.state


def test_a_refusal_is_an_entry_but_no_revision():
    log = Chronicle.of_example(until=5)
    assert log.refusal("place_altar", "red", at=[36, 13])[0] == "F04"
    assert (log.game.seq, log.game.revision) == (6, 5)


def test_names_and_notes_stay_out_of_the_chain():
    log = Chronicle.of_example()
    assert not any(word in line for line in log.lines for word in (b"Anna", b"Boris", b"Refused:"))
    assert {"Anna", "Boris"} <= {text.text for text in log.texts}


def test_replay_names_a_changed_entry():
    lines = Chronicle.of_example(until=5).lines
    lines[2] = lines[2].replace(b'"faces":[6]', b'"faces":[7]')
    with pytest.raises(Broken, match="seq 3"):
        replay(lines)


def test_a_game_in_record_mode_lists_its_fouls_until_they_are_undone():
    log = Chronicle.of_example(until=5, mode="record")
    log.play("place_altar", "red", at=[36, 13])
    assert [foul.clause for foul in replay(log.lines).fouls] == [foul.clause for foul in log.game.fouls] == ["F04"]
    log.play("undo", "red")
    assert log.game.fouls == ()
    log.assert_sound()


def test_a_very_long_game_is_folded_and_freed_without_recursion():
    log = Chronicle.of_example(until=seq_of("deploy"))
    for _ in range(3000):
        log.play("set_board", "red", pieces={"R1": [33, 3]})
    assert replay(log.lines).state == log.game.state


def roll(log):
    return log.play("request_roll", log.game.state.prompt.seat)


def test_the_revealed_seed_matches_its_commitment_and_gives_the_dice():
    log = Chronicle.opened()
    [draw] = roll(log).draws
    seed = bytes.fromhex(log.play("concede", "red").seed)
    assert commitment_to(seed) == log.game.opening.commitment
    assert draw.face == face(seed, draw.key, 0, 10)
    assert not any(seed.hex().encode() in line for line in log.lines[:-1])


def test_a_preview_shows_neither_a_die_nor_the_seed():
    game = Chronicle.opened().game
    for type in ("request_roll", "concede"):
        written = post(game, parsed({"type": type, "seat": "red"}, GameAction), stamp(), derive, preview=True)
        assert (written.body.draws, written.body.seed) == ((), None)
        assert b"dice_rolled" not in written.line


@pytest.mark.parametrize("stream", range(1, 6))
def test_an_undone_roll_falls_the_same_way_even_after_the_game_was_ended_and_reopened(stream):
    log = Chronicle.opened(stream)
    first = roll(log).draws
    log.play("concede", "red")
    reopening = log.play("grant_undo", "red", to=1)
    assert reopening.commitment not in (None, log.game.opening.commitment)
    assert roll(log).draws == first
    roll(log)
    log.play("concede", "blue")
    log.assert_sound()


def test_dice_after_a_reopening_owe_nothing_to_the_revealed_seed():
    def foretold(stream):
        log = Chronicle.opened(stream)
        seed = bytes.fromhex(log.play("concede", "red").seed)
        log.play("undo", "red")
        [draw] = roll(log).draws
        return draw.face == face(seed, draw.key, 0, 10)

    assert sum(map(foretold, range(1, 31))) < 12


def test_a_fork_keeps_the_dice_that_were_rolled_and_foretells_no_others():
    def foretold(stream):
        log = Chronicle.opened(stream)
        roll(log)
        fork = log.fork(stream=100 + stream)
        assert fork.game.state.prompt == log.game.state.prompt
        return roll(fork).draws == roll(log).draws

    assert sum(map(foretold, range(1, 31))) < 12


def infiltrated(real):
    roster = {"units": [{"models": [{"id": "R1", "deployment": "infiltrate"}]}]}
    log = Chronicle.opened(seats=[{"seat": "red", "roster": roster}, {"seat": "blue"}])
    log.play("roll", "red", faces=[8])
    log.play("roll", "blue", faces=[3])
    log.play("place_altar", "red", at=[36, 12])
    log.play("place_altar", "blue", at=[36, 36])
    log.play("choose", "red", choices=["red"])
    log.play("infiltrate", "red", model="R1", counters=[None, None, None], real=real)
    log.play("end_deployment", "blue")
    return log


def test_the_log_differs_by_a_salted_hash_alone_whichever_counter_is_real():
    def without_commitment(log):
        hidden = json.loads(log.lines[6])["body"]["action"]["commitment"].encode()
        return [json.loads(line.replace(hidden, b""))["body"] for line in log.lines]

    assert without_commitment(infiltrated(1)) == without_commitment(infiltrated(2))


def test_a_reveal_is_held_to_what_was_logged():
    log = infiltrated(2)
    assert log.refusal("reveal", "red", model="R1", counter=1)[0] == "G15"
    log.play("reveal", "red", model="R1", counter=2)
    log.assert_sound()


def test_a_fork_cannot_be_used_to_try_out_the_counters():
    log = infiltrated(2)
    verdicts = [
        [each.verdict for each in log.fork().play("reveal", "red", model="R1", counter=counter).rulings]
        for counter in (1, 2, 3)
    ]
    assert verdicts[0] == verdicts[1] == verdicts[2]
