"""The engine's contract: start a game, decide an action, evolve a state."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from letopis.engine import clauses
from letopis.engine.actions import (
    Action,
    Attest,
    Choose,
    Decline,
    Reply,
    ReportRoll,
    ReportScatter,
    RequestRoll,
    SetBoard,
    WaivePrompt,
)
from letopis.engine.agenda import Agenda, Refused
from letopis.engine.events import Event
from letopis.engine.mission import AnyMission
from letopis.engine.officials import OFFICIAL_RULES
from letopis.engine.phrases import Phrase
from letopis.engine.referee import Context, Referee
from letopis.engine.replies import assumed_answer, insist_on_owner, leave_out, may_be_left_out, take_reply
from letopis.engine.rulings import Clause, Ruling
from letopis.engine.state import AnyState, Setup, State
from letopis.engine.values import Invalid

SHARED_ACTIONS: tuple[type[Action], ...] = (
    *(ReportRoll, ReportScatter, RequestRoll, Choose, Attest, Decline),
    *OFFICIAL_RULES,
    WaivePrompt,
)
_ANSWERS = Reply | WaivePrompt


class Decision(Struct, frozen=True):
    """Events, rulings and the state after them. A refusal has only its violations, and the state as it was."""

    state: AnyState
    events: tuple[Event, ...]
    rulings: tuple[Ruling, ...]
    refused: bool = False


def prepare(mission: AnyMission, setup: Setup) -> Setup:
    """The set-up with every default resolved, as the first entry pins it. Raises `Invalid`."""
    setup.table.validate()
    names = [entrant.seat for entrant in setup.seats]
    for index, seat in enumerate(names):
        if seat in names[:index]:
            raise Invalid(f"seats[{index}].seat", Phrase("setup.seat_twice", seat=seat))
    prepared: Setup = mission.prepare(setup)
    return prepared


def initial(mission: AnyMission, setup: Setup) -> AnyState:
    """The state before the first event, for a prepared set-up."""
    setup = replace(setup, options=setup.options.in_force())
    return State(setup, mission.play(setup), {entrant.seat: 0 for entrant in setup.seats}, mission.revision)


def start(mission: AnyMission, setup: Setup, context: Context) -> Decision:
    """Open a game on a prepared set-up. A table on which the mission is impossible is refused."""
    return _work(mission, initial(mission, setup), context, None, lambda agenda: agenda.do(mission.begin))


def decide(mission: AnyMission, state: AnyState, action: Action, context: Context) -> Decision:
    """What an action leads to, up to the next prompt. Pure: dice come in with the action or the context."""

    def act(agenda: Agenda) -> None:
        agenda.do(partial(_take, mission, agenda, action))
        if state.prompt is None:
            return
        if (waived := isinstance(action, WaivePrompt)) or (isinstance(action, Decline) and may_be_left_out(state)):
            answer = assumed_answer(state.prompt, "judged" if waived else "attested")
            agenda.skip() if answer is None else agenda.answer(answer)

    decision, asked = _work(mission, state, context, action.seat, act), state.prompt
    if asked is not None and isinstance(action, SetBoard) and decision.state.prompt != asked and not context.judged:
        # The new positions answer or change the question, which only its owner may do.
        owner = partial(insist_on_owner, prompt=asked, action=action)
        if (checked := _work(mission, state, context, action.seat, lambda agenda: agenda.do(owner))).refused:
            return checked
    return decision


def evolve(state: AnyState, events: Iterable[Event]) -> AnyState:
    """Replay: fold events into a state. No rule is consulted."""
    for event in events:
        state = event.apply(state)
    return state


def _work(
    mission: AnyMission, state: AnyState, context: Context, seat: str | None, act: Callable[[Agenda], object]
) -> Decision:
    agenda = Agenda(mission, state, context, seat)
    try:
        act(agenda)
        agenda.run()
    except Refused as refusal:
        violations = tuple(
            replace(ruling, id=f"{context.seq}.{index}", dice=(), cause=_if_logged(ruling.cause, context.seq))
            for index, ruling in enumerate(refusal.violations, context.first)
        )
        return Decision(state, (), violations, refused=True)
    return Decision(agenda.state, tuple(agenda.events), tuple(agenda.rulings))


def _if_logged(ruling: str | None, seq: int) -> str | None:
    """A refusal keeps none of its entry's other rulings, so it cannot cite one."""
    return None if ruling is None or ruling.startswith(f"{seq}.") else ruling


def _take(mission: AnyMission, agenda: Agenda, action: Action, referee: Referee[Any, Any]) -> None:
    state, kind = referee.state, type(action)
    official = OFFICIAL_RULES.get(kind)
    referee.insist(clauses.SEAT_IS_IN_THE_GAME, action.seat in state.score, action.seat)
    if state.outcome is not None and not (official and referee.context.judged):
        raise referee.impossible(Clause(state.outcome.clause, "game_over"))
    if action.seat in state.withdrawn and action.authority == "seat" and not referee.context.judged:
        raise referee.impossible(clauses.SEAT_IS_IN_THE_GAME, action.seat)
    if kind not in mission.rules and kind not in SHARED_ACTIONS:
        raise referee.impossible(clauses.ACTION_IS_OF_THE_MISSION, action=action.type)

    if official is not None:
        official(referee, mission, action)
    elif state.prompt is None:
        referee.insist(clauses.SOMETHING_WAS_ASKED, not isinstance(action, _ANSWERS))
        mission.rules[kind](referee, action)
    elif isinstance(action, WaivePrompt):
        facts = {"asked": state.prompt.clause, "key": state.prompt.key}
        referee.record(clauses.PROMPT_WAIVED, "applied", (), {**facts}, origin="judged", seat=state.prompt.seat)
    elif isinstance(action, Decline) and may_be_left_out(state):
        leave_out(referee, state.prompt, action)
    elif answer := take_reply(referee, state.prompt, action):
        agenda.answer(answer)
    elif isinstance(action, RequestRoll):
        agenda.rolling = "all" if action.all else "one"
