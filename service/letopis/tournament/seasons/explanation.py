"""The arithmetic behind a place in a season, and behind each move of a rating."""

from collections.abc import Iterator, Sequence

from letopis.engine.phrases import Phrase
from letopis.tournament.seasons.careers import Career, Careers, RatedGame
from letopis.tournament.seasons.ratings import NEWCOMER, contribution
from letopis.tournament.seasons.standings import Row, SeasonRules


def explain_place(careers: Careers, rules: SeasonRules, rows: Sequence[Row], rank: int) -> Iterator[Phrase]:
    row = rows[rank - 1]
    yield Phrase("season.rank", player=_name(row.person), rank=rank, players=len(rows), points=row.points)
    if any(each.results.provisional for each in careers.occasions):
        yield Phrase("standings.provisional")
    if rank > 1:
        yield _against(row, rows[rank - 2], rules, "below")
    if rank < len(rows):
        yield _against(row, rows[rank], rules, "above")
    yield from _points(careers, rules, row)
    yield from _rating(careers, row.person)


def explain_game(game: RatedGame) -> Iterator[Phrase]:
    places, (before, was), (after, now) = game.table.places, game.before[game.seat], game.after[game.seat]
    for other in game.opponents:
        theirs = game.before[other]
        weight, result, expected = contribution((before, was), places[game.seat], theirs, places[other])
        yield Phrase(
            "season.opponent",
            opponent=_name(game.people[other]),
            rating=theirs[0],
            uncertainty=theirs[1],
            weight=round(weight, 1),
            result=result,
            expected=expected,
            change=_signed(round(weight * (result - expected), 1)),
        )
    yield Phrase("season.moved", before=before, change=_term(after - before), after=after, was=was, now=now)


def _against(row: Row, other: Row, rules: SeasonRules, side: str) -> Phrase:
    figures = {"points": (row.points, other.points), "rating": (row.person.rating[0], other.person.rating[0])}
    for name in (rules.ranked_by, *figures):
        own, theirs = figures[name]
        if own != theirs:
            return Phrase(f"season.{side}.{name}", other=_name(other.person), own=own, theirs=theirs)
    return Phrase(f"season.{side}_when_level", other=_name(other.person))


def _points(careers: Careers, rules: SeasonRules, row: Row) -> Iterator[Phrase]:
    counted = row.placed[: rules.best]
    in_order = sorted(row.placed, key=lambda each: each.occasion)
    for each in in_order:
        event = careers.occasions[each.occasion]
        field = len(event.results.order)
        yield Phrase(
            "season.event",
            event=event.heading.name or Phrase("season.unnamed_event"),
            place=each.place,
            field=field,
            taking_part=rules.points.taking_part,
            each=rules.points.per_player_below,
            below=field - each.place,
            bonus=rules.points.bonus(each.place) or None,
            points=each.points,
            best=None if each in counted else rules.best,
        )
    terms = [each.points for each in in_order if each in counted]
    tally = careers.tally(row.person, only_casual=True)
    if (casual := rules.casual) and any(tally):
        terms.append(casual.worth(*tally))
        wins, draws, losses = tally
        worth = {"win": casual.win, "draw": casual.draw, "loss": casual.loss}
        yield Phrase("season.casual", wins=wins, draws=draws, losses=losses, points=terms[-1], **worth)
    if len(terms) > 1:
        yield Phrase("season.sum", terms=" + ".join(map(_figure, terms)), points=row.points)


def _rating(careers: Careers, person: Career) -> Iterator[Phrase]:
    games, (rating, uncertainty) = list(careers.games(person)), person.rating
    if not games:
        yield Phrase("season.unrated", rating=rating)
        return
    changes = [game.after[game.seat][0] - game.before[game.seat][0] for game in games]
    terms = " ".join([str(NEWCOMER[0]), *map(_term, changes)])
    yield Phrase("season.rating", games=len(games), terms=terms, rating=rating, uncertainty=uncertainty)


def _name(person: Career) -> str | Phrase:
    return person.named.name or Phrase("season.erased")


def _figure(number: float) -> str:
    return f"{number:.3f}".rstrip("0").rstrip(".")


def _signed(change: float) -> str:
    return f"{'−' if change < 0 else '+'}{_figure(abs(change))}"


def _term(change: int) -> str:
    return f"{'−' if change < 0 else '+'} {abs(change)}"
