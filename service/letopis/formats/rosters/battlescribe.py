"""The XML that BattleScribe and New Recruit save, from format 1.15 on, as a tree of selections."""

import math
import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import MAX_NAME_LENGTH, Invalid
from letopis.formats.grids import is_workbook
from letopis.formats.source import Source
from letopis.formats.text import at_line, fold, shorten, tidy
from letopis.formats.uploads import UploadTooLarge, check_size, is_archive, unpack
from letopis.formats.warnings import Warnings

# A roster of 3,000 points has about 20,000 tags and 50,000 attributes.
MAX_TAGS = 300_000
MAX_ATTRIBUTES = 600_000
MAX_DEPTH = 30

_OTHER_DOCUMENTS = ("catalogue", "gameSystem", "dataIndex", "html")
_KEYWORDS_READ = 100
_POINTS = ("pts", "points", "point", "pt", "levels", "level", "puntos", "punti", "punkte", "punkty", "pkt", "очки")
_SIDE_COSTS = ("pl", "cp", "powerlevel", "commandpoints")
_SUFFIXES = (".ros", ".cat", ".gst", ".xml")
_HTML = re.compile(r"<(!doctype\s+html|html)", re.IGNORECASE)


class Profile(Struct, frozen=True):
    """A named row of characteristics: a model's, a weapon's or an ability's. The keys are folded."""

    name: str
    values: Mapping[str, str]
    kind: str = ""


class Selection(Struct, frozen=True):
    """One choice in a list. `number` and `costs` are its totals, and `costs` leave out its children's."""

    name: str
    nickname: str
    kind: str
    number: int
    costs: Mapping[str, float]
    profiles: tuple[Profile, ...]
    keywords: frozenset[str]
    children: tuple["Selection", ...]

    @property
    def title(self) -> str:
        """What the player called it. Profiles go by the catalogue's `name`."""
        return self.nickname or self.name

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def cost(self, currency: str) -> float:
        """With all that is in it."""
        return sum(each.costs.get(currency, 0) for each in self.walk())


class Army(Struct, frozen=True):
    """The top selections of every force, and the totals that the file states."""

    costs: Mapping[str, float]
    selections: tuple[Selection, ...]

    def currency(self, warnings: Warnings) -> str:
        """The name of the cost that means points, among Power Levels, Command Points and the like."""
        costs = [self.costs, *(each.costs for top in self.selections for each in top.walk())]
        spent = list(dict.fromkeys(name for each in costs for name, value in each.items() if value))
        for name in spent:
            if fold(name) in _POINTS:
                return name
        spent = [name for name in spent if fold(name) not in _SIDE_COSTS] or spent
        if len(spent) != 1:
            return ""
        warnings.note(Phrase("rosters.warning.other_currency"), spent[0])
        return spent[0]


def find_document(source: Source) -> str | None:
    """The XML in this file or archive, or None if the file may be a sheet or a list in text."""
    check_size(data := source.data)
    if is_workbook(data):
        return None
    if is_archive(data):
        return source.decode(_packed_roster(unpack(data))).lstrip()
    text = source.text.lstrip()
    if text.startswith("{"):
        raise Invalid("file", Phrase("rosters.json"))
    return text if text.startswith("<") else None


def read_army(document: str) -> Army:
    root = _parse(document)
    if (tag := _tag(root)) != "roster":
        raise _not_a_roster(tag)
    return Army(_costs(root), tuple(_top_selections(root, 0)))


def _packed_roster(files: dict[str, bytes]) -> bytes:
    # macOS adds a hidden twin of each file that it packs.
    visible = [name for name in files if not name.rpartition("/")[2].startswith(".")]
    for suffix in _SUFFIXES:
        names = [name for name in visible if name.lower().endswith(suffix)]
        if len(names) > 1 and suffix == ".ros":
            raise Invalid("file", Phrase("rosters.several_in_archive", count=len(names)))
        if names:
            return files[names[0]]
    if len(visible) == 1 and files[visible[0]].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
        return files[visible[0]]
    raise Invalid("file", Phrase("rosters.none_in_archive"))


