"""A person in a sheet: the columns that name them, and when two spellings are one name."""

import re
import unicodedata
from collections.abc import Callable

from letopis.engine.phrases import Phrase
from letopis.engine.values import MAX_NAME_LENGTH
from letopis.formats.contacts import is_contact, masked, without_contacts
from letopis.formats.headers import IGNORE, Column, Places
from letopis.formats.rows import Row
from letopis.formats.text import DASHES, fold
from letopis.formats.warnings import Warnings
from letopis.tournament.registration import NewPlayer


def listed(words: str) -> tuple[str, ...]:
    """Aliases written as one text, parted by commas."""
    return tuple(word.strip() for word in words.split(","))


PLAYER = Column(
    "player",
    listed("""player name, full name, name surname, surname name, entrant, participant, competitor, attendee,
        игрок, фио, фи, участник, имя игрока, имя фамилия, фамилия имя, фамилия имя отчество"""),
    r"who are you|\b(your|full|real|player['’]?s?|entrant['’]?s?|participant['’]?s?) name|name (and|&) surname"
    r"|first (name )?(and|&) last|как .*зовут|представ[ьи]т|кто вы|ваше имя|\bфио\b|имя и фамили|фамилия и имя"
    r"|имя участника",
)
NAME = Column(
    "name", listed("first name, player first name, given name, forename, first, имя"), r"\b(first|given) name"
)
MIDDLE_NAME = Column("middle_name", listed("patronymic, отчество"))
SURNAME = Column(
    "surname",
    listed("last name, player last name, family name, second name, last, фамилия"),
    r"surname|(last|family) name|фамили",
)
NICKNAME = Column("nickname", listed("nick, ник, никнейм, псевдоним, позывной"), r"nickname|\bник(нейм)?\b")
CLUB = Column("club", listed("team, клуб, команда"), r"\b(club|team)\b|\bклуб|\bкоманд")
NAME_COLUMNS = (PLAYER, NAME, MIDDLE_NAME, SURNAME, NICKNAME)
NAMING = ("player", "name", "surname", "nickname")
"""Any one of these columns is enough to name a player."""

UNUSED = Column(
    IGNORE,
    listed("""no, n, nr, num, number, id, player id, date, time, start time, completion time,
        submitted at, created at, registered, signed up, city, username,
        town, country, region, age, rating, elo, paid, payment, fee, notes, note, comment, comments, remarks, mission,
        scenario, seat, side, п/п, № п/п, номер, дата, время, город, страна, регион, возраст, рейтинг, оплата, оплачено,
        взнос, примечание, примечания, комментарий, заметки, миссия, сценарий, сторона, место за столом, откуда"""),
    r"^#$|e-?mail|\b(address|phone|mobile|telephone|telegram|discord|whatsapp|contacts?|timestamp|birth\w*|vk)\b"
    r"|почт[аы]|адрес|телефон|телеграм|контакт|отметка времени|время создания|дата (регистрации|рождения)|\bвк\b"
    r"|\b(consent|i agree|gdpr)\b|согласие|согласен",
)
"""What sheets of people often hold, and no import needs."""

_NONE = frozenset({*DASHES, "none", "no", "n/a", "no club", "нет", "без клуба", "нет клуба"})
"""A form's answer from one who has no club. Taken for a club, it would keep such players from being paired."""

_ALIKE = str.maketrans(
    "авекмнорстухіјѕёëαβεηικμνορτυχ’‘ʼ`´′ʹ“”„«»″‐‑‒–—−",
    "abekmhopctyxijseeabehikmnoptyx" + "'" * 7 + '"' * 6 + "-" * 6,
)
_UNSEEN = re.compile(r"[\u200c\u200d\u202a-\u202e\u2066-\u2069\ufe0e\ufe0f]| (?=[.'-])|(?<=[.'-]) ")


def look_of(name: str) -> str:
    """What spellings share that look the same: case, ё, apostrophes, dashes, and Latin letters for Cyrillic ones."""
    # Translated first too, since the normal form of the accent ´ is a space and a mark.
    plain = unicodedata.normalize("NFKC", name.casefold().translate(_ALIKE)).casefold().translate(_ALIKE)
    return _UNSEEN.sub("", plain)


def gist_of(name: str) -> str:
    """What spellings share that are probably of one name: no accents, no punctuation, and words in any order."""
    bare = "".join(each for each in unicodedata.normalize("NFD", name) if not unicodedata.combining(each))
    return "".join(sorted(fold(word) for word in re.split(r"[ ,-]", look_of(bare)))) or name


def settle_names(places: Places) -> Places:
    """A column of whole names makes the columns of their parts needless, but for a surname beside it alone."""
    found = {name for name, _ in places}
    needless = {"name", "middle_name", "nickname"} if "player" in found else set()
    if {"player", "name"} <= found:
        needless.add("surname")
    if "name" in found:
        needless.add("nickname")
    return [(name, place) for name, place in places if name not in needless]


def read_name(row: Row, column_of: Callable[[str], str] = str) -> str:
    """The parts of a name as one, which is empty if they all are. `column_of` tells the column of each part."""
    player, name, middle, surname, nickname = [row.cells.get(column_of(each.name), "") for each in NAME_COLUMNS]
    given = player or name or nickname
    if player and surname and f" {look_of(surname)} " in f" {look_of(player)} ":
        return player
    return " ".join(filter(None, (given, middle, surname)))


def read_player(row: Row, name: str, club: str, army: str, warnings: Warnings) -> NewPlayer:
    """A player with no address or timestamp in any of their texts."""
    club, army = ("" if text.casefold() in _NONE else text for text in (club, army))
    kept = [without_contacts(name), *("" if is_contact(text) else without_contacts(text) for text in (club, army))]
    if not kept[0]:
        raise row.invalid(Phrase("files.address_for_a_name"))
    if kept != [name, club, army]:
        warnings.add(Phrase("files.contacts_removed"), Phrase("files.quoted_row", number=row.number, text=kept[0]))
    if long := next((text for text in kept if len(text) > MAX_NAME_LENGTH), None):
        raise row.invalid(Phrase("files.long_name", name=masked(long)[:20], limit=MAX_NAME_LENGTH))
    return NewPlayer(kept[0], kept[1] or None, kept[2] or None)
