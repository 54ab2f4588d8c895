"""Auditing a game's export with no server: its chain and seal, a player's receipts, the dice, and the rules."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from typing import Literal
from uuid import UUID

import msgspec
from msgspec.structs import replace

from letopis.engine.game import prepare
from letopis.engine.values import Invalid, Value
from letopis.record.alternatives import opening_decided
from letopis.record.bodies import (
    ActionPlayed,
    ActionTaken,
    Corrected,
    DisputeOpened,
    GameCorrected,
    GameEntry,
    GameOpened,
    PlayUndone,
    VerdictGiven,
    read_game_entry,
)
from letopis.record.disputes import OutOfOrder
from letopis.record.entries import NO_HASH, Broken
from letopis.record.exports import Seal, Section
from letopis.record.game import Game, opened, replay
from letopis.record.hearings import amendment_in
from letopis.record.history import History
from letopis.record.moves import MISFITS, PlayedMove, faces_of
from letopis.record.photos import names_a_photo
from letopis.record.play import rule_on
from letopis.record.redeciding import NeverRolled, RecordedDice
from letopis.record.seeds import commitment_to, face
from letopis.record.signatures import PublicKey, Receipt
from letopis.record.spool import Spool, SpooledEvents

MOST_FAULTS = 100
"""How many faults of one kind are listed."""


class Fault(Value, frozen=True):
    """Something wrong with a record, and the entry at which it shows."""

    seq: int | None
    message: str
    """What is wrong."""


class Check(Value, frozen=True):
    """One part of an audit. It is `pending` while dice wait for their seed, and `skipped` with nothing to check."""

    result: Literal["passed", "failed", "pending", "skipped"]
    """How this part went."""
    summary: str
    """What was checked."""
    faults: tuple[Fault, ...] = ()
    """What is wrong."""


_UNCHECKED = Check("skipped", "the chain is broken")


class Audit(Value, frozen=True):
    """What holds of a game's record. `ok` means that no part failed."""

    ok: bool
    """Whether no part failed."""
    stream: UUID
    """The id of the game or the tournament."""
    entries: int
    """How many entries the log has."""
    hash: str
    """The hash of the last entry."""
    sealed_by: PublicKey | None
    chain: Check
    receipts: Check
    dice: Check
    rules: Check

    @classmethod
    def unreadable(cls, stream: UUID, broken: Broken) -> "Audit":
        """The audit of a record whose very first line makes no sense."""
        chain = _failed([Fault(broken.seq, broken.message)])
        return cls(False, stream, 0, NO_HASH, None, chain, _UNCHECKED, _UNCHECKED, _UNCHECKED)

    @property
    def faults(self) -> tuple[Fault, ...]:
        return (*self.chain.faults, *self.receipts.faults, *self.dice.faults, *self.rules.faults)


def audit(
    section: Section, keys: Sequence[PublicKey] | None, receipts: Iterable[Receipt] = (), spool: Spool | None = None
) -> tuple[Audit, History | None]:
    """Reads one game of an export to its seal, keeping its lines on the `spool` or in memory. Gives its history too.

    The seal and the receipts must be signed by one of `keys`. With None, any seal that matches its own key will do.
    """
    lines: list[bytes] | Spool = [] if spool is None else spool
    play = _PlayAudit(lines)
    chain, seal = check_chain(section, keys, lines, play.take)
    brought = check_receipts(section.head.stream, lines, keys or (), receipts)
    dice, rules = (play.dice.check(), play.check()) if seal else (_UNCHECKED, _UNCHECKED)
    ok = all(check.result != "failed" for check in (chain, brought, dice, rules))
    head = section.head
    report = Audit(ok, head.stream, head.seq, head.hash, seal.key if seal else None, chain, brought, dice, rules)
    return report, History(lines, play.game) if seal and play.game and not play.stuck else None


def check_chain(
    section: Section,
    keys: Sequence[PublicKey] | None,
    lines: list[bytes] | Spool,
    take: Callable[[bytes], None] = lambda line: None,
) -> tuple[Check, Seal | None]:
    """Reads a stream of any kind into `lines`, as far as it is sound, and lets `take` see each line on the way."""
    try:
        for line in section:
            lines.append(line)
            take(line)
    except Broken as broken:
        return _failed([Fault(broken.seq, broken.message)]), None
    seal = section.finish()
    if keys is not None and seal.key not in keys:
        message = f"the seal is signed by key {seal.key.id}, which is not one of the trusted keys"
        return _failed([Fault(seal.entries, message)]), seal
    erased = f"; {_count(section.erased, 'text')} erased" if section.erased else ""
    missing = sum(names_a_photo(text.text) for text in seal.texts) - len(seal.photos)
    photos = f" and {_count(len(seal.photos), 'photo')}" if seal.photos else ""
    left_out = f"; {_count(missing, 'photo')} left out" if missing else ""
    held = _count(seal.entries, "entry", "entries") + photos
    return Check("passed", f"{held}, sealed by key {seal.key.id}{erased}{left_out}"), seal


