"""Writing a game's entries: opening it, posting an action, and turning the seed of its dice as it ends or reopens."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar
from uuid import UUID

from msgspec import UNSET, Struct
from msgspec.structs import replace

from letopis.engine.actions import Action
from letopis.engine.clauses import SECRET_MATCHES_ITS_COMMITMENT
from letopis.engine.dice import DiceSource
from letopis.engine.game import decide, prepare, start
from letopis.engine.phrases import Phrase
from letopis.engine.referee import Context
from letopis.engine.rulings import Ruling
from letopis.engine.state import AnyState, Setup
from letopis.missions.catalogue import revision_of
from letopis.record.actions import RECORD_ACTIONS
from letopis.record.agreements import Agreement, agree
from letopis.record.bodies import (
    ActionPlayed,
    ActionRefused,
    ActionTaken,
    Draw,
    EntryBody,
    GameBody,
    GameEntry,
    GameOpened,
    PlayUndone,
)
from letopis.record.disputes import OutOfOrder
from letopis.record.entries import FORMAT, Head, Stamp, encode_line
from letopis.record.game import Game, advanced, opened
from letopis.record.seeds import Derive, commitment_to, face, seed_of
from letopis.record.texts import ORGANISER, Erasable, Redactor

A = TypeVar("A", bound=Action)
B = TypeVar("B", bound=EntryBody, covariant=True)
C = TypeVar("C", bound=GameBody)

_CHANGES_OF_PLAY = ActionPlayed | PlayUndone


class Storable(Struct, frozen=True):
    """What is stored of an entry: its line, and the texts that go beside it."""

    line: bytes
    texts: Sequence[Erasable]


class Written(Storable, Generic[B], frozen=True):
    """An entry that is ready to append, and the game once it is in."""

    body: B
    game: Game


class Unplayable(Exception):
    """The mission cannot be played on this set-up."""

    def __init__(self, rulings: tuple[Ruling, ...]) -> None:
        super().__init__(Phrase("setup.unplayable"))
        self.rulings = rulings


class Ruled(Struct, frozen=True):
    body: ActionPlayed | Agreement
    state: AnyState


def open_game(
    stream: UUID,
    setup: Setup,
    stamp: Stamp,
    derive: Derive,
    tournament: UUID | None = None,
    players: Mapping[str, str] | None = None,
) -> Written[GameOpened]:
    """A game's first entry. Raises `Invalid` for a malformed set-up, and `Unplayable` for one against the rules."""
    mission, redactor = revision_of(setup.mission, setup.rules_revision), Redactor(stamp.entropy + stream.bytes)
    setup = prepare(mission, setup)
    seats = tuple(replace(each, player=each.player and redactor.redact(each.player, each.seat)) for each in setup.seats)
    title = redactor.redact(setup.title, ORGANISER) if setup.title else UNSET
    external_id = redactor.redact(setup.external_id, ORGANISER) if setup.external_id else UNSET
    setup = replace(setup, seats=seats, title=title, external_id=external_id, rules_revision=UNSET)
    begun = start(mission, setup, Context(1))
    if begun.refused:
        raise Unplayable(begun.rulings)
    body = GameOpened(
        setup=setup,
        rules_revision=mission.revision,
        tournament=tournament,
        players=dict(players or {}),
        events=begun.events,
        rulings=begun.rulings,
    )
    return write_opening(stream, body, begun.state, stamp, derive, redactor.texts)


def post(game: Game, action: Action, stamp: Stamp, derive: Derive, preview: bool = False) -> Written[ActionTaken]:
    """The entry for an action, refused or not. The caller has checked that its submitter has the `authority` for it.

    A `preview` is never to be appended: it stops at the service's dice, and reveals no seed.
    """
    redactor = Redactor(stamp.entropy, game.seq + 1)
    author = stamp.submitter.id if action.authority == "judge" else action.seat
    action = fit_to_log(game, game.state, action, author, redactor, derive)
    ruled = rule_on(game, action, None if preview else _dice(game, derive))
    body, state = ruled.body, ruled.state
    if not preview and isinstance(body, _CHANGES_OF_PLAY):
        body = with_seed_turned(game, body, state, derive)
    return write(game, stamp, action.actor, body, state, redactor.texts)


