"""The models as the API shows them."""

from letopis.engine.values import Value
from letopis.missions.anima.play import AnimaPlay, Status


class CharacterView(Value, frozen=True):
    """An Anima Tactics model. `moved` is for this turn, and `controller` is the enemy seat while it is hypnotised.

    While it is infiltrating it is one of its `counters`, and `commitment` is the hash that its reveal must match.
    `base` is in millimetres.
    """

    id: str
    seat: str
    name: str | None
    base: float
    status: Status
    ap: int
    lp: int | None
    moved: bool
    hidden: bool
    controller: str | None
    counters: tuple[str, ...]
    commitment: str | None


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
