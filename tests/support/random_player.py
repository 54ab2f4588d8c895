"""A seeded player that knows only what `pending` offers, and a twin game played without positions."""

import random
from contextlib import contextmanager
from unittest.mock import patch

import msgspec

from letopis.engine.events import DiceRolled
from letopis.engine.prompts import ActionPrompt, ChoicePrompt, NumberPrompt, WhichPrompt, YesNoPrompt
from letopis.engine.referee import Referee
from letopis.engine.rulings import key_of
from tests.support.table import Game

QUESTIONS = (YesNoPrompt, WhichPrompt, NumberPrompt)


def seeded_dice(seed):
    """Like the service's dice, a face depends on the prompt's key alone."""
    return lambda key, index, sides: random.Random(f"{seed}:{key}:{index}").randint(1, sides)


def answer_at_random(prompt, rng):
    """An answer to any prompt but one for a mission's own action."""
    if isinstance(prompt, ChoicePrompt | WhichPrompt):
        choices = rng.sample(prompt.options, rng.randint(prompt.least, min(prompt.most, len(prompt.options))))
        answer = {"type": prompt.answers[0], "choices": choices}
    elif isinstance(prompt, YesNoPrompt):
        answer = {"type": "attest", "holds": rng.random() < 0.4}
    elif isinstance(prompt, NumberPrompt):
        answer = {"type": "attest", "number": rng.randint(0, prompt.most)}
    else:
        answer = {"type": "request_roll", "all": rng.random() < 0.7}
    return answer | {"seat": prompt.seat}


def play_at_random(game, rng, propose, check=None, limit=20_000):
    """Play to the end. `propose(game, offers by seat, rng)` makes one of the offers into an action, legal or not."""
    for _ in range(limit):
        if game.state.outcome is not None:
            return game
        if game.prompt is None or isinstance(game.prompt, ActionPrompt):
            game.attempt(propose(game, game.pending.actions, rng))
        elif isinstance(game.prompt, YesNoPrompt):
            # The log may rule one answer out, but never both.
            if game.attempt(answer := answer_at_random(game.prompt, rng)).refused:
                game.play(answer | {"holds": not answer["holds"]})
        else:
            game.play(answer_at_random(game.prompt, rng))
        if check is not None:
            check(game)
    raise AssertionError(f"stuck on turn {game.state.turn}: {game.pending}; last ruled {game.last.rulings}")


def assert_worded(game):
    """A `check`: whatever was just ruled, asked or is owed has a wording of its own in both languages."""
    prompt, remarks = game.prompt, (*game.pending.duties, *game.mission.summary(game.state))
    for language in ("en", "ru"):
        words = game.mission.words(language, game.state.setup)
        said = [(each, "note", words.remark(each)) for each in remarks]
        said += [(prompt, "ask", words.prompt(prompt))] if prompt else []
        said += [(each, each.verdict, words.ruling(each)) for each in game.last.rulings if each.verdict != "upheld"]
        for what, form, text in said:
            forms = words.wordings.get(key_of(what.clause, what.code)) or words.wordings.get(what.code, {})
            form = "violated" if form in ("foul", "waived") else form
            assert form in forms, f"{key_of(what.clause, what.code)} has no `{form}` wording in {language}"
            assert "{" not in text, text


@contextmanager
def watching_the_board():
    """Collects (key, answer) for each finding that the referee reads off the board."""
    findings, learn = [], Referee.learn

    def watch(referee, question, measured):
        if measured is not None:
            findings.append((question.key, measured))
        return learn(referee, question, measured)

    with patch.object(Referee, "learn", watch):
        yield findings


def replay_without_positions(setup, actions, dice, strip):
    """Play the actions twice in step, and return both games.

    `strip(action, true game before it)` gives the action, or a list of them, with no coordinate in it. A stand-in
    answers each question of the blind game from what the true board showed at that point.
    """
    true, blind = Game(setup, dice=dice, reload=False), Game(setup, dice=dice, reload=False)
    rolled = {true: [], blind: []}

    def play(game, action):
        rolled[game] += [event.roll for event in game.play(action).events if isinstance(event, DiceRolled)]

    for action in actions:
        stripped = strip(action, true)
        with watching_the_board() as findings:
            play(true, action)
        if action["type"] != "request_roll":
            for each in stripped if isinstance(stripped, list) else [stripped]:
                if each["type"] == "decline" and not (blind.prompt and "decline" in blind.prompt.answers):
                    continue  # Its log, too, shows that nobody can use the window.
                play(blind, each)
                _answer_questions(blind, findings, play)
        while len(rolled[blind]) < len(rolled[true]):
            play(blind, {"type": "request_roll", "seat": blind.prompt and blind.prompt.seat})
            _answer_questions(blind, findings, play)
        assert rolled[blind] == rolled[true]
    return true, blind


def _answer_questions(blind, findings, play):
    while isinstance(prompt := blind.prompt, QUESTIONS):
        keys = [key for key, _ in findings]
        assert prompt.key in keys, f"the blind game asks {prompt.key}, which the true game never looked at: {keys}"
        truth = findings.pop(keys.index(prompt.key))[1]
        if isinstance(prompt, WhichPrompt):
            answer = {"choices": [name for name in truth.choices if name in prompt.options]}
        else:
            answer = {name: value for name, value in msgspec.to_builtins(truth).items() if name in ("holds", "number")}
        play(blind, {"type": "attest", "seat": prompt.seat, **answer})
