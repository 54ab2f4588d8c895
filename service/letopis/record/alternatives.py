"""What if: the same game under other house rules or another revision, or a fork of it to play on."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from msgspec.structs import replace

from letopis.engine.actions import Action, WaivePrompt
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
    differences = list(_differences((1, 0), None, opening.rulings, begun.rulings))
    dice, waived = RecordedDice(draws_of(game.past)), waived_in(opening)
    real, other = game.state_of(line_of(game.past)[:1]), begun.state
    skipped: list[Place] = []
    attempts = _attempts(history)
    for (ruled, played), answered in zip(attempts, _answered_next(attempts), strict=True):
        place = (ruled.seq, ruled.part)
        for _ in range(MOST_WAIVED):
            if other.prompt is None or other.prompt.topic in answered or other.prompt == real.prompt:
                break
            waiver = RuledAction(*place, WaivePrompt(seat=other.prompt.seat), lenient=True, judged=True)
            unasked = Redecider(mission, other, dice, waived, ruled.seq).attempt(waiver)
            if unasked.refused:
                break
            other = unasked.state
            differences += _differences(place, waiver.action, (), unasked.rulings)
        redecider = Redecider(mission, other, dice, waived, ruled.seq)
        decision = redecider.attempt(ruled)
        was = ruled.rulings
        if played:
            real = evolve(real, ruled.events)
            stood = redecider.attempt(replace(ruled, lenient=True)) if decision.refused else decision
            other = stood.state
            if stood.refused:
                skipped.append(place)
        else:
            # It may have been refused in play that was later undone or corrected, so it is judged afresh.
            refusal = Redecider(game.mission, real, dice, waived, ruled.seq).attempt(ruled)
            if not refusal.refused:
                continue
            was = refusal.rulings
        now = decision.rulings
        if played == decision.refused:
            # A refusal holds only its violations, so only the clauses that it cites can be compared.
            cited = {ruling.clause for ruling in (now if played else was)}
            was, now = (tuple(ruling for ruling in side if ruling.clause in cited) for side in (was, now))
        differences += _differences(place, ruled.action, was, now)
    return Alternative(other, differences, skipped)


def fork(history: History, at: int, stream: UUID, public: bool, stamp: Stamp, derive: Derive) -> Written[GameOpened]:
    """A new game that stands as this one did after entry `at`, with a new seed and without names or notes."""
    game = history.game
    if at > game.seq:
        raise Invalid("seq", Phrase("game.beyond_end", count=game.seq))
    setup = game.opening.setup
    seats = tuple(replace(each, player=None) for each in setup.seats)
    setup = replace(setup, seats=seats, title=msgspec.UNSET, public=public)
    source = Head(game.head.stream, at - 1).after(history.lines[at - 1])
    inherited = [history.decided(move) for move in history.moves(at)]
    keys = {event.roll.key for ruled in inherited for event in ruled.events if isinstance(event, DiceRolled)}
    body = GameOpened(
        setup=setup,
        rules_revision=game.mission.revision,
        forked_from=ForkPoint(source.stream, source.seq, source.hash),
        actions=tuple(
            replace(ruled, seq=1, part=part, action=replace(ruled.action, note=None))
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
        topics = {key.partition("#")[0] for key in keys_answered(ruled)}
        found.append(found[-1] | topics if topics or not played else frozenset())
    return found[:0:-1]


def _differences(
    place: Place, action: Action | None, was: Sequence[Ruling], now: Sequence[Ruling]
) -> Iterator[Difference]:
    matcher = SequenceMatcher(None, list(map(gist_of, was)), list(map(gist_of, now)), autojunk=False)
    for kind, was_from, was_to, now_from, now_to in matcher.get_opcodes():
        if kind != "equal":
            for old, new in zip_longest(was[was_from:was_to], now[now_from:now_to]):
                yield Difference(place, action, old, new)
