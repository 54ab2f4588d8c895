"""An army list in text, as the official app, BattleScribe and New Recruit export it, or as a player types it.

A line with a cost is a unit, unless it is the list's title, a section's heading or the total. What is indented or
bulleted under a unit is its models or its wargear. Such a list has no characteristics.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import MAX_NAME_LENGTH, Invalid
from letopis.formats.rosters.listing import Line, Listing, Squad, check_model_count
from letopis.formats.rosters.names import is_same, is_weapon_name, words
from letopis.formats.rows import Row
from letopis.formats.source import Source
from letopis.formats.text import fold, shorten, tidy
from letopis.formats.uploads import UploadTooLarge

MAX_LINES = 10_000

_LINE_READ = 1000
_FIGURE = r"(?<![\d.,])(\d{1,3}(?:[ ,.']\d{3})(?!\d)|\d{1,6}(?:[.,]\d\d?)?)"
_COST = re.compile(rf"(\+ ?)?{_FIGURE} ?(?:pts?|points?|levels?|lvl|очк(?:о|а|ов|и)|оч|птс|ур)\b\.?", re.IGNORECASE)
_BARE_COST = re.compile(rf"()(?:(?<=[(\[])|(?<=[-–—=:] )){_FIGURE}(?=[)\]]?$)|^()(\d{{2,4}})(?= [-–—] )")
_TOTAL = re.compile(r"\W*(grand |army )?(total|итого|всего|сумма)\b(?P<rest>[^\d]{0,30}(\d.*)?)", re.IGNORECASE)
_BULLET = re.compile(r"(\s*)((?:\. ?)+|[•◦▪·*–—-](?![*-])\s*|\d{1,2}[.)] )?")
_DECORATED = re.compile(r"[+#=]|--")
_COUNT = re.compile(
    r"(\d{1,4})(?: ?[xх×] | ?×| )(\D.*)|(.+?),? \(?(?:[xх×] ?(\d{1,4})|(\d{1,4}) (?:models|модел\w+))\)?"
)
_SIZE = re.compile(r"[(\[](?:[^()\[\]]*, )?(\d{1,4})(?:#| models?\b| модел)")
"""A unit's size in the brackets of its cost: "(10 models, 170 pts)"."""
_ROLES = (
    r"(epic)?(hero(es)?|characters?|hq|leaders?|lordsofwar|штаб|командиры|персонаж[иа]?|герои)"
    r"|(?P<machine>vehicles?|monsters?|(dedicated)?transports?|flyers?|техника|транспорт|монстры)"
    r"|(?P<others>troops?|elites?|fastattack|heavysupport|battleline|infantry|beasts?|mounted|swarms?|fortifications?"
    r"|(other|allied)(datasheets|units)|configuration|войска|пехота|элита|быстраяатака|(тяжелая)?поддержка|основа)"
)
_ROLE = re.compile(_ROLES)
_SLOT = re.compile(rf"(char|{_ROLES})\d*")
_SETTING = re.compile(
    r"(\d\. )?(battle size|strike force$|incursion$|onslaught$|combat patrol$"
    r"|(points? )?limit|detachment|лимит|формат)",
    re.IGNORECASE,
)
_PROPERTY = re.compile(r"enhancements?|categories|rules|selections|abilities|warlord\w*|relics?|wargear|weapons?|unit"
    r"|profiles|upgrades?|улучшени[ея]|правила|снаряжение|оружие")  # fmt: skip


class _Item(Struct):
    """A line, taken apart. `depth` grows with its indent and its bullet, and `rest` is what follows its name."""

    number: int
    text: str
    depth: int
    bulleted: bool
    name: str
    count: int | None
    cost: float | None
    rest: str


def is_text_list(text: str) -> bool:
    """Whether a text that has no header gives costs as an army list does, or has such a list's counted bullets."""
    lines = [line[:_LINE_READ].strip() for line in text[:100_000].split("\n")]
    is_plain = any(_COST.search(line) or re.match(r"[•◦] ?\d+x ", line) for line in lines)
    return is_plain or sum(_BARE_COST.search(line) is not None for line in lines) > 1


