"""The armies as the picture and the pages show them."""

from collections.abc import Callable, Iterable, Iterator
from typing import get_args

from msgspec.structs import replace

from letopis.engine.display import Display, Figure, FigureStat
from letopis.missions.wh40k.battle import Battle, FieldedUnit
from letopis.missions.wh40k.profile import profile
from letopis.missions.wh40k.roster import HullSide
from letopis.missions.wh40k.transports import capacity, may_board

_SAVES = ("save", "invulnerable")


def base_display(battle: Battle, badges: Callable[[FieldedUnit, list[str]], Iterable[str]]) -> Display:
    """`badges` adds the mission's to those that a unit has here."""

    def figure(unit: FieldedUnit) -> Figure:
        changes = (change for model in unit.models for change in profile(battle, model).changes)
        stats = [
            *([FigureStat(unit.station, unit.within)] if unit.within else []),
            *dict.fromkeys(
                FigureStat(each.of, each.after, "roll" if each.of in _SAVES else "plain") for each in changes
            ),
            *(FigureStat(kind, inches, "inches") for kind, inches in battle.distances.get(unit.id, {}).items()),
        ]
        states: list[str] = [] if unit.station == "table" or unit.within else [unit.station]
        if unit.models and (hindrance := battle.hindrance(unit)):
            states.append(hindrance)
        gone = unit.station == "destroyed"
        return Figure(unit.id, unit.seat, unit.name, gone=gone, stats=tuple(stats), badges=tuple(badges(unit, states)))

    units = battle.units.values()
    transports = tuple(unit.id for unit in units if unit.type == "vehicle" and unit.models and capacity(battle, unit))
    waiting = [unit for unit in units if unit.station == "undeployed"]

    def berths(unit: FieldedUnit) -> tuple[str, ...]:
        own = (each for each in (battle.units[id] for id in transports) if each.seat == unit.seat)
        return tuple(each.id for each in own if may_board(battle, unit, each))

    return Display(
        tuple(model for unit in units for model in _models(battle, unit)),
        tuple(map(figure, units)),
        candidates={
            **dict.fromkeys(("target", "character", "caused"), tuple(battle.units)),
            **dict.fromkeys(("transport", "deploy_unit.aboard", "aboard.value"), transports),
            "aboard": tuple(unit.id for unit in waiting if berths(unit)),
            **{f"aboard.{unit.id}": berths(unit) for unit in waiting},
            **{f"transport.{unit.id}": found for unit in battle.on_table() if (found := berths(unit))},
            "by": tuple(unit.id for unit in units if unit.station != "destroyed"),
        },
    )


def _models(battle: Battle, unit: FieldedUnit) -> Iterator[Figure]:
    firsts: dict[object, str] = {}
    for model in (battle.models[id] for id in unit.models):
        first = firsts.setdefault(replace(model, id="", card=replace(model.card, id=None)), model.id)
        like = None if first == model.id else first
        piece, vehicle = battle.piece(model.id), model.card.vehicle
        all_round = get_args(HullSide) if piece.length else ()
        yield Figure(
            model.id,
            unit.seat,
            model.card.name,
            unit.id,
            base=piece.base,
            length=piece.length,
            faces=vehicle is not None,
            doors=vehicle.access_points or all_round if vehicle and vehicle.capacity else (),
            like=like,
            wounds=model.wounds,
        )
