"""What if: the same game under other house rules or another revision, or a fork of it to play on."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from msgspec.structs import replace

from letopis.engine.actions import Action, WaivePrompt
from letopis.engine.clauses import NEVER_ASKED
from letopis.engine.events import DiceRolled
from letopis.engine.game import evolve, prepare, start
from letopis.engine.mission import AnyMission
from letopis.engine.phrases import Phrase
from letopis.engine.referee import Context
from letopis.engine.rulings import Ruling
from letopis.engine.state import AnyState
from letopis.engine.values import Invalid
from letopis.missions.catalogue import revision_of
from letopis.record.actions import RECORD_ACTIONS
from letopis.record.bodies import ActionRefused, Draw, ForkPoint, GameOpened, RuledAction
from letopis.record.disputes import OutOfOrder
from letopis.record.entries import Head, Stamp
from letopis.record.history import History, Place, keys_answered
from letopis.record.moves import draws_of, faces_of, line_of
from letopis.record.play import Unplayable, Written, waived_in, write_opening
from letopis.record.redeciding import RecordedDice, Redecider, gist_of
from letopis.record.seeds import Derive

MOST_WAIVED = 100
"""How many prompts in a row are waived. A roll-off that is waived, for one, may ask again for ever."""


class Difference(NamedTuple):
    """A ruling that would not be made, one that would be made anew, or one in place of another."""

    place: Place
    action: Action | None
    was: Ruling | None
    would_be: Ruling | None


class Alternative(NamedTuple):
    """`skipped` are the actions that could not have happened at all under the other rules."""

    state: AnyState
    differences: list[Difference]
    skipped: list[Place]


class _Comparison:
    """The rulings of two games, side by side.

    An action and the answers that it calls for are compared as one, because with a question more or fewer the same
    ruling comes at another entry.
    """

    def __init__(self) -> None:
        self.differences: list[Difference] = []
        self._was: list[Difference] = []
        self._now: list[Difference] = []

    def add(self, place: Place, action: Action | None, was: Sequence[Ruling], now: Sequence[Ruling]) -> None:
        self._was += (Difference(place, action, ruling, None) for ruling in was)
        self._now += (Difference(place, action, None, ruling) for ruling in now)

    def settle(self) -> None:
        """Compares what has been added since the last time."""
        was, now, self._was, self._now = self._was, self._now, [], []
        gists = (
            [gist_of(each.was) for each in was if each.was],
            [gist_of(each.would_be) for each in now if each.would_be],
        )
        found: list[Difference] = []
        for kind, was_from, was_to, now_from, now_to in SequenceMatcher(None, *gists, autojunk=False).get_opcodes():
            if kind != "equal":
                for old, new in zip_longest(was[was_from:was_to], now[now_from:now_to]):
                    if old and new and old[:2] == new[:2]:
                        found.append(old._replace(would_be=new.would_be))
                    else:
                        found += filter(None, (old, new))
        self.differences += sorted(found, key=lambda each: each.place)


def what_if(history: History, options: Mapping[str, Any], revision: int | None = None) -> Alternative:
    """Decides the game as ruled again under other options, or another revision. Raises `Invalid` or `Unplayable`.

    The table's story is kept: an action that would be refused is reported and then stands as a foul, and a refused one
    that would be allowed is reported and still not played. A question that only the other rules ask is waived.
    """
    game = history.game
    mission = revision_of(game.mission.id, revision or game.mission.revision)
    begun = start(mission, prepare(mission, game.opening.setup.with_options(options)), Context(1))
    if begun.refused:
        raise Unplayable(begun.rulings)
    opening = history.entry(1).body
    assert isinstance(opening, GameOpened)
    dice, waived = RecordedDice(draws_of(game.past)), waived_in(opening)
    real, other = game.state_of(line_of(game.past)[:1]), begun.state
    comparison, place = _Comparison(), (1, 0)
    comparison.add(place, None, opening.rulings, begun.rulings)
    skipped: list[Place] = []

    def waive_unasked(answered: frozenset[str]) -> AnyState:
        """The other game, past the questions that the table never faced. It is not led into a turn of its own."""
        state = other
        for _ in range(MOST_WAIVED):
            if state.prompt is None or state.prompt.topic in answered or state.prompt == real.prompt:
                break
            if real.outcome is not None and state.turn > real.turn:
                break
            waiver = RuledAction(*place, WaivePrompt(seat=state.prompt.seat), lenient=True, judged=True)
            unasked = Redecider(mission, state, dice, waived, waiver.seq).attempt(waiver)
            if unasked.refused:
                break
            state = unasked.state
            comparison.add(place, waiver.action, (), tuple(map(_assumed, unasked.rulings)))
        return state

    attempts = _attempts(history)
    for (ruled, played), answered in zip(attempts, _answered_next(attempts), strict=True):
        place = (ruled.seq, ruled.part)
        other = waive_unasked(answered)
        if real.prompt is None and other.prompt is None:
            comparison.settle()
        redecider = Redecider(mission, other, dice, waived, ruled.seq)
        decision = redecider.attempt(ruled)
        was, now = ruled.rulings, decision.rulings
        if played:
            real = evolve(real, ruled.events)
            stood = redecider.attempt(replace(ruled, lenient=True)) if decision.refused else decision
            other = stood.state
            if stood.refused:
                skipped.append(place)
                if (topics := _topics(ruled)) and (other.prompt is None or other.prompt.topic not in topics):
                    # The other rules do not ask this, so its answer would not have been given, let alone refused.
                    comparison.add(place, ruled.action, was, ())
                    continue
        else:
            # It may have been refused in play that was later undone or corrected, so it is judged afresh.
            refusal = Redecider(game.mission, real, dice, waived, ruled.seq).attempt(ruled)
            if not refusal.refused:
                continue
            was = refusal.rulings
        if played == decision.refused:
            # A refusal holds only its violations, so only the clauses that it cites can be compared.
            cited = {ruling.clause for ruling in (now if played else was)}
            was, now = (tuple(ruling for ruling in side if ruling.clause in cited) for side in (was, now))
        comparison.add(place, ruled.action, was, now)
    other = waive_unasked(frozenset())
    comparison.settle()
    return Alternative(other, comparison.differences, skipped)


def fork(history: History, at: int, stream: UUID, public: bool, stamp: Stamp, derive: Derive) -> Written[GameOpened]:
    """A new game that stands as this one did after entry `at`, with a new seed and without names or notes."""
    game = history.game
    if at > game.seq:
        raise Invalid("seq", Phrase("game.beyond_end", count=game.seq))
    setup = game.opening.setup
    seats = tuple(replace(each, player=None) for each in setup.seats)
    setup = replace(setup, seats=seats, title=msgspec.UNSET, external_id=msgspec.UNSET, public=public)
    source = Head(game.head.stream, at - 1).after(history.lines[at - 1])
    inherited = [history.decided(move) for move in history.moves(at)]
    keys = {event.roll.key for ruled in inherited for event in ruled.events if isinstance(event, DiceRolled)}
    body = GameOpened(
        setup=setup,
        rules_revision=game.mission.revision,
        forked_from=ForkPoint(source.stream, source.seq, source.hash),
        actions=tuple(
            replace(ruled, seq=1, part=part, action=ruled.action.with_words(lambda _: None))
            for part, ruled in enumerate(inherited, 1)
        ),
        draws=tuple(Draw(*die, face) for die, face in draws_of(game.past).items() if die[0] in keys),
    )
    body, state = opening_decided(game.mission, body)
    return write_opening(stream, body, state, stamp, derive)


def opening_decided(mission: AnyMission, body: GameOpened) -> tuple[GameOpened, AnyState]:
    """An opening with the events and rulings that the rules give it, and the state after. Raises `OutOfOrder`."""
    begun = start(mission, body.setup, Context(1))
    dice = RecordedDice(faces_of(body.draws))
    redecider = Redecider(mission, begun.state, dice, waived_in(body), 1, len(begun.rulings) + 1)
    actions = []
    for ruled in body.actions:
        decision = redecider.attempt(ruled)
        if decision.refused:
            raise OutOfOrder(Phrase("game.fork_does_not_stand", part=ruled.part))
        actions.append(redecider.keep(ruled, decision))
    return replace(body, events=begun.events, rulings=begun.rulings, actions=tuple(actions)), redecider.state


def _assumed(ruling: Ruling) -> Ruling:
    """A what-if's waiver is an assumption of its own, and no official's word."""
    if ruling.origin != "judged":
        return ruling
    return replace(ruling, origin="computed", code=NEVER_ASKED.code if ruling.clause == NEVER_ASKED.id else ruling.code)


def _attempts(history: History) -> list[tuple[RuledAction, bool]]:
    """The actions in force and the refused ones, in the order of play, each with whether it was played."""
    played = {(move.seq, move.part): history.decided(move) for move in history.moves()}
    attempts = [(ruled, True) for ruled in played.values()]
    for seq in range(2, history.game.seq + 1):
        body = history.entry(seq).body
        if isinstance(body, ActionRefused) and not isinstance(body.action, RECORD_ACTIONS) and (seq, 0) not in played:
            attempts.append((RuledAction(seq, 0, body.action), False))
    return sorted(attempts, key=lambda attempt: (attempt[0].seq, attempt[0].part))


def _answered_next(attempts: Sequence[tuple[RuledAction, bool]]) -> list[frozenset[str]]:
    """For each attempt, the topics of the prompts that the table answers from there on, before it plays again."""
    found = [frozenset[str]()]
    for ruled, played in reversed(attempts):
        topics = _topics(ruled)
        found.append(found[-1] | topics if topics or not played else frozenset())
    return found[:0:-1]


def _topics(ruled: RuledAction) -> set[str]:
    """Those of the prompts that an action answered."""
    return {key.partition("#")[0] for key in keys_answered(ruled)}