def _parse(document: str) -> Element:
    if _HTML.match(document):
        raise _not_a_roster("html")
    if document.count("<") > MAX_TAGS or document.count("=") > MAX_ATTRIBUTES:
        raise UploadTooLarge("file", Phrase("rosters.limit.xml", tags=MAX_TAGS, attributes=MAX_ATTRIBUTES))
    try:
        return fromstring(document, forbid_dtd=True)
    except DefusedXmlException as error:
        raise Invalid("file", Phrase("rosters.entities")) from error
    except ParseError as error:
        cause = str(error).partition(":")[0]
        raise Invalid(at_line(error.position[0]), Phrase("rosters.broken_xml", english=cause)) from error


def _not_a_roster(tag: str) -> Invalid:
    what = Phrase(f"rosters.document.{tag if tag in _OTHER_DOCUMENTS else 'other'}", tag=shorten(tag))
    return Invalid("file", Phrase("rosters.other_document", what=what))


def _top_selections(holder: Element, depth: int) -> Iterator[Selection]:
    """Forces nest, and format 1.15 keeps their selections inside categories."""
    _check_depth(depth)
    for element in _items(holder, "selections"):
        yield _selection(element, depth + 1)
    for inner in (*_items(holder, "categories"), *_items(holder, "forces")):
        yield from _top_selections(inner, depth + 1)


def _selection(element: Element, depth: int) -> Selection:
    _check_depth(depth)
    name = _name(element) or "Unnamed"
    number = _number(element.get("number", "1"), Phrase("rosters.number_of", name=name))
    if number < 0 or not number.is_integer():
        raise Invalid("file", Phrase("rosters.not_a_count", name=name, number=f"{number:g}"))
    profiles = _profiles(element)
    labels = [_name(rule) for rule in _shown(element, "rules")]
    # One category may say several things: "Infantry (Jump)", "Beasts/Cavalry".
    labels += (part for each in _shown(element, "categories") for part in re.split(r"[(,/:]", _name(each)))
    # Some catalogues give a special rule as a profile whose only value is its description.
    labels += (profile.name for profile in profiles if len(profile.values) <= 1)
    return Selection(
        name=name,
        nickname=_name(element, "customName"),
        kind=element.get("type", "upgrade").lower(),
        number=int(number),
        costs=_costs(element),
        profiles=profiles,
        keywords=frozenset(fold(label.partition("(")[0]) for label in labels[:_KEYWORDS_READ]),
        children=tuple(_selection(child, depth + 1) for child in _items(element, "selections")),
    )


def _profiles(element: Element) -> tuple[Profile, ...]:
    """A hidden profile is one that does not apply, unless it is the only one that has its characteristics."""
    shown = [_profile(each) for each in _shown(element, "profiles")]
    kinds = {frozenset(profile.values) for profile in shown}
    hidden = (_profile(each) for each in _items(element, "profiles") if _is_hidden(each))
    return (*shown, *(each for each in hidden if len(each.values) > 1 and frozenset(each.values) not in kinds))


def _shown(element: Element, group: str) -> list[Element]:
    return [item for item in _items(element, group) if not _is_hidden(item)]


def _is_hidden(element: Element) -> bool:
    return element.get("hidden", "").lower() in ("true", "1")


def _profile(element: Element) -> Profile:
    values = {
        fold(_name(each)): tidy((each.get("value") or each.text or "")[:500])
        for each in _items(element, "characteristics")
    }
    return Profile(_name(element), values, fold(_name(element, "typeName") or _name(element, "profileTypeName")))


def _costs(element: Element) -> dict[str, float]:
    """A game system and a catalogue may each define a cost of the same name."""
    written = [(_name(cost), cost.get("value", "0")) for cost in _items(element, "costs")]
    if not written and (points := element.get("points")) is not None:
        written = [("points", points)]
    costs: dict[str, float] = {}
    for name, value in written:
        costs[name] = costs.get(name, 0) + _number(value, Phrase("rosters.cost_of", name=_name(element)))
    return costs


def _number(written: str, what: Phrase) -> float:
    try:
        value = float(written.replace(",", ".") or 0)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise Invalid("file", Phrase("rosters.not_a_number", what=what, written=shorten(written)))
    return value


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise UploadTooLarge("file", Phrase("rosters.limit.depth", limit=MAX_DEPTH))


def _items(element: Element, group: str) -> list[Element]:
    return [item for child in element if _tag(child) == group for item in child]


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _name(element: Element, attribute: str = "name") -> str:
    return shorten(tidy(element.get(attribute, "")[:1000]), MAX_NAME_LENGTH)
