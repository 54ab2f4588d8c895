"""Working out what a judge's remedies make of a game: edit the list of actions, then decide the later ones again."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from msgspec.structs import replace

from letopis.engine.actions import Action
from letopis.engine.game import evolve
from letopis.engine.phrases import Phrase
from letopis.engine.rulings import Ruling
from letopis.engine.state import AnyState
from letopis.engine.values import Invalid
from letopis.record.actions import RECORD_ACTIONS
from letopis.record.bodies import ActionRefused, RuledAction
from letopis.record.history import History, Place, keys_answered
from letopis.record.moves import PlayedMove, draws_of, line_of, links
from letopis.record.play import waived_in
from letopis.record.redeciding import RecordedDice, Redecider, has_the_same_effect
from letopis.record.remedies import Allow, Insert, LetStand, Remedy, Replace, Rewind, Void, Warn

Effect = Literal["unchanged", "changed", "conflict", "voided", "cut", "replaced", "inserted", "restored"]
Cause = Literal["unanswered", "unasked", "rules"]


class Change(NamedTuple):
    """What an amendment does to one action. `now` are its new rulings or, in a conflict, the clauses that it breaks."""

    place: Place
    action: Action
    effect: Effect
    was: tuple[Ruling, ...]
    now: tuple[Ruling, ...] = ()
    cause: Cause | None = None


class Amendment(NamedTuple):
    """The game as it stood after entry `base`, followed by `actions`. `base` is None if play is left as it is.

    An action in conflict is left out, so an amendment that has one is only a preview.
    """

    base: int | None
    actions: tuple[RuledAction, ...]
    state: AnyState
    changes: tuple[Change, ...]

    @property
    def conflicts(self) -> list[Change]:
        return [change for change in self.changes if change.effect == "conflict"]

    def state_before(self, history: History, place: Place) -> AnyState:
        """The amended game just before the action at a place."""
        game = history.game
        kept = (move for move in line_of(game.past, self.base) if move.entry == 1 or (move.seq, move.part) < place)
        events = (event for each in self.actions if (each.seq, each.part) < place for event in each.events)
        return evolve(game.state_of(kept), events)


class _Slot(NamedTuple):
    """A place in the edited list: a move as it stands, or an action that is new there."""

    place: Place
    content: PlayedMove | RuledAction
    effect: Effect | None = None


def amend(history: History, remedies: Sequence[Remedy], lifted: int | None = None) -> Amendment:
    """Applies remedies, after taking back those of the verdict in entry `lifted`. Raises `Invalid`."""
    draft = _Draft(history)
    if lifted is not None:
        draft.lift(lifted)
    for index, remedy in enumerate(remedies):
        draft.apply(remedy, f"remedies[{index}]")

    game, line, slots = history.game, draft.line, draft.slots
    kept = next((n for n, (move, slot) in enumerate(zip(line, slots, strict=False)) if slot.content is not move), None)
    if kept is None and len(line) == len(slots):
        return Amendment(None, (), game.state, tuple(draft.cut_additions()))
    kept = min(len(line), len(slots)) if kept is None else kept
    # An entry can only build on a whole entry, so an earlier correction is decided again from its start.
    while 0 < kept < len(line) and line[kept - 1].entry == line[kept].entry:
        kept -= 1
    base = line[kept - 1].entry if kept else 1

    dice = RecordedDice(draws_of(game.past))
    redecider = Redecider(game.mission, game.state_at(base), dice, waived_in(game.opening), game.seq + 1)
    before = {(move.seq, move.part): history.decided(move) for move in line[kept:]}
    actions, changes, open_since = [], draft.cut_additions(), 0
    for slot in slots[kept:]:
        ruled, was = draft.ruled(slot), before.pop(slot.place, None)
        decision = redecider.attempt(ruled)
        effect: Effect = slot.effect or ("unchanged" if was and has_the_same_effect(was, decision) else "changed")
        cause: Cause | None = None
        if decision.refused:
            effect, cause = "conflict", _cause(ruled, redecider.state)
        else:
            if decision.state.prompt != redecider.state.prompt:
                open_since = len(changes)
            actions.append(redecider.keep(ruled, decision))
        changes.append(Change(slot.place, ruled.action, effect, was.rulings if was else (), decision.rulings, cause))
    if redecider.state.prompt:
        # No later action answers this question, so it may be all that is wrong with those after it.
        held_up = changes[open_since:]
        changes[open_since:] = [each._replace(cause=each.cause and "unanswered") for each in held_up]
    for place, was in before.items():
        changes.append(Change(place, was.action, "cut" if place in draft.cut else "voided", was.rulings))
    return Amendment(base, tuple(actions), redecider.state, tuple(sorted(changes, key=lambda change: change.place)))


def _cause(refused: RuledAction, state: AnyState) -> Cause:
    answered = next(keys_answered(refused), None)
    return "unasked" if answered and answered != (state.prompt and state.prompt.key) else "rules"


class _Draft:
    """The list of actions, as the remedies edit it."""

    def __init__(self, history: History) -> None:
        self._history = history
        self.line = history.moves()
        self.slots = [_Slot((move.seq, move.part), move) for move in self.line]
        self.cut: dict[Place, _Slot] = {}
        self._used = {(link.seq, link.part) for link in links(history.game.past) if isinstance(link, PlayedMove)}

    def ruled(self, slot: _Slot) -> RuledAction:
        return self._history.decided(slot.content) if isinstance(slot.content, PlayedMove) else slot.content

    def cut_additions(self) -> list[Change]:
        """What one remedy, or the appeal, put in and a later one cut. Even that does not go unreported."""
        listed = {*self._places(), *((move.seq, move.part) for move in self.line)}
        cut = (slot for place, slot in self.cut.items() if place not in listed)
        return [Change(slot.place, self.ruled(slot).action, "cut", ()) for slot in cut]

    def apply(self, remedy: Remedy, field: str) -> None:
        game = self._history.game
        match remedy:
            case LetStand():
                pass
            case Warn(seat=seat):
                if seat not in game.state.score:
                    raise Invalid(f"{field}.seat", Phrase("remedy.no_seat", seat=seat))
            case Void():
                del self.slots[self._index((remedy.seq, remedy.part), field)]
            case Replace():
                place = (remedy.seq, remedy.part)
                self.slots[self._index(place, field)] = _new(place, remedy.action, "replaced")
            case Insert():
                self._require_logged(remedy.after, f"{field}.after")
                self._insert(_new(self._free_place(remedy.after), remedy.action, "inserted"))
            case Allow():
                self._allow((remedy.seq, remedy.part), field)
            case Rewind(to=to):
                self._require_logged(to, f"{field}.to")
                # What these same remedies order at the end of the game is no play to cut: it comes at the new end.
                self.cut |= {slot.place: slot for slot in self.slots if to < slot.place[0] <= game.seq}
                self.slots = [slot for slot in self.slots if not to < slot.place[0] <= game.seq]
            case Action():
                place = self._free_place(game.seq + 1)
                self.slots.append(_Slot(place, RuledAction(*place, remedy, judged=True), "inserted"))
            case _:
                assert_never(remedy)

    def lift(self, verdict: int) -> None:
        """Takes back what one verdict did to the list, and keeps what others have done to it since."""
        before = {(move.seq, move.part): self._history.decided(move) for move in self._history.moves(verdict - 1)}
        after = {(move.seq, move.part): self._history.decided(move) for move in self._history.moves(verdict)}
        self.slots = [slot for slot in self.slots if slot.place in before or slot.place not in after]
        for index, slot in enumerate(self.slots):
            was, made = before.get(slot.place), after.get(slot.place)
            if was and made and (was.action, was.lenient) != (made.action, made.lenient):
                self.slots[index] = _Slot(slot.place, was, "restored")
        present = {slot.place for slot in self.slots}
        for place, was in before.items():
            if place not in after and place not in present:
                self._insert(_Slot(place, was, "restored"))

    def _allow(self, place: Place, field: str) -> None:
        seq, part = place
        self._require_logged(seq, f"{field}.seq")
        body = self._history.entry(seq).body
        is_table_refusal = isinstance(body, ActionRefused) and not isinstance(body.action, RECORD_ACTIONS)
        if isinstance(body, ActionRefused) and is_table_refusal and not part and place not in self._places():
            self._insert(_Slot(place, RuledAction(seq, 0, body.action, lenient=True), "inserted"))
        else:
            index = self._index(place, field)
            slot = self.slots[index]
            self.slots[index] = slot._replace(content=replace(self.ruled(slot), lenient=True))

    def _insert(self, slot: _Slot) -> None:
        self.slots.insert(sum(place < slot.place for place in self._places()), slot)

    def _free_place(self, seq: int) -> Place:
        place = (seq, 1 + max((part for used, part in self._used if used == seq), default=0))
        self._used.add(place)
        return place

    def _places(self) -> list[Place]:
        return [slot.place for slot in self.slots]

    def _index(self, place: Place, field: str) -> int:
        if place not in self._places():
            raise Invalid(f"{field}.seq", Phrase("remedy.not_in_force", seq=place[0], part=place[1] or None))
        index = self._places().index(place)
        content = self.slots[index].content
        if isinstance(content, PlayedMove) and content.entry == 1:
            raise Invalid(f"{field}.seq", Phrase("remedy.before_fork"))
        return index

    def _require_logged(self, seq: int, field: str) -> None:
        if seq > self._history.game.seq:
            raise Invalid(field, Phrase("game.beyond_end", count=self._history.game.seq))


def _new(place: Place, action: Action, effect: Effect) -> _Slot:
    return _Slot(place, RuledAction(*place, action, judged=action.authority == "judge"), effect)