def rule_on(game: Game, action: Action, dice: DiceSource | None) -> Ruled:
    """What the rules make of an action that is fit to log. An audit comes this way too, with the recorded dice."""
    if isinstance(action, RECORD_ACTIONS):
        agreed = agree(game, action)
        return Ruled(agreed, game.state_at(agreed.base) if isinstance(agreed, PlayUndone) else game.state)
    draws: list[Draw] = []

    def draw(key: str, index: int, sides: int) -> int:
        assert dice is not None
        draws.append(Draw(key, index, sides, dice(key, index, sides)))
        return draws[-1].face

    context = Context(game.seq + 1, 1, dice and draw, False, waived_in(game.opening), action.authority == "judge")
    decision = decide(game.mission, game.state, action, context)
    state, events, rulings = decision.state, decision.events, decision.rulings
    if decision.refused:
        return Ruled(ActionRefused(action=action, rulings=rulings), state)
    foul = "foul" in [ruling.verdict for ruling in rulings]
    return Ruled(ActionPlayed(action=action, events=events, rulings=rulings, foul=foul, draws=tuple(draws)), state)


def waived_in(opening: GameOpened) -> frozenset[str]:
    """A fork has other salts than its source, so that it cannot be used to find out the source's secrets."""
    return frozenset() if opening.forked_from is None else frozenset({SECRET_MATCHES_ITS_COMMITMENT.id})


def fit_to_log(game: Game, state: AnyState, action: A, author: str, redactor: Redactor, derive: Derive) -> A:
    """The action with its secret left out of the chain, and its note too, which is the `author`'s to erase."""
    action = action.with_words(lambda words: redactor.redact(words, author))
    return action.concealed(state, lambda label: derive("secret", str(game.head.stream), action.seat, label).hex())


def with_seed_turned(game: Game, body: C, state: AnyState, derive: Derive) -> C:
    """A game that ends reveals its seed, and one that reopens commits to a new one."""
    if state.outcome is not None and game.seeded_at is not None:
        seed = _committed_seed(game, game.seeded_at, derive)
        return replace(body, seed=seed.hex()) if seed else replace(body, seed_lost=True)
    if state.outcome is None and game.seeded_at is None:
        return replace(body, commitment=commitment_to(seed_of(game.head.stream, game.seq + 1, derive)))
    return body


def write(
    game: Game, stamp: Stamp, actor: str | None, body: C, state: AnyState, texts: Sequence[Erasable] = ()
) -> Written[C]:
    """The next entry of a game, after which play stands at `state`. Raises `OutOfOrder`."""
    entry = _entry(game.head, stamp, actor, body)
    line = encode_line(entry)
    return Written(line, texts, body, advanced(game, entry, line, state))


def write_opening(
    stream: UUID, body: GameOpened, state: AnyState, stamp: Stamp, derive: Derive, texts: Sequence[Erasable] = ()
) -> Written[GameOpened]:
    seed = seed_of(stream, 1, derive)
    body = replace(body, commitment=commitment_to(seed), seed=None if state.outcome is None else seed.hex())
    entry = _entry(Head(stream), stamp, None, body)
    line = encode_line(entry)
    return Written(line, texts, body, opened(entry, line))


def _entry(head: Head, stamp: Stamp, actor: str | None, body: GameBody) -> GameEntry:
    return GameEntry(FORMAT, head.stream, head.seq + 1, head.hash, stamp.time, actor, stamp.submitter, body)


def _committed_seed(game: Game, seeded_at: int, derive: Derive) -> bytes | None:
    """None if the server's secret is no longer the one that made the commitment."""
    seed = seed_of(game.head.stream, seeded_at, derive)
    return seed if commitment_to(seed) == game.commitment else None


def _dice(game: Game, derive: Derive) -> DiceSource | None:
    if (seeded_at := game.seeded_at) is None:
        return None

    def roll(key: str, index: int, sides: int) -> int:
        if (seed := _committed_seed(game, seeded_at, derive)) is None:
            raise OutOfOrder(Phrase("keys.seed_lost"))
        return face(seed, key, index, sides)

    return lambda *die: game.old_draws.get(die) or roll(*die)
