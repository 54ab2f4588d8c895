"""How lists spell Warhammer 40,000's unit types, rules and sides. Each pattern is for folded text."""

from letopis.missions.wh40k.roster import HullSide, ReserveMode, SpecialRule, UnitType

# The first that fits wins: a "Vehicle (Walker)" is a walker, and a "Jump Monstrous Creature" a monster.
TYPES: dict[UnitType, str] = {
    "walker": "walker|шагоход",
    "vehicle": "vehicle|tank|skimmer|transport|flyer|техника|машина|танк|транспорт|скиммер",
    "monster": "monst|dreadnought|gargantuan|^[fj]?mc(ch)?$|монстр",
    "jetbike": "jetbike|джетбайк",
    "bike": "bike|байк|мотоцикл",
    "beast": "beast|cavalry|звер|кавалерия",
    "jump_infantry": "jump|прыж",
    "artillery": "artillery|артиллерия",
    "infantry": "infant|primarch|paragon|swarm|^in(ch)?$|пехота",
}
SPECIAL_RULES: dict[SpecialRule, str] = {
    "fearless": "fearless|бесстраш.*",
    "scout": r"scouts?\d*|скаут.*",
    "infiltrate": "infiltrat(e|ors?|ion)|инфильтра.*",
    "deep_strike": "deepstrike|дипстрайк|глубокийудар",
    "fleet": "fleet(of(foot|claw))?|проворство",
    "furious_charge": "furiouscharge|яростнаяатака",
    "counter_attack": "counterattack|контратака",
    "independent_character": "independentcharacter|независимыйперсонаж",
    "always_regroups": "alwaysregroups|andtheyshallknownofear|инепознаютонистраха",
    "first_turn_arrival": "firstturnarrival|droppodassault",
}
RESERVES: dict[ReserveMode, str] = {
    "deep_strike": "deepstrike|дипстрайк|глубокийудар",
    "outflank": "outflank|аутфланг",
    "reserve": "^(reserves?|yes|резерв|да)$",
    "none": "^(none|no|нет|)$",
}
SIDES: dict[HullSide, str] = {
    "front": "front|лоб|перед",
    "left": "left|side|лев|борт",
    "right": "right|side|прав|борт",
    "rear": "rear|back|корм|зад",
}
_CATEGORIES: dict[UnitType, str] = {
    "walker": "(vehicle)?walker|шагоход",
    "vehicle": "vehicle|техника",
    "monster": "monster|(flying|jump)?monstrous(creature)?|gargantuancreature|монстр|(монструозн|чудовищн)..существ.",
    "jetbike": "(eldar)?jetbiker?|джетбайк|(реактивн..|грави)(мотоцикл|байк)",
    "bike": "biker?|байк(ер)?|мотоцикл(ист)?",
    "beast": "beast|cavalry|beasts?(and|or)?cavalry|cavalry(and|or)?beast|звер[ьи]|кавалерия|звериикавалерия",
    "jump_infantry": "jump(infantry|pack|troop|packinfantry)?|infantryjump|прыжков..(пехота|ран(ец|цы)|войска)",
    "artillery": "artillery|артиллерия",
    "infantry": "infantry|пехота",
}
CATEGORIES = {kind: f"(unittype)?({words})[sиы]?(units?)?" for kind, words in _CATEGORIES.items()}
"""A category or keyword gives a type only if the whole of it does, since "Monster Hunter" is no monster."""
