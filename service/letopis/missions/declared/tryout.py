"""Random games of a definition, to show an author what it does. The caller brings the chance."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec

from letopis.engine.actions import Action, Attest, Choose, RequestRoll, type_of
from letopis.engine.game import Decision, decide, start
from letopis.engine.mission import Offer
from letopis.engine.prompts import ActionPrompt, AnyPrompt, ChoicePrompt, NumberPrompt, WhichPrompt, YesNoPrompt
from letopis.engine.referee import Context
from letopis.missions.declared.actions import CommitChoice, NameHolders, RevealChoice
from letopis.missions.declared.format.basics import MAX_ROUNDS
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.needs import listens_for
from letopis.missions.declared.mission import DECLARED
from letopis.missions.declared.play import DeclaredState, entry
from letopis.missions.declared.setup import SEATS, DeclaredSetup, set_up

T = TypeVar("T")

Chance = Callable[[int], int]
"""A whole number from 0, below the one given."""

ENOUGH_ENDLESS = 3
"""So many games that do not end prove the point, and each is long."""
_KINDS = {type_of(kind): kind for kind in DECLARED.rules}
_CLOCK = ("finish_phase", "finish_turn", "finish_round")


class Tryout(NamedTuple):
    """What the games came to. Those that reached the last round that any game may have are `endless`."""

    games: int
    endless: int
    rounds: list[int]
    scores: dict[str, list[int]]
    winners: Counter[str | None]
    fired: list[int]
    """For each rule, in how many games it fired."""
    paid: list[int]
    """For each rule, the points that it gave in all."""


def try_out(definition: Definition, games: int, chance: Chance) -> Tryout:
    ends: list[DeclaredState] = []
    endless = 0
    while len(ends) < games and endless < ENOUGH_ENDLESS:
        player = RandomPlayer(chance)
        *_, (_, last) = player.play(player.setup(definition))
        ends.append(last.state)
        endless += definition.rounds is None and last.state.turn == MAX_ROUNDS

    def sums(kind: str, rule: int) -> list[int]:
        return [sum(end.play.ledger.game.get(entry(seat, kind, rule), 0) for seat in end.score) for end in ends]

    rules = range(len(definition.rules))
    return Tryout(
        len(ends),
        endless,
        [end.turn for end in ends],
        {seat: scores for seat in SEATS if (scores := [end.score[seat] for end in ends if seat in end.score])},
        Counter(end.outcome.winner for end in ends if end.outcome),
        [sum(map(bool, sums("fired", rule))) for rule in rules],
        [sum(sums("rule", rule)) for rule in rules],
    )


def _spared(state: DeclaredState) -> tuple[str, ...]:
    """Where kills count for nothing, wiping an army out would only stall the game."""
    is_thin = any(len(state.play.on_table(seat)) < 4 for seat in state.seats)
    return ("report_kill", "report_loss") if is_thin and "kill" not in listens_for(state.setup.definition) else ()


class RandomPlayer:
    """Plays every seat, knowing only what is offered and asked. Its pace, and its luck, differ from game to game."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._busy = self._any((1, 1, 2, 3, 8))
        """How many reports it makes, on average, before it moves the clock on."""
        self._favoured = chance(4)
        """The number of a seat that tends to hold the places, if there is such a seat."""

    def setup(self, definition: Definition) -> DeclaredSetup:
        """Any number of seats that may play, with invented rosters, the usual numbers and any optional rules."""
        seats = [{"seat": seat, "roster": self._roster(definition)} for seat in SEATS[: self._any(definition.players)]]
        return set_up(definition, {"seats": seats, "options": {name: self._one_in(2) for name in definition.options}})

    def play(self, setup: DeclaredSetup) -> Iterator[tuple[Action | None, Decision]]:
        """The opening, and then each action with its decision, to the end of the game."""
        decision, seq = start(DECLARED, setup, Context(1)), 1
        yield None, decision
        while decision.state.outcome is None:
            action, seq = self.act(decision.state), seq + 1
            decision = decide(DECLARED, decision.state, action, Context(seq, dice=self._die))
            yield action, decision

    def act(self, state: DeclaredState) -> Action:
        if state.prompt is not None:
            return self._answer(state.prompt).concealed(state, lambda _: "salt")
        offers = [(seat, each) for seat in state.seats for each in DECLARED.offers(state, seat)]
        reports = [(seat, each) for seat, each in offers if each.type not in (*_CLOCK, *_spared(state))]
        if not reports or self._one_in(self._busy + 1):
            seat, chosen = self._any([(seat, each) for seat, each in offers if each.type in _CLOCK])
        else:
            seat, chosen = self._any(reports)
        return msgspec.convert({"type": chosen.type, "seat": seat, **self._fields(state, chosen)}, _KINDS[chosen.type])

    def _roster(self, definition: Definition) -> dict[str, Any]:
        tags, numbers = definition.roster.tags, definition.roster.numbers
        units = [
            {
                "models": 1 + self._chance(3) * self._one_in(2),
                "tags": [tag for tag in tags if self._one_in(6)],
                "numbers": {name: 1 + self._chance(4 if stat.each_model else 100) for name, stat in numbers.items()},
                "reserve": self._one_in(8),
            }
            for _ in range(5 + self._chance(10))
        ]
        return {"units": units}

    def _fields(self, state: DeclaredState, chosen: Offer) -> dict[str, Any]:
        fields: dict[str, Any] = {name: self._any(values) for name, values in chosen.choices.items() if values}
        if "tags" in chosen.choices:
            is_named = "unit" in fields
            fields["tags"] = [tag for tag in chosen.choices["tags"] if not is_named and self._one_in(3)]
            fields["numbers"] = {name: self._chance(100) for name in chosen.choices["numbers"] if not is_named}
        if "event" in fields:
            fields["number"] = 1 + self._chance(state.setup.definition.reports[fields["event"]].up_to)
        if chosen.type in ("report_kill", "report_loss") and self._one_in(2):
            fields["models"] = 1
        return fields

    def _answer(self, prompt: AnyPrompt) -> Action:
        seat = prompt.seat
        match prompt:
            case YesNoPrompt():
                return Attest(seat=seat, holds=self._one_in(2))
            case NumberPrompt(most=most):
                return Attest(seat=seat, number=float(self._chance(1 + (most if self._one_in(2) else min(most, 3)))))
            case ChoicePrompt() | WhichPrompt():
                choices = self._some(prompt.options, prompt.least + self._chance(1 + prompt.most - prompt.least))
                return (Choose if isinstance(prompt, ChoicePrompt) else Attest)(seat=seat, choices=choices)
            case ActionPrompt(action="name_holders"):
                seats = prompt.choices["holders.value"]
                likely = (None, *seats, *seats[self._favoured : self._favoured + 1] * 3)
                return NameHolders(seat=seat, holders={place: self._any(likely) for place in prompt.choices["holders"]})
            case ActionPrompt(action="commit_choice", facts={"take": int(take)}):
                return CommitChoice(seat=seat, options=self._some(prompt.choices["options"], take))
            case ActionPrompt():
                return RevealChoice(seat=seat)
        return RequestRoll(seat=seat, all=True)

    def _die(self, key: str, index: int, sides: int) -> int:
        return 1 + self._chance(sides)

    def _one_in(self, number: int) -> bool:
        return self._chance(number) == 0

    def _any(self, among: Sequence[T]) -> T:
        return among[self._chance(len(among))]

    def _some(self, among: Sequence[str], number: int) -> tuple[str, ...]:
        left = list(among)
        return tuple(left.pop(self._chance(len(left))) for _ in range(number))
