"""The columns of a results sheet, which has a row for each seat or a row for each table."""

from collections import Counter

from letopis.formats import people
from letopis.formats.headers import Column, Form, Places
from letopis.formats.people import listed
from letopis.tournament.settings import MAX_SEATS

_ROUND = Column("round", listed("round number, round no, rnd, rd, тур, раунд, номер тура, № тура, номер раунда"))
_TABLE = Column("table", listed("table number, table no, tbl, board, bo, match, стол, номер стола, № стола, доска"))
_SCORE = Column("score", listed("vp, vps, victory points, game score, счёт, победные очки"), "^вп$")
_POINTS = Column("points", listed("pts, tp, tournament points, match points, очки, баллы, турнирные очки"), "^то$")
_RESULT = Column("result", listed("outcome, w/l, w/l/d, w/d/l, результат, исход, итог"))
_WINNER = Column("winner", listed("won by, победитель, победил"))
_LOSER = Column("loser", listed("проигравший, проиграл"))
_NOTES = Column(
    "notes", listed("note, comment, comments, remarks, status, примечание, примечания, комментарий, статус")
)
_PLACE = Column("place", listed("placing, place at the table, место, занятое место"))

_MARKS = (
    listed("1, №1, a, one, first, winner, победителя, home, white, red, а, первый, первого, хозяева, белые"),
    listed("2, №2, b, two, second, loser, проигравшего, away, black, blue, б, в, второй, второго, гости, чёрные"),
    listed("3, c, three, третий, третьего"),
    listed("4, d, four, г, четвёртый, четвёртого"),
)
"""What tells one seat's columns from another's: "Player A", "Счёт 2"."""
_SIDES = {0: listed("home, white, red, хозяева, белые"), 1: listed("away, black, blue, гости, чёрные")}
_OWN = listed("player, my, your, мой, мои, ваш, ваши")
_OPPONENT = listed("соперник, opponent, opp, rival, enemy, противник, оппонент, played against, versus")
_OPPONENTS = listed(
    "соперника, opponent, opponent's, opp, against, their, rival, enemy, их, противника, оппонента, соперник"
)
_OF_EACH_SEAT = (people.PLAYER, people.NAME, people.SURNAME, people.CLUB, _SCORE, _POINTS, _RESULT)
_OF_LATER_SEATS = (people.PLAYER, _SCORE, _POINTS)


def column_of(seat: int, name: str) -> str:
    """The column in which a row has this fact of its first player, of the opponent, or of a third or fourth."""
    if seat == 1:
        return "opponent" if name == "player" else f"opponent_{name}"
    return f"{name}_{seat + 1}" if seat else name


def _for_seat(seat: int, column: Column) -> Column:
    words = (column.label("ru"), column.name, *column.aliases)
    marks = (*(_OPPONENTS if seat == 1 else ()), *_MARKS[seat], f"p{seat + 1}")
    marks += tuple(f"{who} {mark}" for who in ("player", "игрок", "игрока") for mark in _MARKS[seat])
    aliases = tuple(f"{one} {other}" for mark in marks for word in words for one, other in ((word, mark), (mark, word)))
    if column is people.PLAYER:
        aliases = (*(_OPPONENT if seat == 1 else ()), *aliases, f"p{seat + 1}", *_SIDES.get(seat, ()))
    if seat == 0:
        aliases += tuple(f"{word} {mark}" for word in words for mark in ("for", "игрока"))
        aliases += tuple(f"{whose} {word}" for whose in _OWN for word in words)
        return Column(column.name, (*column.aliases, *aliases), column.words)
    return Column(column_of(seat, column.name), aliases)


def _settle(places: Places) -> Places:
    """A repeated title belongs to the next seat, and `points` are the score in a sheet that has no other."""
    counts = Counter(name for name, _ in places)
    if counts["opponent"] or counts["opponent_name"] or counts["player"] > 1 or counts["name"] > 1:
        first, second = (min((at for name, at in places if name == each), default=0) for each in ("player", "opponent"))
        seats = (1, 0, 2, 3) if counts["opponent"] and second < first else (0, 1, 2, 3)
        turn: Counter[str] = Counter()
        for index, (name, place) in enumerate(places):
            if 1 < counts[name] <= MAX_SEATS and column_of(seats[turn[name]], name) in _NAMES:
                places[index] = column_of(seats[turn[name]], name), place
                turn[name] += 1
    if not any("score" in name for name, _ in places):
        places = [(name.replace("points", "score"), place) for name, place in places]
    return people.settle_names(places)


COLUMNS = (
    _ROUND,
    _TABLE,
    *(_for_seat(0, column) for column in _OF_EACH_SEAT),
    people.MIDDLE_NAME,
    people.NICKNAME,
    _WINNER,
    _LOSER,
    _PLACE,
    _NOTES,
    *(_for_seat(1, column) for column in _OF_EACH_SEAT),
    *(_for_seat(seat, column) for seat in range(2, MAX_SEATS) for column in _OF_LATER_SEATS),
)
_NAMES = {column.name for column in COLUMNS}
_UNUSED = Column(
    people.UNUSED.name,
    (*people.UNUSED.aliases, *listed("vs, army, faction, list, roster, армия, фракция, ростер")),
    people.UNUSED.words + r"|\b(army|faction|армия|фракция)\b",
)
_NEEDS = (
    ("table", "opponent", "opponent_name", "loser"),
    (*people.NAMING, "loser"),
    ("score", "result", "winner", "place"),
)

FORM = Form(COLUMNS, (("round",), *_NEEDS), _UNUSED, _settle)
FORM_WITH_HEADINGS = Form(COLUMNS, _NEEDS, _UNUSED, _settle)
"""For a sheet whose rounds are sections, each under a heading such as "Round 2"."""