def list_text(source: Source) -> Listing:
    items = list(_items(source.text))
    totals = [item for item in items if _TOTAL.fullmatch(item.text) and item.cost is not None]
    costed = [item for item in items if item.cost is not None and not _is_label(item)]
    title = _title(items, costed)
    costed = [item for item in costed if item is not title]
    if not costed:
        raise Invalid("file", Phrase("rosters.no_units_in_text"))
    top = min(item.depth for item in costed)
    units = {item.number for item in costed if item.depth == top}
    check_model_count(len(units))
    squads, role, index = [], "", 0
    while index < len(items):
        item, index = items[index], index + 1
        if item.number in units:
            details = list(takewhile(lambda each: _is_detail(each, top), items[index:]))
            squads.append(_squad(item, details, role, source))
            index += len(details)
        elif _ROLE.fullmatch(fold(item.name)):
            role = fold(item.name)
        elif item is not title and not (totals and item is totals[-1]):
            source.pass_over(
                item.number, item.text, routine=item.count is None and (item.cost is None or _is_label(item))
            )
    outer = next((item for item in items if item.cost is not None and "++" in item.text), None)
    stated = totals[-1] if totals else title or outer
    spent = sum(item.cost or 0 for item in costed if item.number in units)
    return Listing(tuple(squads), spent, stated.cost if stated else None, source.warnings)


def _items(text: str) -> Iterator[_Item]:
    if text.count("\n") > MAX_LINES:
        raise UploadTooLarge("file", Phrase("rosters.limit.lines", limit=MAX_LINES))
    lines = [re.sub(r"\*\*|\[/?[biu]\]", "", line[:_LINE_READ]).expandtabs(4) for line in text.split("\n")]
    has_words = any(_COST.search(line) and not _TOTAL.fullmatch(line) for line in lines[1:])
    for number, line in enumerate(lines, 1):
        start = _BULLET.match(line)
        assert start, "the pattern matches any text"
        if not fold(said := tidy(line[start.end() :])):
            continue
        mark = start[2] or ""
        depth = len(start[1]) + (2 * mark.count(".") if mark.startswith(".") else 2 * bool(mark)) + ("◦" in mark)
        yield _item(number, said, depth, bool(mark), has_words)


def _item(number: int, text: str, depth: int, bulleted: bool, has_words: bool) -> _Item:
    """`has_words` tells whether the list writes "pts" after its costs. If so, a bare figure is no cost."""
    slot, colon, after = text.partition(": ")
    line = after if colon and _SLOT.fullmatch(fold(slot)) else text
    is_total = _TOTAL.fullmatch(line) is not None
    found = _COST.search(line) or (re.search(f"(){_FIGURE}", line) if is_total else None)
    found = found or (None if has_words else _BARE_COST.search(line))
    name, _, rest = line.partition(":")
    cost = size = None
    if found and not found[1] and not _PROPERTY.fullmatch(fold(name)):
        cost = float(re.sub(r"[ ,.'](?=\d{3})", "", found[2] or found[4]).replace(",", "."))
        before, rest = line[: found.start()], line[found.end() :]
        # The cost may share its brackets with others: "Captain [5 PL, 90pts, -1CP]".
        name = re.sub(r"[(\[][^()\[\]]*$", "", before)
        size = _SIZE.match(line, len(name))
        rest = re.sub(r"^[^()\[\]]*[)\]]", "", rest) if name != before else rest
        if name == before and ", " in name and not re.search(r", [xх×] ?\d", name):
            name, _, rest = name.partition(", ")
        elif depth and fold(name.partition(":")[2]):
            name, _, rest = name.partition(":")
        elif not fold(name):
            name, _, rest = rest.partition(",")
    name = re.sub(r"\[[^\[\]]*\]", "", name).strip(" +#=:,-–—")
    counted = _COUNT.fullmatch(name)
    count = int(counted[1] or counted[4] or counted[5]) if counted else int(size[1]) if size else None
    name = shorten((counted[2] or counted[3] if counted else name).strip(), MAX_NAME_LENGTH)
    return _Item(number, text, depth, bulleted, name, count, cost, rest.strip(" :,-–—"))


