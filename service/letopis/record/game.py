"""A game as its log has it, folded from the entries. Folding consults no rule."""

from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from letopis.engine.actions import EnterSlip, type_of
from letopis.engine.game import initial
from letopis.engine.mission import AnyMission
from letopis.engine.phrases import Phrase
from letopis.engine.rulings import Ruling
from letopis.engine.state import AnyState
from letopis.engine.values import Language, Value
from letopis.engine.words import Words
from letopis.missions.catalogue import ACTIONS, REVISIONS, AnyEvent
from letopis.record.actions import WithdrawSlip
from letopis.record.bodies import (
    ActionPlayed,
    Corrected,
    CorrectionAnswered,
    CorrectionProposed,
    GameEntry,
    GameOpened,
    PlayUndone,
    ResultConfirmed,
    RuledAction,
    TextsErased,
    UndoAwaited,
    UndoDeclined,
    VerdictGiven,
    read_game_entry,
)
from letopis.record.disputes import Dispute, OutOfOrder
from letopis.record.docket import dispute_among, heard
from letopis.record.entries import Broken, ChainLink, Head, follow, read_entry
from letopis.record.moves import Past, PlayedMove, Rollback, draws_of, line_of, links, state_after
from letopis.record.photos import Photo, photos_after
from letopis.record.remedies import Warn
from letopis.record.requests import Proposal, UndoRequest, proposal_after

GameStatus = Literal["playing", "finished", "confirmed"]


class SeatWarning(Value, frozen=True):
    """A judge's warning to a seat, given in entry `seq`."""

    seat: str
    seq: int


class Game(Struct, frozen=True, eq=False):
    """A game after some entry. `state` and `fouls` are as ruled: undone and voided play has left no trace in them."""

    head: Head
    opening: GameOpened
    mission: AnyMission
    state: AnyState
    past: Past
    revision: int = 1
    """The last entry that changed play."""
    fouls: tuple[Ruling, ...] = ()
    undo_request: UndoRequest | None = None
    proposal: Proposal | None = None
    confirmed_by: tuple[str, ...] = ()
    confirmed_before_slip: tuple[str, ...] = ()
    disputes: Mapping[int, Dispute] = {}
    photos: Mapping[int, Photo] = {}
    warnings: tuple[SeatWarning, ...] = ()
    corrections: tuple[int, ...] = ()
    """The entries in which remedies changed play."""
    erasures: int = 0
    """How many entries have erased somebody's texts."""
    seeded_at: int | None = 1
    """The entry that committed to the seed in use, or None once that is revealed."""
    commitment: str | None = None
    old_draws: Mapping[tuple[str, int, int], int] = {}
    """Dice rolled under earlier seeds. They keep their faces, or ending and reopening a game would roll them anew."""

    @property
    def seq(self) -> int:
        return self.head.seq

    @property
    def open_disputes(self) -> int:
        return sum(dispute.waiting for dispute in self.disputes.values())

    @property
    def provisional(self) -> bool:
        return bool(self.disputes) and self.open_disputes > 0

    @property
    def status(self) -> GameStatus:
        if self.state.outcome is None:
            return "playing"
        agreed = all(seat in self.confirmed_by for seat in self.state.seats)
        return "confirmed" if agreed and not self.provisional else "finished"

    def words(self, language: Language) -> Words:
        """The texts of the game's own revision of the rules, with its own numbers."""
        return self.mission.words(language, self.opening.setup)

    def lifted_by(self, body: Corrected) -> int | None:
        """The entry of the verdict whose remedies this one takes back, if it decides an appeal."""
        if not isinstance(body, VerdictGiven):
            return None
        return dispute_among(self.disputes, body.dispute).lifted_by(body.finding, bool(body.remedies))

    def state_at(self, seq: int) -> AnyState:
        """As the game stood after entry `seq`, whatever was undone or corrected later."""
        return self.state if seq >= self.revision else self.state_of(line_of(self.past, seq))

    def state_as_ruled(self, seq: int) -> AnyState:
        """The play that is in force now, as far as the action that was posted as entry `seq`."""
        return self.state_of(move for move in line_of(self.past) if move.seq <= seq)

    @property
    def last_played(self) -> int:
        """The last entry that changed play and was not a correction: the game as played ends there."""
        return next(link.entry for link in links(self.past) if link.entry not in self.corrections)

    def state_of(self, moves: Iterable[PlayedMove]) -> AnyState:
        return state_after(initial(self.mission, self.opening.setup), moves)


