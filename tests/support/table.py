"""A game played straight against the engine, with no database.

Every action, event and state passes through JSON on the way, and replay is compared with the live state each time.
"""

from functools import cache
from typing import get_type_hints

import msgspec

from letopis.engine.game import decide, evolve, initial, prepare, start
from letopis.engine.pending import pending
from letopis.engine.referee import Context
from letopis.engine.state import State
from letopis.missions.catalogue import AnyAction, AnyEvent, revision_of

CITED: set[str] = set()
"""The clauses that rulings have cited in the running test; see `tests/support/citations.py`."""

_EVENTS = msgspec.json.Decoder(tuple[AnyEvent, ...])


@cache
def _states(mission_id):
    mission = revision_of(mission_id, None)
    return msgspec.json.Decoder(State[mission.setup, get_type_hints(mission.play)["return"]])


class Game:
    """Actions are dicts, as on the wire. `reload=False` skips the round trips, for long random runs."""

    def __init__(self, setup, *, dice=None, reload=True):
        self.mission = revision_of(setup["mission"], setup.get("rules_revision"))
        self.dice, self.reload = dice, reload
        self.seq, self.rulings, self.actions = 0, [], []
        prepared = prepare(self.mission, msgspec.json.decode(msgspec.json.encode(setup), type=self.mission.setup))
        self.state = initial(self.mission, prepared)
        self._keep(start(self.mission, prepared, Context(1)))

    def attempt(self, action, **context):
        """The decision, accepted or refused."""
        parsed = msgspec.json.decode(msgspec.json.encode(action), type=AnyAction)
        parsed = parsed.concealed(self.state, lambda label: f"salt-{parsed.seat}-{label}")
        self._keep(decide(self.mission, self.state, parsed, Context(self.seq + 1, dice=self.dice, **context)))
        if not self.last.refused:
            self.actions.append(action)
        return self.last

    def play(self, *actions, **context):
        for action in actions:
            decision = self.attempt(action, **context)
            assert not decision.refused, [(action, each.clause, self.words(each)) for each in decision.rulings]
        return self.last

    def refuse(self, action, **context):
        """The violations of an action that must be refused, by clause."""
        decision = self.attempt(action, **context)
        assert decision.refused, f"{action} was accepted"
        return {ruling.clause: ruling for ruling in reversed(decision.rulings)}

    def answer(self, kind, **fields):
        assert self.prompt is not None, "nothing is being asked"
        return self.play({"type": kind, "seat": self.prompt.seat, **fields})

    def roll(self, *faces):
        return self.answer("roll", faces=faces)

    def choose(self, *choices):
        return self.answer("choose", choices=choices)

    def ruling(self, clause, code=None):
        """The latest ruling under a clause."""
        found = [each for each in self.rulings if each.clause == clause and code in (None, each.code)]
        assert found, f"no ruling cites {clause}"
        return found[-1]

    def words(self, ruling, language="en"):
        return self.mission.words(language, self.state.setup).ruling(ruling)

    @property
    def prompt(self):
        return self.state.prompt

    @property
    def pending(self):
        return pending(self.mission, self.state)

    @property
    def view(self):
        return self.mission.view(self.state)

    def _keep(self, decision):
        self.seq += 1
        self.last = decision
        self.rulings += decision.rulings
        CITED.update(ruling.clause for ruling in decision.rulings)
        replayed = evolve(self.state, _EVENTS.decode(msgspec.json.encode(decision.events)))
        assert replayed == decision.state, "replay differs from the live state"
        self.state = replayed
        if self.reload:
            self.state = _states(self.mission.id).decode(msgspec.json.encode(replayed))
            assert self.state == replayed, "the state did not survive being stored"
