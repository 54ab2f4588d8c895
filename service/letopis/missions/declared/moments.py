"""A moment: its rules in order, and the end of the game if one of them calls for it.

What a rule does is never itself a moment, so the work of one action is bounded by the definition.
"""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from letopis.engine import clauses as engine
from letopis.engine.events import PhaseStarted, SeatWithdrew
from letopis.engine.prompts import ActionPrompt
from letopis.engine.referee import Step, Unanswered
from letopis.engine.rulings import Clause
from letopis.missions.declared import choices, clauses, control, forces, victory
from letopis.missions.declared.effects import Due
from letopis.missions.declared.events import EndCalled, SumsAdded, TableSeen
from letopis.missions.declared.firing import fire
from letopis.missions.declared.format.needs import surveys, with_runs
from letopis.missions.declared.play import DeclaredReferee, Ending, entry, players

LAST = "end of game"


def happen(referee: DeclaredReferee, moments: Mapping[str, str | None], this: str | None = None) -> None:
    """Plan the rules of moments that come together, each being some seat's or nobody's."""
    definition, actors = referee.setup.definition, dict[int, tuple[str, ...]]()
    for moment, seat in moments.items():
        if groups := surveys(definition).get(moment):
            referee.plan(Survey(tuple(groups), moment == "end of round"))
        for index in definition.due.get(moment, ()):
            actors[index] = (*actors.get(index, ()), *([seat] if seat else []))
    referee.then(*(FireRule(index, actors[index], this, LAST in moments) for index in sorted(actors)))
    if any(outcome.end for index in actors for outcome in definition.rules[index].outcomes):
        referee.plan(EndIfCalled())


def go_on_without(referee: DeclaredReferee, step: Step) -> bool:
    """Stand in for a waived report of holders or showing of a secret, and have the step try again."""
    prompt = referee.state.prompt
    stand_ins = {"name_holders": control.take_for_nobodys, "reveal_choice": choices.forgo}
    if isinstance(prompt, ActionPrompt) and prompt.action in stand_ins:
        stand_ins[prompt.action](referee, prompt)
        referee.plan(step)
        return True
    return False


class Survey(Step, frozen=True, tag="survey"):
    groups: tuple[str, ...]
    round_ends: bool = False

    def run(self, referee: DeclaredReferee) -> None:
        definition = referee.setup.definition
        control.survey(referee, self.groups)
        for group in self.groups:
            if self.round_ends and group in with_runs(definition):
                control.count_rounds(referee, definition.places[group])

    def skip(self, referee: DeclaredReferee) -> None:
        go_on_without(referee, self)


class FireRule(Step, frozen=True, tag="fire_rule"):
    rule: int
    actors: tuple[str, ...] = ()
    this: str | None = None
    final: bool = False

    def run(self, referee: DeclaredReferee) -> None:
        due = fire(referee, self.rule, self.actors, self.this)
        if self.final:
            referee.emit(SumsAdded({entry("", "settled", self.rule): 1}))
        if any(each.effects.end or each.effects.win or each.effects.lose for each in due):
            _call_the_end(referee, str(referee.setup.definition.rules[self.rule].clause), due)

    def skip(self, referee: DeclaredReferee) -> None:
        go_on_without(referee, self)


def _call_the_end(referee: DeclaredReferee, clause: str, due: list[Due]) -> None:
    ending = referee.play.ending
    decided = {each.seat: 1 if each.effects.win else -1 for each in due if each.effects.win or each.effects.lose}
    scored = any(each.effects.end for each in due) or (ending is not None and ending.begun)
    for seat, result in decided.items():
        referee.rule(Clause(clause, "wins" if result > 0 else "loses"), seat=seat)
    if not scored and 1 not in decided.values() and len(players(referee.state)) - len(decided) > 1:
        for seat in decided:
            referee.emit(SeatWithdrew(seat))
            forces.withdraw(referee, seat)
    elif decided:
        earlier = ending or Ending(clause, "objective")
        referee.emit(EndCalled(Ending(clause, "objective", earlier.begun, decided | earlier.decided)))
        if not scored:
            referee.plan(Decide())
    elif ending is None:
        referee.rule(Clause(clause, "ends"))
        referee.emit(EndCalled(Ending(clause, "points")))


class EndIfCalled(Step, frozen=True, tag="end_if_called"):
    def run(self, referee: DeclaredReferee) -> None:
        if (ending := referee.play.ending) is not None and not ending.begun:
            close(referee, ending)


def close(referee: DeclaredReferee, ending: Ending) -> None:
    """Score the end of the game, and decide it. Whatever else was on the agenda is never reached."""
    referee.emit(EndCalled(replace(ending, begun=True)), PhaseStarted("final_scoring"))
    happen(referee, {LAST: None})
    referee.plan(Decide())


class Decide(Step, frozen=True, tag="decide"):
    def run(self, referee: DeclaredReferee) -> None:
        victory.reckon(referee)
        self._finish(referee)

    def skip(self, referee: DeclaredReferee) -> None:
        if not go_on_without(referee, self):
            self._finish(referee)

    @staticmethod
    def _finish(referee: DeclaredReferee) -> None:
        ending = referee.play.ending
        assert ending is not None, "the end is called before the game is decided"
        referee.finish(Clause(ending.clause), ending.reason, victory.placing(referee.state))


def score_after_time(referee: DeclaredReferee) -> bool:
    """When time is called, the table is still asked what the final scoring needs. A second call asks no more."""
    ending = referee.play.ending or Ending(engine.TIME.id, "points")
    if referee.state.turn == 0 or ending.reason != "points":
        return False
    timed = replace(ending, clause=engine.TIME.id, reason="time")
    if ending.begun:
        referee.emit(EndCalled(timed))
        return True
    if not referee.state.agenda:
        referee.emit(TableSeen())
    close(referee, timed)
    return True


def conclude(referee: DeclaredReferee) -> None:
    """Score an end that cannot wait, as far as the log and the board allow. A rule that would ask is passed over."""
    definition = referee.setup.definition
    if not referee.state.agenda:
        referee.emit(TableSeen())
    for index in definition.due[LAST] if referee.state.turn else ():
        if not referee.play.ledger.game.get(entry("", "settled", index)):
            try:
                fire(referee, index, ())
            except Unanswered:
                referee.rule(Clause(definition.rules[index].clause or clauses.RESULT, "passed_over"))
    if len(referee.state.seats) > 1:
        with suppress(Unanswered):
            victory.reckon(referee)