class _ActionType(Struct, frozen=True, gc=False):
    type: str = ""


class _Gist(Struct, frozen=True, gc=False):
    """As much of a body as folding an ordinary action takes. Skipping the rulings is most of replay's speed."""

    type: str
    action: _ActionType = _ActionType()
    events: tuple[AnyEvent, ...] = ()
    foul: bool = False
    draws: msgspec.Raw = msgspec.Raw()
    seed: str | None = None


class _Skimmed(ChainLink, frozen=True):
    actor: str | None
    body: _Gist


_SKIMMED = msgspec.json.Decoder(_Skimmed)
_READ_IN_FULL = frozenset(type_of(kind) for kind in ACTIONS if kind.authority == "table" or kind is EnterSlip)
"""Who may take these back depends on their submitter, and what a slip leaves confirmed on its fields."""


def replay(lines: Iterable[bytes], game: Game | None = None) -> Game:
    """The game after these lines, which follow `game` or start the log. Checks the chain, and raises `Broken`."""
    lines = iter(lines)
    if game is None:
        first = next(lines, b"")
        game = opened(read_game_entry(first), first)
    since, head, past = game, game.head, game.past
    for line in lines:
        entry = read_entry(_SKIMMED, line, head.seq + 1)
        head, gist = follow(head, entry, line), entry.body
        needs_more = gist.foul or gist.draws or gist.seed or gist.action.type in _READ_IN_FULL
        if gist.type == "action_played" and not needs_more:
            past = PlayedMove(past, head.seq, head.seq, 0, entry.actor, gist.action.type, gist.events)
        elif gist.type != "action_refused":
            try:
                game = _noted(_with_past(game, past), read_game_entry(line, head.seq))
            except OutOfOrder as error:
                raise Broken(head.seq, Phrase("audit.game.out_of_order", fault=error.args[0])) from None
            past = game.past
    return _settled(replace(_with_past(game, past), head=head), since)


def opened(entry: GameEntry, line: bytes) -> Game:
    """The game after its first entry."""
    head, body = follow(Head(entry.stream), entry, line), entry.body
    if not isinstance(body, GameOpened):
        raise Broken(1, Phrase("audit.game.not_opened"))
    mission = REVISIONS[body.setup.mission].get(body.rules_revision)
    if mission is None:
        raise Broken(1, Phrase("audit.game.newer_rules", revision=body.rules_revision, mission=body.setup.mission))
    start = PlayedMove(None, 1, 1, 0, None, "", body.events, _fouls(body.rulings), body.draws)
    past = _with_actions(start, 1, body.actions)
    line_of_play = line_of(past)
    return Game(
        head,
        replace(body, events=(), rulings=(), actions=(), draws=()),
        mission,
        state_after(initial(mission, body.setup), line_of_play),
        past,
        fouls=tuple(foul for move in line_of_play for foul in move.fouls),
        seeded_at=None if body.seed else 1,
        commitment=body.commitment,
        old_draws=draws_of(past),
    )


def advanced(game: Game, entry: GameEntry, line: bytes, state: AnyState) -> Game:
    """The game after an entry that was just decided, and led to `state`. Raises `OutOfOrder`."""
    after = _noted(game, entry)
    is_fair_play = isinstance(entry.body, ActionPlayed) and not entry.body.foul
    fouls = game.fouls if is_fair_play else _fouls_after(after, game, _added(after, game))
    return replace(after, head=game.head.after(line), state=state, fouls=fouls)


