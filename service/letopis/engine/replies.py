"""Checking a seat's reply against the prompt that is waiting, and turning it into an answer."""

from typing import Any

import msgspec
from msgspec.structs import replace

from letopis.engine import clauses
from letopis.engine.actions import Action, Attest, Choose, Decline, Reply, ReportRoll, ReportScatter, RequestRoll
from letopis.engine.dice import DiceSource, Roll, roll_dice, roll_scatter
from letopis.engine.events import DiceRolled, PromptAnswered
from letopis.engine.prompts import (
    ActionPrompt,
    Answer,
    AnyPrompt,
    DicePrompt,
    NumberPrompt,
    OptionsPrompt,
    ScatterPrompt,
    WhichPrompt,
    YesNoPrompt,
)
from letopis.engine.rulings import Fact
from letopis.engine.scribe import Scribe
from letopis.engine.state import AnyState


def take_reply(scribe: Scribe[Any, Any], prompt: AnyPrompt, action: Action) -> Answer | None:
    """The answer that an action gives. A request for the service's dice gives none: the agenda rolls those."""
    if action.type not in prompt.answers:
        is_reply, owed = isinstance(action, Reply), _owed(prompt)
        raise scribe.impossible(clauses.ANSWER_IS_OF_THE_KIND_ASKED if is_reply else clauses.PROMPT_COMES_FIRST, **owed)
    _insist_it_is_to(scribe, prompt, action)

    if isinstance(action, RequestRoll):
        scribe.insist(clauses.DICE_ARE_FROM_THE_TABLE, scribe.setup.dice != "table")
        return None
    if isinstance(action, ReportRoll | ReportScatter):
        scribe.insist(clauses.DICE_ARE_FROM_THE_SERVICE, scribe.setup.dice != "service")
        roll = _reported(scribe, prompt, action)
        scribe.emit(DiceRolled(roll))
        return Answer(prompt.topic, "rolled", roll)
    scribe.emit(PromptAnswered(prompt.key, action.seat, isinstance(action, Decline)))
    return _said(scribe, prompt, action)


def may_be_left_out(state: AnyState) -> bool:
    """Whether the prompt is for a roll or an action that the table may have forgotten, in a game that keeps fouls.

    A question or a choice is not, because it can still be answered afterwards.
    """
    return state.setup.mode == "record" and state.prompt is not None and waived_answer(state.prompt) is None


def leave_out(scribe: Scribe[Any, Any], prompt: AnyPrompt, action: Decline) -> None:
    _insist_it_is_to(scribe, prompt, action)
    scribe.require(clauses.NOTHING_IS_LEFT_OUT, False, *prompt.subjects, asked=prompt.clause, key=prompt.key)
    scribe.emit(PromptAnswered(prompt.key, action.seat, True))


def insist_on_owner(scribe: Scribe[Any, Any], prompt: AnyPrompt, action: Action) -> None:
    scribe.insist(clauses.ANSWER_IS_FROM_ITS_OWNER, action.seat == prompt.seat, **_owed(prompt))


def service_roll(dice: DiceSource, prompt: DicePrompt | ScatterPrompt) -> Roll:
    if isinstance(prompt, DicePrompt):
        return roll_dice(dice, prompt.key, prompt.seat, prompt.count, prompt.sides)
    return roll_scatter(dice, prompt.key, prompt.seat)


def waived_answer(prompt: AnyPrompt) -> Answer | None:
    """No, none, declined, or the first options. Nothing stands in for dice or for an action that must be taken."""
    match prompt:
        case DicePrompt() | ScatterPrompt() | ActionPrompt(optional=False):
            return None
        case OptionsPrompt():
            return Answer(prompt.topic, "judged", choices=prompt.options[: prompt.least])
        case NumberPrompt():
            return Answer(prompt.topic, "judged", number=0.0)
        case _:
            return Answer(prompt.topic, "judged", holds=False)


def _insist_it_is_to(scribe: Scribe[Any, Any], prompt: AnyPrompt, action: Action) -> None:
    insist_on_owner(scribe, prompt, action)
    if isinstance(action, Reply):
        is_to_it = action.prompt in (None, prompt.key)
        scribe.insist(clauses.ANSWER_IS_TO_THIS_PROMPT, is_to_it, key=prompt.key, **_owed(prompt))


def _owed(prompt: AnyPrompt) -> dict[str, Fact]:
    return {"owner": prompt.seat, "asked": prompt.clause, "expected": prompt.answers}


def _reported(scribe: Scribe[Any, Any], prompt: AnyPrompt, action: ReportRoll | ReportScatter) -> Roll:
    if isinstance(action, ReportScatter):
        return Roll(prompt.key, prompt.seat, "table", 6, hit=action.hit, arrow=action.arrow)
    assert isinstance(prompt, DicePrompt), "only a prompt for dice lists `roll` among its answers"
    possible = len(action.faces) == prompt.count and all(1 <= face <= prompt.sides for face in action.faces)
    scribe.insist(clauses.DICE_ARE_THOSE_ASKED, possible, count=prompt.count, sides=prompt.sides, given=action.faces)
    return Roll(prompt.key, prompt.seat, "table", prompt.sides, action.faces)


def _said(scribe: Scribe[Any, Any], prompt: AnyPrompt, action: Action) -> Answer:
    answer = Answer(prompt.topic, "attested")
    match prompt, action:
        case _, Decline():
            return answer
        case ActionPrompt(), _:
            return replace(answer, action=plain(replace(action, note=None)))
        case YesNoPrompt(limit=float()), Attest(number=float() as distance, holds=None):
            return replace(answer, number=distance)
        case YesNoPrompt(), Attest(holds=bool() as holds, number=None):
            return replace(answer, holds=holds)
        case NumberPrompt(most=most), Attest(number=float() as number):
            answer = replace(answer, number=number)
            scribe.insist(clauses.ANSWER_IS_IN_RANGE, prompt.fits(answer), most=most)
            return answer
        case OptionsPrompt() as asked, Choose(choices=tuple() as choices) | Attest(choices=tuple() as choices):
            answer = replace(answer, choices=choices)
            fits = asked.fits(answer)
            scribe.insist(
                clauses.ANSWER_IS_AMONG_THE_OPTIONS, fits, options=asked.options, least=asked.least, most=asked.most
            )
            return answer
    field = "choices" if isinstance(prompt, WhichPrompt) else "number" if isinstance(prompt, NumberPrompt) else "holds"
    raise scribe.impossible(
        clauses.ANSWER_IS_OF_THE_KIND_ASKED, owner=prompt.seat, asked=prompt.clause, expected=(f"attest.{field}",)
    )


def plain(value: msgspec.Struct) -> dict[str, Any]:
    """A struct as it reads back from the log, so that a live state equals a replayed one."""
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(value))
    return fields
