"""A listing read as an Anima Tactics party."""

from itertools import chain
from typing import get_args

import msgspec

from letopis.engine.phrases import Phrase
from letopis.formats.headers import Column
from letopis.formats.rosters.listing import BASE, COUNT, NAME, RULES, UNIT, BaseGame, Line, Listing, field_title
from letopis.formats.text import DASHES, fold
from letopis.missions.anima.roster import AnimaModel, AnimaRoster, AnimaUnit, Deployment

COLUMNS = (
    NAME,
    UNIT,
    COUNT,
    Column("level", ("levels", "lvl", "points", "pts", "cost", "уровень", "очки", "стоимость")),
    BASE,
    Column("lp", ("life points", "life", "жизнь", "жизни", "очки жизни")),
    Column("max_ap", ("ap", "ap max", "action points", "од", "очки действий")),
    Column("recovery", ("ap recovery", "восстановление")),
    Column("starting_ap", ("start ap", "начальные ap")),
    Column("walk", ("mo", "move", "movement", "speed", "шаг", "движение", "скорость")),
    Column("run", ("бег",)),
    Column("control_zone", ("zone", "зона контроля")),
    Column("interception_reach", ("reach", "interception", "перехват", "радиус перехвата")),
    Column("leader", ("лидер",)),
    Column("summon", ("summoned", "призванный", "призванное существо", "призыв")),
    Column("flies", ("flight", "flying", "полёт", "летает")),
    Column("deployment", ("special deployment", "расстановка")),
    RULES,
)

_DEPLOYMENTS: dict[str, Deployment] = {
    "infiltrate": "infiltrate",
    "infiltration": "infiltrate",
    "инфильтрация": "infiltrate",
    "advanced": "advanced",
    "advanceddeployment": "advanced",
    "передовая": "advanced",
    "normal": "normal",
    "обычная": "normal",
}
_TRAITS = {
    "leader": ("leader", "лидер"),
    "summon": ("summon", "summons", "summoned", "призыв", "призванный"),
    "flies": ("flight", "flies", "intangible", fold("полёт"), "летает"),
}
_KNOWN_RULES = "|".join(chain(_DEPLOYMENTS, *_TRAITS.values()))
_DEFAULTS = AnimaModel()


def build(listing: Listing) -> AnimaRoster:
    """Each model is a unit of its own, because each activates alone."""
    points = listing.checked_points()
    lines = [line for squad in listing.squads for line in squad.lines if line.count]
    read = [(line, *_model(line)) for line in lines]
    units = [unit for line, model, _ in read for unit in [AnimaUnit(name=line.name, models=(model,))] * line.count]
    _note_defaults(listing, [(line, lacking) for line, _, lacking in read])
    return AnimaRoster(points=points, units=tuple(units), warnings=listing.warnings.sentences())


def _note_defaults(listing: Listing, lacks: list[tuple[Line, list[str]]]) -> None:
    """What no model has is one remark. What only some lack may be a slip, so it names them."""
    for name in dict.fromkeys(name for _, lacking in lacks for name in lacking):
        usual = Phrase("roster_form.usual", field=field_title(name), value=getattr(_DEFAULTS, name))
        without = [line.name for line, lacking in lacks if name in lacking]
        if len(without) == len(lacks):
            listing.warnings.note(Phrase("roster_form.usual_for_all"), usual)
        else:
            listing.warnings.note(Phrase("roster_form.usual_for_some", usual=usual), *without)


def _model(line: Line) -> tuple[AnimaModel, list[str]]:
    """The model, and the fields that its line does not give."""
    recovery, maximum = _pair(line.text("max_ap")) or ("", line.text("max_ap"))
    walk, run = _pair(line.text("walk")) or (line.text("walk"), "")
    level = None if line.points is None else f"{line.points / line.count:g}"
    facts = {
        "base": line.decimal("base", 1, 1000),
        "level": line.integer("level", 0, 1000, level),
        "lp": line.integer("lp", 1, 1000),
        "max_ap": line.integer("max_ap", 0, 1000, maximum),
        "recovery": line.integer("recovery", 0, 1000, line.text("recovery") or recovery),
        "walk": line.decimal("walk", 0, 1000, walk),
        "run": line.decimal("run", 0, 1000, line.text("run") or run),
        "control_zone": line.decimal("control_zone", 0, 1000),
        "interception_reach": line.decimal("interception_reach", 0, 1000),
    }
    no_lp = {"lp": None} if line.text("lp") in DASHES else {}
    model = msgspec.structs.replace(
        _DEFAULTS,
        **{name: value for name, value in facts.items() if value is not None},
        **no_lp,
        name=line.name,
        starting_ap=line.integer("starting_ap", 0, 1000),
        **{trait: line.facts.flag(trait) or not line.keywords.isdisjoint(words) for trait, words in _TRAITS.items()},
        deployment=_deployment(line),
    )
    line.warn_of_unused_rules(_KNOWN_RULES)
    if model.recovery > model.max_ap and recovery:
        line.object_to("max_ap", Phrase("rosters.recovery_first", cell=line.facts.quote("max_ap")))
    return model, [name for name, value in facts.items() if value is None and name not in no_lp]


def _pair(written: str) -> list[str]:
    """The halves of "3/4", which is how a card prints recovery and maximum AP, and walk and run."""
    return written.split("/") if written.count("/") == 1 else []


def _deployment(line: Line) -> Deployment:
    written = fold(line.text("deployment"))
    if written and written not in _DEPLOYMENTS:
        line.object_to(
            "deployment",
            Phrase("rosters.one_of", cell=line.facts.quote("deployment"), choices=list(get_args(Deployment))),
        )
    return next((kind for word, kind in _DEPLOYMENTS.items() if word in {written, *line.keywords}), "normal")


def _figures(model: AnimaModel) -> dict[Phrase | str, object]:
    return {
        Phrase("rosters.heading.base"): f"{model.base:g}",
        Phrase("rosters.heading.level"): model.level,
        "LP": model.lp,
        "AP": f"{model.recovery}/{model.max_ap}",
        Phrase("rosters.heading.move"): f"{model.walk:g}/{model.run:g}",
        Phrase("rosters.heading.leader"): "+" if model.leader else None,
    }


BASE_GAME = BaseGame(
    title="Anima Tactics",
    roster_type=AnimaRoster,
    columns=COLUMNS,
    telltales=frozenset({"lp", "max_ap", "recovery", "run", "control_zone", "leader"}),
    build=build,
    profile=_figures,
)
