"""How a game of Leaders stands."""

from letopis.engine.referee import Referee
from letopis.engine.state import State
from letopis.missions.anima.play import AnimaPlay, Character, muster
from letopis.missions.leaders.setup import LeadersSetup

ALTAR = "altar"


class LeadersPlay(AnimaPlay, frozen=True, kw_only=True):
    """`lines` lists each seat's leaders, the present one last; only succession makes it longer than one.

    `approaches` is how near the centre each seat's leader has come this turn, or None if the board cannot say.
    """

    lines: dict[str, tuple[str, ...]]
    zone_turns: dict[str, int]
    approaches: dict[str, float | None] = {}

    def leader(self, seat: str) -> Character | None:
        return self.models[self.lines[seat][-1]] if self.lines[seat] else None

    def leads(self, model: str) -> bool:
        return any(line[-1:] == (model,) for line in self.lines.values())


LeadersState = State[LeadersSetup, LeadersPlay]
LeadersReferee = Referee[LeadersSetup, LeadersPlay]


def new_play(setup: LeadersSetup) -> LeadersPlay:
    seats = [entrant.seat for entrant in setup.seats]
    return LeadersPlay(models=muster(setup), lines=dict.fromkeys(seats, ()), zone_turns=dict.fromkeys(seats, 0))


def has_fallen(model: Character) -> bool:
    """A model that fights on at 0 LP is a casualty all the same (LA7)."""
    return model.status == "dead" or model.lp == 0