def _is_label(item: _Item) -> bool:
    """Whether this is a heading, a total or a setting, whose cost is not a unit's."""
    is_heading = _DECORATED.match(item.text) or _ROLE.fullmatch(fold(item.name))
    return bool(is_heading or _TOTAL.fullmatch(item.text) or _SETTING.match(item.name) or not fold(item.name))


def _title(items: Sequence[_Item], costed: Sequence[_Item]) -> _Item | None:
    """The first line with a cost names the army if it holds nothing itself, and stands for all that follows."""
    if len(costed) < 2 or (first := costed[0]).count or first.rest or first.name == costed[1].name:
        return None
    top = min(item.depth for item in costed[1:])
    between = [item for item in items if first.number < item.number < costed[1].number]
    if first.depth > top or (between and between[0].depth > first.depth):
        return None
    above = [item for item in items if item.number < first.number]
    if any(_ROLE.fullmatch(fold(item.name)) or item.cost is not None for item in above):
        return None
    others = [item.cost or 0 for item in costed[1:] if item.depth == top]
    is_set_off = costed[1].number > first.number + 1 and costed[-1].number - costed[1].number != 2 * len(others) - 2
    is_sum = first.cost == sum(others) or (is_set_off and (first.cost or 0) > sum(others))
    is_named = re.search(r"\b(roster|list|ростер|список)\b", first.name, re.IGNORECASE)
    return first if is_sum or is_named or any(_ROLE.fullmatch(fold(item.name)) for item in between) else None


def _is_detail(item: _Item, top: int) -> bool:
    return item.depth > top or (item.cost is None and _PROPERTY.fullmatch(fold(item.name)) is not None)


def _squad(unit: _Item, details: Sequence[_Item], role: str, source: Source) -> Squad:
    kind = _ROLE.fullmatch(role)
    is_single = kind is not None and not kind["others"]
    models = _models(unit, details, is_single, source)
    if unit.count and sum(count for _, count in models) != unit.count:
        models = [(unit.name, unit.count)]
    if not models:
        models = [(unit.name, 1)]
        if not is_single:
            source.warnings.add(Phrase("rosters.warning.unit_without_models"), unit.name)
    said = [role, *re.split("[,;]", unit.rest)]
    said += (word for item in details for word in (item.name, *re.split("[,;]", item.rest)))
    keywords = frozenset(filter(None, map(fold, said[:200])))
    points = unit.cost if len(models) == 1 else None
    lines = (Line(name, count, Row(0, {}), source.warnings, keywords, points) for name, count in models)
    return Squad(unit.name, tuple(lines), unit.cost)


def _models(unit: _Item, details: Sequence[_Item], is_single: bool, source: Source) -> list[tuple[str, int]]:
    """A detail is a model if it has wargear of its own. Where none has, only their names and counts can tell."""
    top = min((item.depth for item in details), default=0)
    candidates, equipped = [], set()
    for item, below in zip(details, (*details[1:], None), strict=False):
        if item.depth == top and item.count != 0 and fold(item.name) and not _PROPERTY.fullmatch(fold(item.name)):
            has_gear = below is not None and below.depth > top and (below.bulleted or " with " in below.text)
            candidates.append(item)
            if (has_gear or item.rest) and not is_weapon_name(item.name):
                equipped.add(item.number)
    counted = [item for item in candidates if item.count and not is_weapon_name(item.name)]
    if equipped and (counted or not is_single):
        models = equipped.union(item.number for item in counted)
        return [(item.name, item.count or 1) for item in candidates if item.number in models]
    # Beside weapons, one or two of something are more of a single model's wargear: "1x Bio-plasma".
    is_armed = any(item.count and is_weapon_name(item.name) for item in candidates)
    is_gear = is_armed and all((item.count or 0) <= 2 and not words(item.name) & words(unit.name) for item in counted)
    if counted and not is_single and not is_gear:
        if unit.count is None:
            source.warnings.add(Phrase("rosters.warning.models_or_wargear"), *(item.name for item in counted))
        return [(item.name, item.count or 1) for item in counted]
    inline = (_COUNT.fullmatch(part.strip()) for part in unit.rest.split(","))
    return [(each[2], int(each[1])) for each in inline if each and int(each[1] or 0) and is_same(each[2], unit.name)]
