"""What the entries of a game say. Names, notes, claims and reasons stand here as digests."""

from typing import Annotated, ClassVar
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from letopis.engine.rulings import Ruling
from letopis.engine.values import Id, Value
from letopis.missions.catalogue import AnyAction, AnyEvent, AnySetup
from letopis.record.actions import GameAction
from letopis.record.disputes import Finding
from letopis.record.entries import Entry, Hash, Seq, read_entry
from letopis.record.remedies import Part, Remedies
from letopis.record.texts import Digest

RulingId = Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,8}\.[1-9][0-9]{0,8}$(?!\n)", description="`seq.index`.")]
Commitment = Annotated[Hash, Meta(title="The SHA-256 of the seed of the service's dice from this entry on.")]
Seed = Annotated[Hash, Meta(title="The seed that was last committed to, revealed because the game has ended.")]
Pixels = Annotated[int, Meta(ge=1, le=10_000, description="In pixels.")]
SeedLost = Annotated[bool, Meta(description="The game has ended, and the server has lost the secret of its seed.")]


class Draw(Value, frozen=True):
    """One die that the service rolled: die `index` of the roll asked for by the prompt `key`."""

    key: str
    """Names the prompt by its clause, turn and subject."""
    index: Annotated[int, Meta(ge=0, le=100_000)]
    """Which die of the roll."""
    sides: Annotated[int, Meta(ge=1, le=100_000)]
    """How many sides each die has."""
    face: int
    """What it shows."""


class RuledAction(Value, frozen=True, omit_defaults=True):
    """An action as a correction or a fork decided it. `seq` and `part` are its place in the game.

    `lenient` lets it stand as a foul, and `judged` marks a judge's own action.
    """

    seq: Seq
    part: Part
    action: AnyAction
    lenient: bool = False
    """Whether it may stand as a foul."""
    judged: bool = False
    """Whether it is a judge's own action."""
    events: tuple[AnyEvent, ...] = ()
    """What changed in the game, in order."""
    rulings: tuple[Ruling, ...] = ()
    """What the referee decided, in order."""


class ForkPoint(Value, frozen=True):
    """The entry of another game from which this one was forked."""

    stream: UUID
    """The id of the game or the tournament."""
    seq: Seq
    hash: Hash


