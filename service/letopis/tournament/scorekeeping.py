"""Results and penalties that an official enters."""

from collections.abc import Iterable, Mapping
from typing import Annotated
from uuid import UUID

from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Text, Value
from letopis.record.texts import Redactor
from letopis.tournament import events
from letopis.tournament.refusals import WrongStage
from letopis.tournament.results import Place, TableResult, ranked_result
from letopis.tournament.settings import MAX_SEATS, PlayerId, Points, RoundNumber, TableNumber
from letopis.tournament.state import ORGANISER, TableState, Tournament


class NewResult(Value, frozen=True):
    """A table's result, in the latest round unless `round` is given. It ends the table's game, if it has one.

    The higher score wins unless `winner` or `places` says otherwise. Those in `forfeits` lose without playing. An
    `unplayed` game has no result for anyone.
    """

    table: TableNumber
    round: RoundNumber | None = None
    scores: Annotated[dict[PlayerId, Points], Meta(max_length=MAX_SEATS)] = {}
    """Victory points by player id."""
    winner: PlayerId | None = None
    places: Annotated[dict[PlayerId, Place], Meta(max_length=MAX_SEATS)] = {}
    """Places by player id, if the scores do not decide them."""
    forfeits: Annotated[tuple[PlayerId, ...], Meta(max_length=MAX_SEATS)] = ()
    """The ids of the players who lose without playing."""
    unplayed: bool = False
    """Whether the game was not played, and so has no winner."""
    note: Text | None = None
    """Free text. An entry holds its digest, and the words are in `texts`."""


class NewPenalty(Value, frozen=True):
    """Tournament points to take from a player, as of the latest round unless `round` is given.

    A negative penalty awards points: to a late entrant, say. Opponents' tiebreaks do not change.
    """

    player: PlayerId
    points: Points
    """The tournament points taken away. A negative number awards them."""
    reason: Text
    """Why, in the official's words."""
    round: RoundNumber | None = None


def enter_result(
    tournament: Tournament, new: NewResult, redactor: Redactor, token_id: UUID | None = None
) -> events.ResultsEntered:
    """`token_id` is that of whoever enters it: a judge's note is the judge's to erase."""
    round = tournament.round(new.round or len(tournament.rounds) or 1)
    result = _result(round.table(new.table), new, needs_scores=tournament.settings.scoring.points != "result")
    judge = next((judge.id for judge in tournament.judges.values() if judge.token_id == token_id), None)
    note = redactor.redact(new.note, judge or ORGANISER) if new.note else None
    return events.ResultsEntered(round.number, (events.EnteredResult(new.table, result),), note, judge)


def withdraw_result(tournament: Tournament, round: int, table: int) -> events.ResultWithdrawn:
    if not tournament.round(round).table(table).has_slip:
        raise WrongStage(Phrase("result.not_entered", table=table, round=round))
    return events.ResultWithdrawn(round, table)


def give_penalty(tournament: Tournament, new: NewPenalty, redactor: Redactor) -> events.PenaltyGiven:
    if new.player not in tournament.players:
        raise Invalid("player", Phrase("player.unknown", id=new.player))
    latest = len(tournament.rounds) or 1
    if new.round is not None and new.round > latest:
        raise Invalid("round", Phrase("round.not_published", round=new.round))
    id = str(len(tournament.penalties) + 1)
    return events.PenaltyGiven(id, new.player, new.round or latest, new.points, redactor.redact(new.reason, new.player))


def lift_penalty(tournament: Tournament, id: str) -> events.PenaltyLifted:
    if tournament.penalty(id).lifted:
        raise WrongStage(Phrase("result.penalty_lifted", id=id))
    return events.PenaltyLifted(id)


def _result(table: TableState, new: NewResult, *, needs_scores: bool) -> TableResult:
    winners = [new.winner] if new.winner else []
    naming = {"scores": new.scores, "winner": winners, "places": new.places, "forfeits": new.forfeits}
    for field, named in naming.items():
        if stranger := next((id for id in named if id not in table.players), None):
            raise Invalid(
                field, Phrase("result.not_at_table", player=stranger, table=table.number, players=table.players)
            )
    scores = {player: new.scores.get(player, 0) for player in table.players}
    says_how_it_went = new.scores or new.winner or new.places
    if new.unplayed:
        if says_how_it_went or new.forfeits:
            raise Invalid("unplayed", Phrase("result.unplayed_with_result"))
        return replace(ranked_result(scores), unplayed=True)
    if new.winner and new.places:
        raise Invalid("winner", Phrase("result.winner_and_places"))
    if new.winner in new.forfeits:
        raise Invalid("winner", Phrase("result.winner_forfeits", player=new.winner))
    present = [player for player in table.players if player not in new.forfeits]
    if len(present) > 1 and (new.scores or needs_scores or not says_how_it_went):
        _require_all("scores", present, new.scores)
    if new.places:
        _require_all("places", present, new.places)
    order: Mapping[str, float] = new.places or {
        player: float("-inf") if player == new.winner else -score for player, score in scores.items()
    }
    return ranked_result(scores, order, new.forfeits)


def _require_all(field: str, players: Iterable[str], given: Iterable[str]) -> None:
    if missing := [player for player in players if player not in given]:
        raise Invalid(field, Phrase("result.incomplete", players=missing))
