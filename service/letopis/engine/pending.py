"""Who owes what, and what each seat may do now."""

from letopis.engine.mission import AnyMission, Offer
from letopis.engine.prompts import ActionPrompt, AnyPrompt
from letopis.engine.replies import may_be_left_out
from letopis.engine.rulings import Remark
from letopis.engine.state import AnyState
from letopis.engine.values import Value

_SET_BOARD, _CONCEDE = Offer("set_board"), Offer("concede")
_BARRED_BY_DICE = {"either": (), "table": ("request_roll",), "service": ("roll", "scatter")}


class Pending(Value, frozen=True):
    """The prompt that blocks play, the duties to be met before the phase ends, and each seat's possible actions."""

    prompt: AnyPrompt | None
    duties: tuple[Remark, ...]
    actions: dict[str, tuple[Offer, ...]]


def pending(mission: AnyMission, state: AnyState) -> Pending:
    actions: dict[str, tuple[Offer, ...]] = dict.fromkeys(state.score, ())
    if state.outcome is not None:
        return Pending(None, (), actions)
    for seat in state.seats:
        offers = mission.offers(state, seat) if state.prompt is None else _answers(state, state.prompt, seat)
        actions[seat] = (*offers, _SET_BOARD, _CONCEDE) if mission.has_board else (*offers, _CONCEDE)
    return Pending(state.prompt, tuple(mission.duties(state)), actions)


def _answers(state: AnyState, prompt: AnyPrompt, seat: str) -> list[Offer]:
    return [
        Offer(kind, prompt.choices if isinstance(prompt, ActionPrompt) and kind == prompt.action else {})
        for kind in ((*prompt.answers, "decline") if may_be_left_out(state) else prompt.answers)
        if seat == prompt.seat and kind not in _BARRED_BY_DICE[state.setup.dice]
    ]
