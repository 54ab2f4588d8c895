"""Working through the agenda: steps run from the front until one has to ask, or the game ends."""

from collections.abc import Callable
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from letopis.engine.events import AgendaChanged, DiceRolled, Event, WaiverSpent
from letopis.engine.mission import AnyMission
from letopis.engine.prompts import Answer, AnyPrompt, RollPrompt
from letopis.engine.referee import Context, Impossible, Referee, Step, Unanswered
from letopis.engine.replies import plain, service_roll
from letopis.engine.rulings import Ruling
from letopis.engine.state import AnyState, Task, Waiver

Rule = Callable[[Referee[Any, Any]], None]


class Refused(Exception):
    """The action breaks the rules, and nothing of it stands."""

    def __init__(self, violations: list[Ruling]) -> None:
        self.violations = violations


class Agenda:
    """The work of one decision: the action's own rule, then every step that it sets off."""

    def __init__(self, mission: AnyMission, state: AnyState, context: Context, seat: str | None) -> None:
        self.state = state
        self.events: list[Event] = []
        self.rulings: list[Ruling] = []
        self.rolling: Literal["none", "one", "all"] = "none"
        """How many of the prompts for dice the service has been asked to answer."""
        self._mission = mission
        self._context = context
        self._seat = seat
        self._stack: list[Task | tuple[Step, str | None]] = [*state.agenda[::-1]]
        self._waivers: dict[Waiver, None] = {}

    def do(self, rule: Rule, task: Task | None = None) -> AnyPrompt | None:
        """Run a rule, or a task's step. If that has to ask, only its rulings stand, and it goes back to wait."""
        referee = Referee(self.state, self._context, self._seat, self._context.first + len(self.rulings))
        if task is not None:
            referee.cause, referee.answers, referee.published = task.cause, task.answers, task.published
        prompt = None
        try:
            rule(referee)
        except Impossible:
            pass
        except Unanswered as unanswered:
            if task is None:
                raise
            prompt = unanswered.prompt
        for ruling in referee.rulings:
            if ruling.verdict == "violated":
                raise Refused([each for each in referee.rulings if each.verdict == "violated"])
        self.rulings += referee.rulings
        for waiver in referee.waivers:
            self._waivers[waiver] = None
        if task is not None and prompt is not None:
            self._stack.append(replace(task, published=referee.made()))
            return prompt
        self.state = referee.state
        self.events += referee.events
        self._stack += referee.steps[::-1]
        return None

    def answer(self, answer: Answer) -> None:
        """Give the waiting step its answer."""
        task = _frozen(self._stack.pop())
        self._stack.append(replace(task, answers=(*task.answers, answer)))

    def skip(self) -> None:
        """Drop the waiting step, except for what must happen even so."""
        step, task = self._pop()
        self.do(step.skip, Task(task.step, task.args, task.cause))

    def run(self) -> None:
        """Work until a prompt blocks, then write down where the agenda stands."""
        prompt = None
        while self._stack and prompt is None and self.state.outcome is None:
            step, task = self._pop()
            prompt = self.do(step.run, task)
            if prompt is not None:
                self._stack[-1] = replace(_frozen(self._stack[-1]), **_named(step))
            if self.rolling != "none" and isinstance(prompt, RollPrompt) and self._context.dice:
                roll = service_roll(self._context.dice, prompt)
                self._emit(DiceRolled(roll))
                self.answer(Answer(prompt.topic, "rolled", roll))
                prompt, self.rolling = None, "all" if self.rolling == "all" else "none"
        for waiver in self._waivers:
            if waiver.once:
                self._emit(WaiverSpent(waiver))
        if self.state.outcome is None and (self._stack or self.state.agenda or prompt != self.state.prompt):
            self._write_down(prompt)

    def _pop(self) -> tuple[Step, Task]:
        item = self._stack.pop()
        if isinstance(item, Task):
            return msgspec.convert(item.args, self._mission.steps[item.step]), item
        # Most steps never wait, so a step is turned into plain data only if it does.
        return item[0], Task("", cause=item[1])

    def _write_down(self, prompt: AnyPrompt | None) -> None:
        before = self.state.agenda
        kept = 0
        while kept < min(len(before), len(self._stack)) and self._stack[kept] == before[-1 - kept]:
            kept += 1
        added = tuple(_frozen(item) for item in reversed(self._stack[kept:]))
        if added or kept < len(before) or prompt != self.state.prompt:
            self._emit(AgendaChanged(len(before) - kept, added, prompt))

    def _emit(self, event: Event) -> None:
        self.state = event.apply(self.state)
        self.events.append(event)


def _frozen(item: Task | tuple[Step, str | None]) -> Task:
    return item if isinstance(item, Task) else Task(**_named(item[0]), cause=item[1])


def _named(step: Step) -> dict[str, Any]:
    args = plain(step)
    return {"step": args.pop("step"), "args": args}
