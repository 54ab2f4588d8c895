"""How a game of Football stands. The artifact and the altars are pieces on the board."""

from letopis.engine.referee import Referee
from letopis.engine.state import State
from letopis.engine.values import Point, Value
from letopis.missions.anima.play import AnimaPlay, Character, muster
from letopis.missions.football.setup import FootballSetup

ARTIFACT = "artifact"


class PassFlight(Value, frozen=True):
    """A pass, with its line if both positions were known."""

    passer: str
    """The id of the model that passed."""
    receiver: str
    """The id of the model that it is passed to."""
    line: tuple[Point, Point] | None = None
    """The two ends of the pass."""


class FootballPlay(AnimaPlay, frozen=True, kw_only=True):
    """`arrivals` are the models whose move this turn ended after the artifact came to rest."""

    high_roller: str | None = None
    last_pass: PassFlight | None = None
    arrivals: tuple[str, ...] = ()


FootballState = State[FootballSetup, FootballPlay]
FootballReferee = Referee[FootballSetup, FootballPlay]


def new_play(setup: FootballSetup) -> FootballPlay:
    return FootballPlay(models=muster(setup))


def altar_of(seat: str) -> str:
    return f"altar.{seat}"


def carrier_of(state: FootballState) -> str | None:
    artifact = state.board.get(ARTIFACT)
    return None if artifact is None else artifact.bearer


def can_carry(model: Character) -> bool:
    return bool(model.lp)
