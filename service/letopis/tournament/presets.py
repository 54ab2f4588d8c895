"""The usual ways of scoring, by name."""

from typing import Literal

from letopis.tournament.pack import TWENTY_NIL
from letopis.tournament.settings import Scoring

Preset = Literal["win-draw-loss", "20-0", "score-as-points"]

PRESETS: dict[Preset, Scoring] = {
    "win-draw-loss": Scoring(),
    "20-0": Scoring("margin", bands=TWENTY_NIL),
    "score-as-points": Scoring("score"),
}
