"""What people write of how a game went: "win", "тех. поражение", "1-0", "+/-", or a dash for an opponent."""

import re
from functools import lru_cache

from letopis.formats.text import fold
from letopis.tournament.results import OutingKind

_BYE = r"bye(round|\d*)|бай\d*|свобод(ен|на|ныйтур)|пропуск(тура)?|(no|нет|без)(opponent|соперника|противника|пары)"
_WORDS: dict[OutingKind, str] = {
    "bye": _BYE + "|отдых(ает)?|выходной",
    "walkover": r"walkover|wo|(win|won)by(forfeit|default|walkover)|(forfeit|default|technical)win"
    r"|тех\w*победа|техпоб|автопобеда|победа(неявкой|безигры|тех\w*)|win(ff|wo|forfeit)",
    "forfeit": r"forfeit(ed|s)?|ff|(loss|lost)by(forfeit|default)|(forfeit|default|technical)loss|noshow|absent|dq"
    r"|disqualified|тех\w*поражение|поражение(неявкой|тех\w*)|loss(ff|forfeit)|техпор|технарь|неявка|неявил(ся|ась)|дисквалифи\w+",
    "win": r"(major|minor)?(wins?|winner|won|victory)|w|победа|победил[аи]?|победитель|выигр(ыш|ала?)|в",
    "draw": r"draw|drawn|drew|tied?|d|t|id|intentionaldraw|ничья|вничью|н",
    "loss": r"(major|minor)?(loss|lost|lose|loser|defeat)|l|concede[ds]?|resigned|поражение|проигр(ыш|ала?)"
    r"|сдал(ся|ась)|п",
    "place": "place|место",
    "unplayed": r"unplayed|notplayed|cancell?ed|void|несыгран[ао]?|неиграли|отменена?",
    "pending": r"pending|inprogress|playing|tbd|ожидается|идет(игра)?|нетрезультата",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _WORDS.items()}
_SIGNS: dict[str, OutingKind] = {"+": "walkover", "-": "forfeit", "=": "draw"}
_AND_A_HALF = re.compile(r"(\d{0,7})½|1/2")

_SCORE = r"\d{1,7}(?:[.,]\d{1,6})?|\d{0,7}½|1/2"
_PAIR = re.compile(rf"({_SCORE})(f?) ?[-–—−:] ?({_SCORE})(f?)(?: ?\(?([^\d()]{{1,30}})\)?)?", re.IGNORECASE)
_SIGN_PAIR = re.compile(r"(?!-+$)([+-]) ?[/:-]? ?([+-])")
_FORFEIT_IN_A_NOTE = re.compile(r"forfeit|walkover|w/o|no.?show|disqualif|неявк|не явил|\bтех\w*\.? ?по", re.IGNORECASE)
_EMPTY_CHAIR = re.compile(r"[-–—−_.?/\\* ]+|n/a|#n/a|н/д", re.IGNORECASE)
_NO_PLAYER = re.compile(_WORDS["bye"] + "|free(win|round)|автопобеда|соперниканет")
_PERHAPS_NOBODY = re.compile(
    r"none|null|nobody|noone|nogame|empty|free|dummy|ghost|spare|unpaired|notpaired|na|tbd|x|х|0"
    r"|никто|нет|пусто|фри|призрак|отсутствует|неиграла?"
)


def kind_of(text: str) -> OutingKind | None:
    if text.isdecimal():
        return None
    return _SIGNS[text] if text in ("+", "=") else _kind_of_word(text[:100])


@lru_cache(maxsize=256)
def _kind_of_word(text: str) -> OutingKind | None:
    word = fold(text)
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(word)), None)


def halves_of(text: str) -> tuple[str, str] | None:
    """The two scores of "15-5", "15:5" or "½-½"."""
    pair = _PAIR.fullmatch(text)
    if pair is None or (pair[5] and kind_of(pair[5]) is None):
        return None
    return figure_of(pair[1]), figure_of(pair[3])


def figure_of(text: str) -> str:
    half = _AND_A_HALF.fullmatch(text)
    return f"{half[1] or 0}.5" if half else text


def forfeit_in(text: str) -> tuple[OutingKind, OutingKind] | None:
    """What "+/-", "1F-0F" or "20-0 (forfeit)" says of each of the two players."""
    if signs := _SIGN_PAIR.fullmatch(text.replace("–", "-").replace("−", "-")):
        return _SIGNS[signs[1]], _SIGNS[signs[2]]
    pair = _PAIR.fullmatch(text)
    if pair is None or not (pair[2] or pair[4] or kind_of(pair[5] or "") in ("forfeit", "walkover")):
        return None
    one, other = (float(figure_of(pair[group]).replace(",", ".")) for group in (1, 3))
    return "walkover" if one > other else "forfeit", "walkover" if other > one else "forfeit"


def tells_of_a_forfeit(note: str) -> bool:
    return _FORFEIT_IN_A_NOTE.search(note) is not None


def is_empty_chair(name: str) -> bool:
    """Whether this is what a program or a person writes for the opponent in a bye."""
    return bool(_EMPTY_CHAIR.fullmatch(name) or _NO_PLAYER.fullmatch(fold(name)))


def may_be_nobody(name: str) -> bool:
    """Whether this could stand for an empty chair as well as be a nickname."""
    return bool(_PERHAPS_NOBODY.fullmatch(fold(name))) or kind_of(name) in ("walkover", "forfeit", "unplayed")
