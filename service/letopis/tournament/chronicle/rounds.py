"""The sentences about rounds, results and penalties."""

from collections.abc import Iterator

from letopis.engine.phrases import Phrase
from letopis.tournament import events
from letopis.tournament.bracket import stage_of
from letopis.tournament.chronicle.moment import Moment
from letopis.tournament.corrections import changed_tables
from letopis.tournament.results import Finish, TableResult
from letopis.tournament.state import Round, TableState


def published(event: events.RoundPublished, moment: Moment) -> Iterator[Phrase]:
    round = moment.after.round(event.round)
    game = round.plan and (round.plan.title or moment.mission(round.plan.mission))
    yield Phrase("history.published", round=round.number, game=game, tables=len(round.tables))
    if round.cut:
        stage = Phrase(f"standings.stage.{stage_of(round.cut)}")
        yield Phrase("history.cut", stage=stage, names=moment.names(round.cut.seeds))
    if event.by_hand:
        yield Phrase("history.by_hand")
    if event.override:
        yield Phrase("history.override", count=len(event.override.tables), reason=moment.text(event.override.reason))
    yield from pairings(round, moment)


def withdrawn(event: events.ResultWithdrawn, moment: Moment) -> Iterator[Phrase]:
    old, new = (each.round(event.round).table(event.table) for each in (moment.before, moment.after))
    was, now = _score(old.result, moment), _score(new.result, moment)
    yield Phrase("history.withdrawn", round=event.round, table=event.table, old=was, new=now)
    yield from _paired_since(event.round, old, new, moment)


def penalised(event: events.PenaltyGiven, moment: Moment) -> Phrase:
    return Phrase(
        "history.bonus" if event.points < 0 else "history.penalty",
        name=moment.name(event.player),
        points=abs(event.points),
        round=event.round,
        reason=moment.text(event.reason),
    )


def lifted(event: events.PenaltyLifted, moment: Moment) -> Phrase:
    penalty = moment.after.penalty(event.penalty)
    return Phrase(
        "history.bonus_lifted" if penalty.points < 0 else "history.penalty_lifted",
        name=moment.name(penalty.player),
        points=abs(penalty.points),
        reason=penalty.reason,
    )


def pairings(round: Round, moment: Moment) -> Iterator[Phrase]:
    for table in round.tables.values():
        yield Phrase("history.table", table=table.number, names=moment.names(table.players))
    if round.byes:
        yield Phrase("history.byes", names=moment.names([bye.player for bye in round.byes]))


def results(moment: Moment) -> Iterator[Phrase]:
    tables = list(changed_tables(moment.before, moment.after))
    if len(tables) != 1:
        yield Phrase("history.results", count=len(tables))
    for round, old, new in tables:
        yield from _table(round, old, new, moment)
        if new.cited and new.cited != old.cited and (judge := moment.judges.get((new.cited.game, new.cited.seq))):
            yield Phrase("history.judged", who=moment.who(judge))
        yield from _paired_since(round, old, new, moment)


def _table(round: int, old: TableState, new: TableState, moment: Moment) -> Iterator[Phrase]:
    where = Phrase("history.where", round=round, table=new.number)
    was, now = _score(old.result, moment), _score(new.result, moment)
    if was != now:
        kind = "first" if was is None else "reopened" if now is None else "corrected"
        yield Phrase(f"history.result.{kind}", where=where, old=was, new=now)
    if old.disputed != new.disputed:
        kind = "disputed" if new.disputed else "settled"
        yield Phrase(f"history.dispute.{kind}", where=where, names=moment.names(new.players))
    elif was == now:
        yield Phrase("history.result.same", where=where, new=now)


def _paired_since(round: int, old: TableState, new: TableState, moment: Moment) -> Iterator[Phrase]:
    later = [each.number for each in moment.after.rounds[round:]]
    if later and old.result and old.result != new.result:
        yield Phrase("history.paired_since", rounds=later)


def _score(result: TableResult | None, moment: Moment) -> Phrase | None:
    if result is None:
        return None
    if result.unplayed:
        return Phrase("history.unplayed", names=moment.names([each.player for each in result.finishes]))
    present = [each for each in result.finishes if not each.forfeited]
    is_by_score = all(each.place == 1 + sum(other.score > each.score for other in present) for each in present)

    def side(finish: Finish) -> Phrase:
        name = moment.name(finish.player)
        if finish.forfeited:
            return Phrase("history.forfeit", name=name)
        return Phrase("history.side", name=name, score=finish.score, place=None if is_by_score else finish.place)

    return Phrase("history.names", names=[*map(side, result.finishes)], more=None)
