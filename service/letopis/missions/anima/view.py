"""The models as the API, the picture and the pages show them."""

from collections.abc import Collection, Mapping
from typing import Any

from letopis.engine.display import Display, Figure, FigureStat, MarkerSign
from letopis.engine.state import State
from letopis.engine.values import Value
from letopis.missions.anima.counters import COUNTER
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


def base_display(state: State[Any, Any], signs: Mapping[str, MarkerSign], leaders: Collection[str] = ()) -> Display:
    """`signs` are those of the mission's own markers."""
    markers = [piece for piece in state.board.values() if piece.marker]

    def figure(model: CharacterView) -> Figure:
        stats: list[FigureStat] = []
        badges: list[str] = [model.status]
        if model.status == "on_table":
            stats = [FigureStat("ap", model.ap, "amount"), FigureStat("lp", model.lp, "amount")]
            stats.append(FigureStat("controller", model.controller))
            states = {"leader": model.id in leaders, "hidden": model.hidden, "moved": model.moved}
            badges = [marker.id for marker in markers if marker.bearer == model.id]
            badges += [code for code, holds in states.items() if holds]
        return Figure(
            model.id,
            model.seat,
            model.name,
            base=model.base,
            gone=model.status == "dead",
            emblem="crown" if model.id in leaders else None,
            stats=tuple(stat for stat in stats if stat.value is not None),
            badges=tuple(badges),
        )

    models = tuple(map(figure, character_views(state.play)))
    return Display(
        models,
        signs={COUNTER: MarkerSign("question"), **signs},
        finished=state.play.finished,
        candidates={
            "by": tuple(model.id for model in models if not model.gone),
            "counter": tuple(marker.id for marker in markers if marker.kind == COUNTER),
        },
    )