def check_receipts(
    stream: UUID, lines: Sequence[bytes], keys: Sequence[PublicKey], receipts: Iterable[Receipt]
) -> Check:
    """Holds a stream against those of the receipts that were given for it."""
    ours = sorted({receipt for receipt in receipts if receipt.stream == stream}, key=lambda receipt: receipt.seq)
    faults = []
    for receipt in ours:
        if not receipt.is_signed_by(keys):
            faults.append(Fault(receipt.seq, "the receipt is not signed by a trusted key, so it proves nothing"))
        elif receipt.seq > len(lines):
            faults.append(Fault(receipt.seq, "the server signed for this entry, but the record ends before it"))
        elif receipt.hash != sha256(lines[receipt.seq - 1]).hexdigest():
            faults.append(Fault(receipt.seq, "the server signed for another history, up to this entry"))
    if faults:
        return _failed(faults)
    if not ours:
        return Check("skipped", "none was brought")
    return Check("passed", f"{_count(len(ours), 'receipt')} matched, fixing the record as far as seq {ours[-1].seq}")


class _PlayAudit:
    """Decides each entry again as it is read. It is `stuck` once an entry cannot even be folded."""

    def __init__(self, lines: Sequence[bytes]) -> None:
        self.game: Game | None = None
        self.dice = _DiceAudit()
        self.stuck = False
        self._lines = lines
        self._faults: list[Fault] = []

    def take(self, line: bytes) -> None:
        if self.stuck:
            return
        try:
            entry = read_game_entry(line, len(self._lines))
            after = opened(entry, line) if self.game is None else replay([line], self.game)
        except Broken as broken:
            self._faults.append(Fault(broken.seq, broken.message))
            self.stuck = True
            return
        self.dice.take(entry, after)
        if difference := _difference(entry, History(self._lines, self.game or after)):
            self._faults.append(Fault(entry.seq, difference))
        if (
            isinstance(self._lines, Spool)
            and isinstance(entry.body, ActionPlayed)
            and isinstance(after.past, PlayedMove)
        ):
            after = replace(after, past=replace(after.past, events=SpooledEvents(self._lines, entry.seq)))
        self.game = after

    def check(self) -> Check:
        if self._faults or self.game is None:
            return _failed(self._faults)
        mission = self.game.mission
        return Check("passed", f"revision {mission.revision} of {mission.id} gives every event and ruling")


def _difference(entry: GameEntry, before: History) -> str | None:
    """How an entry departs from what the rules give after the ones `before` it."""
    try:
        expected = _expected(entry, before)
    except NeverRolled:
        return "the rules call for dice that the entry does not hold"
    except (Broken, Invalid, OutOfOrder) as error:
        return f"the rules do not take this entry: {error}"
    except MISFITS as error:
        return f"the rules cannot be applied to the game as recorded ({error!r})"
    if entry == expected:
        return None
    recorded, due = (msgspec.json.decode(msgspec.json.encode(each)) for each in (entry, expected))
    found = _first_difference(recorded, due, "")
    return found and f"the rules do not give this entry: {found}"


def _expected(entry: GameEntry, before: History) -> GameEntry:
    """The entry as this build would have written it, given the same request. Seeds are the dice's affair."""
    game, body = before.game, entry.body
    match body:
        case GameOpened():
            if body.forked_from is None and (body.actions or body.draws):
                raise OutOfOrder("only a fork starts with actions or dice")
            prepared = replace(body, setup=prepare(game.mission, body.setup))
            return replace(entry, body=opening_decided(game.mission, prepared)[0])
        case ActionTaken():
            draws = body.draws if isinstance(body, ActionPlayed) else ()
            dice = RecordedDice(faces_of(draws))
            ruled = rule_on(game, body.action, dice).body
            if isinstance(ruled, ActionPlayed | PlayUndone) and type(ruled) is type(body):
                ruled = replace(ruled, **{name: getattr(body, name) for name in _SEEDS if hasattr(body, name)})
            return replace(entry, actor=body.action.actor, body=ruled)
        case VerdictGiven() | GameCorrected():
            amended = amendment_in(before, body)
            if amended.conflicts:
                raise OutOfOrder(f"its remedies leave entry {amended.conflicts[0].place[0]} in conflict")
            return replace(entry, body=replace(body, base=amended.base, actions=amended.actions))
        case DisputeOpened():
            ruling = before.ruling(body.ruling)
            if ruling is None or entry.actor not in game.state.score:
                raise OutOfOrder("a seat of the game must dispute a ruling of the game")
            return replace(entry, body=replace(body, clause=ruling.clause))
        case _:
            return entry