class EntryBody(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    """The body of a game's entry."""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class GameOpened(EntryBody, frozen=True, kw_only=True, tag="game_opened"):
    """The first entry. It pins the set-up, with every default resolved, and the revision of the rules.

    `players` gives each seat's id in the `tournament`. A fork starts with the `actions` and `draws` of its source.
    """

    setup: AnySetup
    rules_revision: int
    """The revision of the mission's rules under which the game is played."""
    tournament: UUID | None = None
    """The id of the game's tournament, if it has one."""
    players: dict[Id, Id] = {}
    """By seat, the id of its player in the tournament."""
    forked_from: ForkPoint | None = None
    events: tuple[AnyEvent, ...] = ()
    """What changed in the game, in order."""
    rulings: tuple[Ruling, ...] = ()
    """What the referee decided, in order."""
    actions: tuple[RuledAction, ...] = ()
    """In the order of play."""
    draws: tuple[Draw, ...] = ()
    """The dice that the service rolled."""
    commitment: Commitment | None = None
    seed: Seed | None = None


class ActionTaken(EntryBody, frozen=True, kw_only=True):
    """An entry that was posted as an action."""

    refused: ClassVar[bool] = False

    action: GameAction
    events: tuple[AnyEvent, ...] = ()
    """What changed in the game, in order."""
    rulings: tuple[Ruling, ...] = ()
    """What the referee decided, in order."""


class ActionPlayed(ActionTaken, frozen=True, kw_only=True, tag="action_played"):
    """An action stood. `foul` says that it broke a rule even so, and `draws` are the dice that the service rolled."""

    foul: bool = False
    """Whether it broke a rule and stood even so."""
    draws: tuple[Draw, ...] = ()
    """The dice that the service rolled."""
    seed: Seed | None = None
    seed_lost: SeedLost = False


class ActionRefused(ActionTaken, frozen=True, kw_only=True, tag="action_refused"):
    """An action was refused, and changed nothing. Its rulings are the clauses that it broke."""

    refused: ClassVar[bool] = True


class UndoAwaited(ActionTaken, frozen=True, kw_only=True, tag="undo_awaited"):
    """`seat` asks to go back to entry `base`, and the seats `awaiting` have yet to consent. Further play drops it."""

    seat: Id
    base: Seq
    awaiting: tuple[Id, ...]
    """The seats that have yet to consent."""


class UndoDeclined(ActionTaken, frozen=True, kw_only=True, tag="undo_declined"):
    """A seat turned the undo down."""


class PlayUndone(ActionTaken, frozen=True, kw_only=True, tag="play_undone"):
    """The game went back to how it stood after entry `base`."""

    base: Seq
    commitment: Commitment | None = None
    seed: Seed | None = None
    seed_lost: SeedLost = False


class ResultConfirmed(ActionTaken, frozen=True, kw_only=True, tag="result_confirmed"):
    """A seat agreed with the result."""


class DisputeOpened(EntryBody, frozen=True, kw_only=True, tag="dispute_opened"):
    """The acting seat disputes a ruling. This entry's `seq` is the dispute's id."""

    ruling: RulingId
    clause: str
    claim: Digest


class StatementMade(EntryBody, frozen=True, kw_only=True, tag="statement_made"):
    """A seat or an official had their say."""

    dispute: Seq
    text: Digest


class VerdictAppealed(EntryBody, frozen=True, kw_only=True, tag="verdict_appealed"):
    """The acting seat asks for another judge."""

    dispute: Seq
    claim: Digest


class DisputeWithdrawn(EntryBody, frozen=True, kw_only=True, tag="dispute_withdrawn"):
    """The acting seat took back its claim or its appeal."""

    dispute: Seq


class Corrected(EntryBody, frozen=True, kw_only=True):
    """A judge's remedies. If they change play, it is now as it stood after entry `base`, followed by `actions`."""

    reason: Digest
    remedies: Remedies = ()
    """What the judge orders. They apply in this order."""
    base: Seq | None = None
    actions: tuple[RuledAction, ...] = ()
    """In the order of play."""
    commitment: Commitment | None = None
    seed: Seed | None = None
    seed_lost: SeedLost = False


class VerdictGiven(Corrected, frozen=True, kw_only=True, tag="verdict_given"):
    """A judge decided a dispute. If that changes play, it is now as it stood after `base`, followed by `actions`."""

    dispute: Seq
    finding: Finding


class GameCorrected(Corrected, frozen=True, kw_only=True, tag="game_corrected"):
    """A correction with no dispute. If it changes play, that is as after `base`, followed by `actions`."""

    proposal: Seq | None = None
    """The proposal to which the acting seat was the last to agree. Null if a judge stepped in."""


class CorrectionProposed(EntryBody, frozen=True, kw_only=True, tag="correction_proposed"):
    """The acting seat asks for remedies. This entry's `seq` is the proposal's id. Further play drops it."""

    reason: Digest
    remedies: Remedies
    """What the seat proposes. They apply in this order."""
    awaiting: tuple[Id, ...]
    """The seats that must agree."""


class CorrectionAnswered(EntryBody, frozen=True, kw_only=True, tag="correction_answered"):
    """The acting seat turned a proposal down or withdrew it, or agreed to it while others have yet to."""

    proposal: Seq
    granted: bool
    """Whether it agreed."""


class TextsErased(EntryBody, frozen=True, kw_only=True, tag="texts_erased"):
    """The name, the words and the photos of a person, who is a seat or a judge's token, were erased."""

    person: Id
    """Whose name and words were erased."""


class PhotoAdded(EntryBody, frozen=True, kw_only=True, tag="photo_added"):
    """A seat or a judge added a photo to a turn, or to a `dispute`. This entry's `seq` is the photo's id."""

    photo: Digest
    width: Pixels
    height: Pixels
    turn: Annotated[int, Meta(ge=0, le=100_000)]
    """The turn that it shows. 0 is the set-up."""
    dispute: Seq | None = None


class PhotoErased(EntryBody, frozen=True, kw_only=True, tag="photo_erased"):
    """The photo that entry `photo` added was erased."""

    photo: Seq


GameBody = (
    GameOpened
    | ActionPlayed
    | ActionRefused
    | UndoAwaited
    | UndoDeclined
    | PlayUndone
    | ResultConfirmed
    | DisputeOpened
    | StatementMade
    | VerdictAppealed
    | DisputeWithdrawn
    | VerdictGiven
    | GameCorrected
    | CorrectionProposed
    | CorrectionAnswered
    | TextsErased
    | PhotoAdded
    | PhotoErased
)


class GameEntry(Entry[GameBody], frozen=True):
    """One entry of a game's log. `actor` is the seat that acted, and null when an official did."""


_ENTRY = msgspec.json.Decoder(GameEntry)


def read_game_entry(line: bytes, seq: int = 1) -> GameEntry:
    """Decodes a line in full, or raises `Broken` at `seq`."""
    return read_entry(_ENTRY, line, seq)


class _Ruled(Struct, frozen=True):
    rulings: tuple[Ruling, ...] = ()
    actions: "tuple[_Ruled, ...]" = ()


class _RuledEntry(Struct, frozen=True):
    body: _Ruled


_RULED = msgspec.json.Decoder(_RuledEntry)


def read_rulings(line: bytes, seq: int) -> tuple[Ruling, ...]:
    """What `rulings_of` gives for a line, without decoding the rest of it."""
    body = read_entry(_RULED, line, seq).body
    return body.rulings + tuple(ruling for action in body.actions for ruling in action.rulings)


def rulings_of(body: EntryBody) -> tuple[Ruling, ...]:
    """All the rulings that an entry made, in the order of their ids."""
    own = body.rulings if isinstance(body, GameOpened | ActionTaken) else ()
    ruled = body.actions if isinstance(body, GameOpened | Corrected) else ()
    return own + tuple(ruling for action in ruled for ruling in action.rulings)
