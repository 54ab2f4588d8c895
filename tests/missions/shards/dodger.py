"""A player who tries every order of moving, boarding, getting out, joining and leaving, and then to end the turn.

His conscience knows nothing of the referee's duties. It is told by the scene who must go where, and follows single
models with a tape measure or, in a game with no positions, adds up the distances that he stated for them.
"""

import math
from collections import Counter
from typing import NamedTuple

import msgspec

from letopis.engine.board import position
from letopis.engine.events import PiecesMoved
from letopis.engine.game import decide
from letopis.engine.referee import Context
from letopis.missions.catalogue import AnyAction
from tests.missions.shards.scenes import BASE, WEST

SQUAD, HERO, TRANSPORT = "R1", "R2", "R3"
"""Red's army: three units of one model each."""

WALK = 6
SLACK = 0.5
"""Two models that move by one vector do not both head exactly at the same point."""


class Owed(NamedTuple):
    """What the post demands of one model: `desire`, `pull` or `frenzy`, toward a shard or an enemy."""

    kind: str
    model: str
    goal: str


class Line(NamedTuple):
    """One way to play the phase. `gone` is how far each model has been moved or driven, and `driven` the latter."""

    state: object
    actions: tuple
    gone: Counter
    driven: Counter


class Dodger:
    def __init__(self, game, duties, *, blind):
        self.true, self.duties, self.blind = game.state, duties, blind
        if blind:
            game.do("set_board", pieces={name: None for name, piece in game.state.board.items() if not piece.marker})
        self.mission, self.start = game.mission, Line(game.state, (), Counter(), Counter())
        self.speed = game.state.play.models[TRANSPORT].card.vehicle.speed

    def endings(self, depth):
        """Each line of at most `depth` actions after which the turn may end, with the duties that it neglects."""
        lines = [self.start]
        for left in range(depth, -1, -1):
            for line in lines:
                yield from self._end(line)
            tried = (self._after(line, action) for line in lines if left for action in self._tricks(line.state))
            lines = list({self._outcome(line): line for line in tried if line}.values())

    def _outcome(self, line):
        """Lines that come to the same thing are followed up once."""
        return msgspec.json.encode([line.state, dict(line.gone), dict(line.driven)], order="sorted")

    def _end(self, line):
        moved = self._after(line, {"type": "end_phase"})
        assault = moved and self._after(moved, {"type": "end_phase"})
        if assault is None:
            return
        charges = [(0, assault)]
        for duty in (duty for duty in self.duties if duty.kind == "frenzy"):
            unit = line.state.play.unit_of(duty.model).id
            for inches in (0.5, WALK):
                charge = self._move(line.state, unit, duty.goal, inches) | {"target": duty.goal}
                charges.append((inches, self._after(assault, charge)))
        for inches, charged in charges:
            if ended := charged and self._after(charged, {"type": "end_phase"}):
                yield ended.actions, [duty for duty in self.duties if not self._is_met(duty, line, inches)]

    def _tricks(self, state):
        for unit in (SQUAD, HERO, TRANSPORT):
            for goal in dict.fromkeys(duty.goal for duty in self.duties):
                for inches in (1, self.speed if unit == TRANSPORT else WALK):
                    yield self._move(state, unit, goal, inches)
        for unit in (SQUAD, HERO):
            yield {"type": "embark_unit", "unit": unit, "transport": TRANSPORT}
            hull = position(state.board, TRANSPORT)
            yield {"type": "disembark_unit", "unit": unit} | ({"at": (hull[0] - 3.5, hull[1])} if hull else {})
            if state.board[WEST].bearer is None and self._touches(state, unit):
                yield {"type": "take_shard", "bearer": unit, "shard": WEST}
        yield {"type": "join_unit", "character": HERO, "unit": SQUAD}
        yield {"type": "leave_unit", "character": HERO}
        yield {"type": "roll_distance", "unit": SQUAD}

    def _move(self, state, unit, goal, inches):
        """Straight at the goal, stopping on contact."""
        world = self.true if self.blind else state
        start, end = self._spot(world, unit), self._spot(world, goal)
        room = max(0.0, self._gap(world, unit, goal))
        if self.blind:
            arrives = [goal] if room <= inches else []
            return {"type": "move_unit", "unit": unit, "distance": min(inches, room), "touching": arrives}
        share = min(inches, room) / max(math.dist(start, end), 1)
        return {"type": "move_unit", "unit": unit, "by": [(b - a) * share for a, b in zip(start, end, strict=True)]}

    def _after(self, line, action):
        """The line with one more action, unless that is refused. A judge waives every roll and question."""
        decision = self._decide(line.state, action)
        if decision.refused:
            return None
        gone, driven, state = line.gone.copy(), line.driven.copy(), decision.state
        inches = action.get("distance", math.hypot(*action.get("by", (0, 0))))
        moved = [model for event in decision.events if isinstance(event, PiecesMoved) for model in event.to]
        for model in (SQUAD, HERO):
            rides = TRANSPORT in moved and self._stands_as(state, model) == TRANSPORT
            steps_out = self._stands_as(line.state, model) == TRANSPORT != self._stands_as(state, model)
            gone[model] += inches * (rides or model in moved) + 2 * steps_out
            driven[model] += inches * rides
        while state.prompt is not None and state.outcome is None:
            state = self._decide(state, {"type": "waive_prompt", "seat": state.prompt.seat}).state
        return Line(state, (*line.actions, action), gone, driven)

    def _decide(self, state, action):
        return decide(self.mission, state, msgspec.convert({"seat": "red"} | action, AnyAction), Context(0))

    def _is_met(self, duty, line, charge):
        state, (kind, model, goal) = line.state, duty
        if kind == "desire" and state.board[goal].bearer is not None:
            return True
        if kind == "desire" and self._within_reach(duty, line):
            return False
        if kind == "desire" and self.blind and line.driven[model] and self._said_to_touch(TRANSPORT, line):
            return True
        if kind == "pull" and self._stands_as(state, model) == TRANSPORT:
            return 0 < self.speed <= line.driven[model] + SLACK
        gained = line.gone[model] if self.blind else self._gap(self.true, model, goal) - self._gap(state, model, goal)
        return gained + SLACK >= WALK and (kind != "frenzy" or charge == WALK)

    def _within_reach(self, duty, line):
        """With no positions, only the player's own word can show that the model could have taken its shard."""
        if not self.blind:
            return self._gap(self.true, duty.model, duty.goal) <= WALK
        return self._said_to_touch(duty.model, line)

    def _said_to_touch(self, unit, line):
        return any(action.get("unit") == unit and action.get("touching") for action in line.actions)

    def _touches(self, state, model):
        if self.blind:
            return WEST in state.play.touching.get(state.play.unit_of(model).id, ())
        return self._gap(state, model, WEST) < 0.01

    def _stands_as(self, state, name):
        """A piece itself, or the transport that it is in."""
        return name if name in state.board else TRANSPORT

    def _spot(self, state, name):
        return position(state.board, self._stands_as(state, name))

    def _gap(self, state, model, goal):
        radius = state.board[self._stands_as(state, model)].radius
        return math.dist(self._spot(state, model), self._spot(state, goal)) - radius - BASE / 2