def _noted(game: Game, entry: GameEntry) -> Game:
    """Takes an entry into everything but the head, the state and the fouls."""
    seq, body = entry.seq, entry.body
    match body:
        case ActionPlayed(action=action):
            fouls = _fouls(body.rulings) if body.foul else ()
            by_the_table = action.authority == "table" and entry.submitter.role == "scorekeeper"
            move = PlayedMove(
                game.past, seq, seq, 0, entry.actor, action.type, body.events, fouls, body.draws, by_the_table
            )
            game = _with_slip(game, move, action) if isinstance(action, EnterSlip) else _with_past(game, move)
            return replace(game, seeded_at=None) if body.seed else game
        case UndoAwaited():
            return replace(game, undo_request=UndoRequest(body.seat, body.base, body.awaiting))
        case UndoDeclined():
            return replace(game, undo_request=None)
        case CorrectionProposed() | CorrectionAnswered():
            return replace(game, proposal=proposal_after(game.proposal, entry))
        case PlayUndone(action=WithdrawSlip()):
            return replace(_turned_back(game, seq, body), confirmed_by=game.confirmed_before_slip)
        case PlayUndone():
            return _turned_back(game, seq, body)
        case ResultConfirmed():
            return replace(game, confirmed_by=(*game.confirmed_by, body.action.seat))
        case Corrected():
            warned = (SeatWarning(remedy.seat, seq) for remedy in body.remedies if isinstance(remedy, Warn))
            left = [warning for warning in game.warnings if warning.seq != game.lifted_by(body)]
            game = replace(game, disputes=heard(game.disputes, entry), warnings=(*left, *warned))
            return _turned_back(game, seq, body)
        case TextsErased():
            return replace(game, erasures=game.erasures + 1)
        case GameOpened():
            raise OutOfOrder(Phrase("audit.game.opened_twice"))
        case _:
            photos = photos_after(game.photos, game.disputes, entry)
            return replace(game, disputes=heard(game.disputes, entry), photos=photos)


def _with_past(game: Game, past: Past) -> Game:
    """Whatever changes play drops what a seat had asked for, and the confirmations of the old result."""
    if past is game.past:
        return game
    return replace(game, past=past, revision=past.entry, undo_request=None, proposal=None, confirmed_by=())


def _with_slip(game: Game, move: PlayedMove, slip: EnterSlip) -> Game:
    """A slip that only repeats the result leaves it confirmed."""
    is_first = line_of(game.past)[-1].type != move.type
    before = game.confirmed_by if is_first else game.confirmed_before_slip
    kept = game.confirmed_by if slip.result == slip.over else ()
    return replace(_with_past(game, move), confirmed_by=kept, confirmed_before_slip=before)


def _with_actions(past: Past, entry: int, actions: Iterable[RuledAction]) -> Past:
    for ruled in actions:
        action = ruled.action
        past = PlayedMove(
            past, entry, ruled.seq, ruled.part, action.actor, action.type, ruled.events, _fouls(ruled.rulings)
        )
    return past


def _turned_back(game: Game, seq: int, body: PlayUndone | Corrected) -> Game:
    if body.base is None:
        return game
    if body.base >= seq:
        raise OutOfOrder(Phrase("audit.game.later_base"))
    past: Past = Rollback(game.past, seq, body.base)
    if isinstance(body, Corrected):
        game, past = replace(game, corrections=(*game.corrections, seq)), _with_actions(past, seq, body.actions)
    game = _with_past(game, past)
    if body.commitment:
        return replace(game, seeded_at=seq, commitment=body.commitment, old_draws=draws_of(past))
    return replace(game, seeded_at=None) if body.seed else game


def _settled(game: Game, since: Game) -> Game:
    """Works out the state once for a whole run of entries, so that a log full of undos still folds in linear time."""
    added = _added(game, since)
    state = game.state_of(line_of(game.past)) if added is None else state_after(since.state, added)
    return replace(game, state=state, fouls=_fouls_after(game, since, added))


def _added(game: Game, since: Game) -> list[PlayedMove] | None:
    """The moves made since, or None if play was turned back."""
    moves: list[PlayedMove] = []
    link: Past | None = game.past
    while link is not since.past:
        if not isinstance(link, PlayedMove):
            return None
        moves.append(link)
        link = link.earlier
    return moves[::-1]


def _fouls_after(game: Game, since: Game, added: list[PlayedMove] | None) -> tuple[Ruling, ...]:
    kept, moves = ((), line_of(game.past)) if added is None else (since.fouls, added)
    return kept + tuple(foul for move in moves for foul in move.fouls)


def _fouls(rulings: Iterable[Ruling]) -> tuple[Ruling, ...]:
    return tuple(ruling for ruling in rulings if ruling.verdict == "foul")