_SEEDS = ("commitment", "seed", "seed_lost")


def _first_difference(recorded: object, expected: object, path: str) -> str | None:
    if recorded == expected:
        return None
    if isinstance(recorded, list) and isinstance(expected, list):
        recorded, expected = dict(enumerate(recorded)), dict(enumerate(expected))
    if isinstance(recorded, dict) and isinstance(expected, dict):
        key = next(key for key in (*recorded, *expected) if recorded.get(key, ...) != expected.get(key, ...))
        deeper = f"{path}[{key}]" if isinstance(key, int) else f"{path}.{key}"
        return _first_difference(recorded.get(key, ...), expected.get(key, ...), deeper)
    said, due = ("absent" if each is ... else msgspec.json.encode(each).decode()[:200] for each in (recorded, expected))
    return f"{path[1:]} is {said}, and should be {due}"


class _DiceAudit:
    """Follows the seeds through a log. Dice wait until the seed that they were drawn from is revealed."""

    def __init__(self) -> None:
        self._commitment: str | None = None
        self._waiting: list[tuple[int, tuple[str, int, int], int]] = []
        self._faces: dict[tuple[str, int, int], int] = {}
        self._proven = 0
        self._faults: list[Fault] = []

    def take(self, entry: GameEntry, after: Game) -> None:
        seq, body = entry.seq, entry.body
        if isinstance(body, GameOpened | PlayUndone | Corrected) and body.commitment:
            if self._commitment is not None:
                self._faults.append(Fault(seq, "a new seed is committed to before the old one is revealed"))
            self._commitment = body.commitment
        for draw in body.draws if isinstance(body, GameOpened | ActionPlayed) else ():
            die = (draw.key, draw.index, draw.sides)
            if die not in self._faces and isinstance(body, ActionPlayed):
                self._waiting.append((seq, die, draw.face))
            if self._faces.setdefault(die, draw.face) != draw.face:
                self._faults.append(Fault(seq, f"die {draw.index} of {draw.key} was rolled again, to another face"))
        if isinstance(body, GameOpened | ActionPlayed | PlayUndone | Corrected):
            if body.seed:
                self._reveal(seq, bytes.fromhex(body.seed))
            if not isinstance(body, GameOpened) and body.seed_lost and after.state.outcome is not None:
                if self._waiting:
                    self._faults.append(Fault(seq, "the server lost its seed, so the dice that it rolled are unproven"))
            elif after.state.outcome is not None and self._commitment is not None:
                self._faults.append(Fault(seq, "the game ends, but its seed is not revealed"))
            elif after.state.outcome is None and self._commitment is None:
                self._faults.append(Fault(seq, "the game is in play with no secret seed committed to"))

    def check(self) -> Check:
        if self._faults:
            return _failed(self._faults)
        if self._waiting:
            return Check("pending", f"{_count(len(self._waiting), 'die', 'dice')} can be checked once the game ends")
        if not self._proven:
            return Check("skipped", "the service rolled none")
        return Check(
            "passed", f"the seed that was committed to gives {_count(self._proven, 'die', 'dice')} as recorded"
        )

    def _reveal(self, seq: int, seed: bytes) -> None:
        if commitment_to(seed) != self._commitment:
            self._faults.append(Fault(seq, "the revealed seed is not the one that was committed to"))
        else:
            for rolled_at, die, shown in self._waiting:
                if (due := face(seed, *die)) != shown:
                    self._faults.append(
                        Fault(rolled_at, f"die {die[1]} of {die[0]} shows {shown}; the seed gives {due}")
                    )
        self._proven += len(self._waiting)
        self._commitment, self._waiting = None, []


def _failed(faults: Sequence[Fault]) -> Check:
    return Check("failed", _count(len(faults), "fault"), tuple(faults[:MOST_FAULTS]))


def _count(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
