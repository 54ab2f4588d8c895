"""Extra scores: who may enter which, and what each comes to."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.tournament.pack import ExtraScore
from letopis.tournament.pack_events import ExtraMark, ExtraMarks, ExtrasEntered
from letopis.tournament.refusals import NotAllowed, WrongStage, require_open
from letopis.tournament.results import exact, total
from letopis.tournament.settings import TournamentSettings
from letopis.tournament.state import Marks, Round, Tournament


class NewExtras(Value, frozen=True):
    """Extra scores to enter, all or none. One for a game is of the latest round before any cut, unless it says."""

    scores: ExtraMarks
    """The scores."""


class Scored(Value, frozen=True):
    """An extra score that counts. `marks` are by who gave them, an official being None."""

    extra: ExtraScore
    player: str
    round: int | None
    marks: Mapping[str | None, float]
    tallied: bool = False

    @property
    def value(self) -> Fraction:
        """Several opponents' marks count as their mean."""
        marks = [*map(exact, self.marks.values())]
        return marks[0] if len(marks) == 1 else total(marks, len(marks))


def extra_scores(tournament: Tournament, until: int | None = None) -> Iterator[Scored]:
    """Those for the event, and those of the rounds up to `until`. Standings and awards read them only from here."""
    yield from _scored(tournament, tournament.settings, until)
    for extra in tournament.settings.extras or ():
        if extra.tally:
            yield from _tallied(tournament, extra, extra.tally, until)


def enter_extras(tournament: Tournament, new: NewExtras, by: str | None = None) -> ExtrasEntered:
    """`by` is the player who enters them, or None for an official."""
    if by:
        require_open(tournament)
    marks: dict[tuple[str, str, int | None], ExtraMark] = {}
    for index, given in enumerate(new.scores):
        mark = _checked(tournament, given, by, f"scores[{index}].")
        if marks.setdefault((mark.extra, mark.player, mark.round), mark) is not mark:
            raise Invalid(f"scores[{index}]", Phrase("pack.score_twice"))
    return ExtrasEntered(tuple(marks.values()), by)


def require_scores_fit(tournament: Tournament, settings: TournamentSettings) -> None:
    """New settings may leave an extra score out, but may not make nonsense of what was entered for one."""
    for scored in _scored(tournament, settings, None):
        extra = scored.extra
        if (extra.per == "game") != (scored.round is not None):
            raise WrongStage(Phrase("pack.per_is_fixed", name=extra.name))
        for value in scored.marks.values():
            if not extra.least <= value <= extra.most:
                player = tournament.players[scored.player].label
                raise WrongStage(Phrase("pack.entered_out_of_range", name=extra.name, player=player, value=value))


def _scored(tournament: Tournament, settings: TournamentSettings, until: int | None) -> Iterator[Scored]:
    extras = {extra.id: extra for extra in settings.extras or ()}
    sheets: list[tuple[int | None, Marks]] = [(None, tournament.marks)]
    sheets += [(round.number, round.marks) for round in tournament.rounds[:until]]
    for number, sheet in sheets:
        for (extra, player), marks in sheet.items():
            if extra in extras:
                yield Scored(extras[extra], player, number, marks)


def _tallied(tournament: Tournament, extra: ExtraScore, tally: str, until: int | None) -> Iterator[Scored]:
    """What the games before the cut give, where nobody has entered the score. It is held within the score's range."""
    totals: dict[tuple[str, int | None], float] = {}
    for round, table in tournament.tables(until):
        by_seat = ((table.cited and table.cited.tallies) or {}).get(tally)
        if by_seat and not round.cut and table.result and not table.result.unplayed:
            number, sheet = (round.number, round.marks) if extra.per == "game" else (None, tournament.marks)
            for player, seat in zip(table.players, table.seats, strict=True):
                if (extra.id, player) not in sheet:
                    totals[player, number] = totals.get((player, number), 0) + by_seat.get(seat, 0)
    for (player, number), summed in totals.items():
        yield Scored(extra, player, number, {None: max(extra.least, min(extra.most, summed))}, tallied=True)


def _checked(tournament: Tournament, mark: ExtraMark, by: str | None, field: str) -> ExtraMark:
    extras = {extra.id: extra for extra in tournament.settings.extras or ()}
    if (extra := extras.get(mark.extra)) is None:
        raise Invalid(f"{field}extra", Phrase("pack.no_extra", id=mark.extra, ids=list(extras) or None))
    if mark.player not in tournament.players:
        raise Invalid(f"{field}player", Phrase("player.unknown", id=mark.player))
    name = tournament.players[mark.player].label
    if mark.value is not None and not extra.least <= mark.value <= extra.most:
        fault = Phrase("pack.out_of_range", name=extra.name, player=name, least=extra.least, most=extra.most)
        raise Invalid(f"{field}value", fault)
    if extra.per == "event" and mark.round:
        raise Invalid(f"{field}round", Phrase("pack.has_no_round", name=extra.name))
    round = _round_of(tournament, mark, field) if extra.per == "game" else None
    if by:
        _require_entitled(extra, mark.player, round, by)
        if None in (round or tournament).marks.get((extra.id, mark.player), ()):
            raise WrongStage(Phrase("pack.set_by_an_official", name=extra.name, player=name))
    return ExtraMark(extra.id, mark.player, mark.value, round.number if round else None)


def _round_of(tournament: Tournament, mark: ExtraMark, field: str) -> Round:
    number = mark.round or sum(round.cut is None for round in tournament.rounds) or 1
    if number > len(tournament.rounds):
        raise Invalid(f"{field}round", Phrase("round.not_published", round=number))
    round = tournament.round(number)
    if round.cut:
        raise Invalid(f"{field}round", Phrase("pack.none_in_the_cut"))
    if not round.table_of(mark.player) and all(bye.player != mark.player for bye in round.byes):
        name = tournament.players[mark.player].label
        raise Invalid(f"{field}player", Phrase("pack.not_in_round", player=name, round=number))
    return round


def _require_entitled(extra: ExtraScore, player: str, round: Round | None, by: str) -> None:
    table = round.table_of(by) if round else None
    match extra.entered_by:
        case "players":
            entitled = player == by and (round is None or table is not None)
        case "opponents":
            entitled = player != by and table is not None and player in table.players
        case "officials":
            entitled = False
    if not entitled:
        raise NotAllowed(Phrase(f"pack.entered_by.{extra.entered_by}", name=extra.name))
