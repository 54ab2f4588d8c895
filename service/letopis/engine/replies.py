"""Checking a seat's reply against the prompt that is waiting, and turning it into an answer."""

from typing import Any

import msgspec
from msgspec.structs import replace

from letopis.engine import clauses
from letopis.engine.actions import Action, Attest, Choose, Decline, Reply, ReportRoll, ReportScatter, RequestRoll
from letopis.engine.dice import DiceSource, Roll, roll_dice, roll_scatter
from letopis.engine.events import DiceRolled, PromptAnswered
from letopis.engine.mends import RECORD_MODE_NEVER_BLOCKS
from letopis.engine.prompts import (
    ActionPrompt,
    Answer,
    AnyPrompt,
    DicePrompt,
    NumberPrompt,
    OptionsPrompt,
    RollPrompt,
    ScatterPrompt,
    WhichPrompt,
    YesNoPrompt,
)
from letopis.engine.referee import AnyReferee
from letopis.engine.rulings import Fact, Origin
from letopis.engine.state import AnyState


def take_reply(referee: AnyReferee, prompt: AnyPrompt, action: Action) -> Answer | None:
    """The answer that an action gives. A request for the service's dice gives none: the agenda rolls those."""
    if action.type not in prompt.answers:
        is_reply, owed = isinstance(action, Reply), _owed(prompt)
        raise referee.impossible(
            clauses.ANSWER_IS_OF_THE_KIND_ASKED if is_reply else clauses.PROMPT_COMES_FIRST, **owed
        )
    _insist_it_is_to(referee, prompt, action)

    if isinstance(action, RequestRoll):
        referee.insist(clauses.DICE_ARE_FROM_THE_TABLE, referee.setup.dice != "table")
        return None
    if isinstance(action, ReportRoll | ReportScatter):
        referee.insist(clauses.DICE_ARE_FROM_THE_SERVICE, referee.setup.dice != "service")
        roll = _reported(referee, prompt, action)
        referee.emit(DiceRolled(roll))
        return Answer(prompt.topic, "rolled", roll)
    referee.emit(PromptAnswered(prompt.key, action.seat, isinstance(action, Decline)))
    return _said(referee, prompt, action)


def may_be_left_out(state: AnyState) -> bool:
    """Whether the table may go on without an answer that it owes, as it may in a game that keeps fouls."""
    prompt = state.prompt
    if state.setup.mode != "record" or prompt is None or "decline" in prompt.answers:
        return False
    return state.has(RECORD_MODE_NEVER_BLOCKS) or assumed_answer(prompt, "attested") is None


def leave_out(referee: AnyReferee, prompt: AnyPrompt, action: Decline) -> None:
    """A roll or an action that is left out is a foul. A question that cannot be answered is only noted."""
    _insist_it_is_to(referee, prompt, action)
    if assumed_answer(prompt, "attested") is None:
        referee.require(clauses.NOTHING_IS_LEFT_OUT, False, *prompt.subjects, asked=prompt.clause, key=prompt.key)
    else:
        referee.report(clauses.QUESTION_IS_UNANSWERED, *prompt.subjects, asked=prompt.clause, key=prompt.key)
    referee.emit(PromptAnswered(prompt.key, action.seat, True))


def insist_on_owner(referee: AnyReferee, prompt: AnyPrompt, action: Action) -> None:
    if action.seat != prompt.seat:
        raise referee.impossible(clauses.ANSWER_IS_FROM_ITS_OWNER, **_owed(prompt))


def service_roll(dice: DiceSource, prompt: RollPrompt) -> Roll:
    if isinstance(prompt, DicePrompt):
        return roll_dice(dice, prompt.key, prompt.seat, prompt.count, prompt.sides)
    return roll_scatter(dice, prompt.key, prompt.seat)


def assumed_answer(prompt: AnyPrompt, origin: Origin) -> Answer | None:
    """No, none, declined, or the first options. Nothing stands in for dice or for an action that must be taken."""
    match prompt:
        case DicePrompt() | ScatterPrompt() | ActionPrompt(optional=False):
            return None
        case OptionsPrompt():
            return Answer(prompt.topic, origin, choices=prompt.options[: prompt.least])
        case NumberPrompt():
            return Answer(prompt.topic, origin, number=float(prompt.least))
        case _:
            return Answer(prompt.topic, origin, holds=False)


def _insist_it_is_to(referee: AnyReferee, prompt: AnyPrompt, action: Action) -> None:
    insist_on_owner(referee, prompt, action)
    if isinstance(action, Reply) and action.prompt not in (None, prompt.key):
        raise referee.impossible(clauses.ANSWER_IS_TO_THIS_PROMPT, key=prompt.key, **_owed(prompt))


def _owed(prompt: AnyPrompt) -> dict[str, Fact]:
    return {"owner": prompt.seat, "asked": prompt.clause, "expected": prompt.answers}


def _reported(referee: AnyReferee, prompt: AnyPrompt, action: ReportRoll | ReportScatter) -> Roll:
    if isinstance(action, ReportScatter):
        return Roll(prompt.key, prompt.seat, "table", 6, hit=action.hit, arrow=action.arrow)
    assert isinstance(prompt, DicePrompt), "only a prompt for dice lists `roll` among its answers"
    possible = len(action.faces) == prompt.count and all(1 <= face <= prompt.sides for face in action.faces)
    referee.insist(clauses.DICE_ARE_THOSE_ASKED, possible, count=prompt.count, sides=prompt.sides, given=action.faces)
    return Roll(prompt.key, prompt.seat, "table", prompt.sides, action.faces)


def _said(referee: AnyReferee, prompt: AnyPrompt, action: Action) -> Answer:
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
        case NumberPrompt(least=least, most=most), Attest(number=float() as number):
            answer = replace(answer, number=number)
            if least:
                referee.insist(clauses.COUNT_AGREES_WITH_THE_LOG, number >= least, least=least)
            referee.insist(clauses.ANSWER_IS_IN_RANGE, prompt.fits(answer), most=most)
            return answer
        case OptionsPrompt() as asked, Choose(choices=tuple() as choices) | Attest(choices=tuple() as choices):
            answer = replace(answer, choices=choices)
            fits = asked.fits(answer)
            referee.insist(
                clauses.ANSWER_IS_AMONG_THE_OPTIONS, fits, options=asked.options, least=asked.least, most=asked.most
            )
            return answer
    field = "choices" if isinstance(prompt, WhichPrompt) else "number" if isinstance(prompt, NumberPrompt) else "holds"
    raise referee.impossible(
        clauses.ANSWER_IS_OF_THE_KIND_ASKED, owner=prompt.seat, asked=prompt.clause, expected=(f"attest.{field}",)
    )


def plain(value: msgspec.Struct) -> dict[str, Any]:
    """A struct as it reads back from the log, so that a live state equals a replayed one."""
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(value))
    return fields
