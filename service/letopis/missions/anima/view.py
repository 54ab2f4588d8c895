"""The models as the API shows them."""

from letopis.engine.values import Value
from letopis.missions.anima.play import AnimaPlay, Status


class CharacterView(Value, frozen=True):
    """An Anima Tactics model. `moved` is for this turn, and `controller` is the enemy seat while it is hypnotised.

    While it is infiltrating it is one of its `counters`, and `commitment` is the hash that its reveal must match.
    `base` is in millimetres.
    """

    id: str
    """How actions and rulings name it."""
    seat: str
    name: str | None
    """Its name in the roster."""
    base: float
    """The diameter of its base, in millimetres."""
    status: Status
    """Where the model is."""
    ap: int
    """The Action Points that it now has."""
    lp: int | None
    """The Life Points that it now has."""
    moved: bool
    """Whether it has made its basic move this turn."""
    hidden: bool
    """Whether the model is hidden."""
    controller: str | None
    """The enemy seat that commands it, if any."""
    counters: tuple[str, ...]
    """The ids of its Infiltration counters."""
    commitment: str | None
    """The SHA-256 of `salt:number`, which fixes the real counter without telling it."""


def character_views(play: AnimaPlay) -> tuple[CharacterView, ...]:
    moved = set(play.moved)
    return tuple(
        CharacterView(
            id=model.id,
            seat=model.seat,
            name=model.card.name,
            base=model.card.base,
            status=model.status,
            ap=model.ap,
            lp=model.lp,
            moved=model.id in moved,
            hidden=model.hidden,
            controller=model.controller,
            counters=model.counters,
            commitment=model.commitment,
        )
        for model in play.models.values()
    )
