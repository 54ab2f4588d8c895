"""What the table calls a game's seats, units and models. The log knows them only by id."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from letopis.engine.display import Display
from letopis.engine.values import Value

Noun = Literal["player", "unit", "model"]


class Named(Value, frozen=True):
    """A seat, a unit or a model that has a name. `tag` tells it from its namesakes, if it has any."""

    id: str
    noun: Noun
    name: str
    tag: str | None = None

    @property
    def label(self) -> str:
        """As it stands by itself, on a button or in a list: "Rhino", or "Trooper (R1b)"."""
        return self.name if self.tag is None else f"{self.name} ({self.tag})"


def figure_names(display: Display) -> dict[str, Named]:
    """A model with no name goes by its unit's, and a unit of one model by that model's."""
    sizes = Counter(model.unit for model in display.models)
    lone = {model.unit: model for model in display.models if sizes[model.unit] == 1}
    units = {unit.id: unit.name or (lone[unit.id].name if unit.id in lone else None) for unit in display.units}
    models = {model.id: model.name or units.get(model.unit or "") for model in display.models if model.id not in units}
    # The only model of a unit is no namesake of that unit.
    twins = {model.id for unit, model in lone.items() if unit in units and models.get(model.id) == units[unit]}
    taken = Counter((name or id).casefold() for id, name in (models | units).items() if id not in twins)
    return {
        id: Named(id, "unit" if id in units else "model", name, id if taken[name.casefold()] > 1 else None)
        for id, name in (models | units).items()
        if name and name != id
    }


def player_names(seats: Mapping[str, str], players: Mapping[str, str]) -> dict[str, Named]:
    """`seats` gives the word for each seat, which stands in for a missing name and tells namesakes apart."""
    taken = Counter(players.get(seat, word).casefold() for seat, word in seats.items())
    return {
        seat: Named(seat, "player", name, seats[seat] if taken[name.casefold()] > 1 else None)
        for seat, name in players.items()
    }
