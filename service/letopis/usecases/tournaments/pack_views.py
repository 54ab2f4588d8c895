"""Awards, the bracket and the presets of scoring, as the API shows them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from letopis.engine.phrases import Language, Phrase
from letopis.tournament.awards import Contest
from letopis.tournament.bracket import STAGES, DecidedBy, Stage, Tie, ties_of
from letopis.tournament.explanation import Explainer
from letopis.tournament.presets import PRESETS, Preset
from letopis.tournament.settings import Scoring
from letopis.tournament.state import Tournament
from letopis.usecases.tournaments.views import PlayerRef, player_ref

_LEADERS = 3


class PresetScoring(Struct, frozen=True):
    """A usual way of scoring."""

    id: Preset
    title: str
    """What it is called, in the reader's language."""
    scoring: Scoring


class PresetScorings(Struct, frozen=True):
    """The presets of scoring."""

    items: list[PresetScoring]
    """The whole list."""
    next: None = None
    """Always null."""


class AwardLeader(Struct, frozen=True):
    """A player who is near an award."""

    player: PlayerRef
    value: float
    """What the formula gives them."""


class AwardResult(Struct, frozen=True):
    """An award as it stands."""

    id: str
    """The award's id."""
    name: str
    """What people call it."""
    formula: str
    """Its formula in words, in the reader's language."""
    winner: PlayerRef | None
    """Null while nothing that it counts has been scored."""
    contenders: list[AwardLeader]
    """The three best, and the winner if they are passed over. Empty while there is no winner."""


class BracketSide(Struct, frozen=True):
    """A player in a match of the cut."""

    player: PlayerRef
    seed: int
    """Their place among those who made the cut, when it began."""
    score: float | None
    """Their score in the game, once it has a result."""


class BracketMatch(Struct, frozen=True):
    """A match of the cut, played or still to come."""

    round: int
    stage: Stage
    table: int | None
    """The number of its table. Null until it is published, and if a player has dropped."""
    sides: list[BracketSide | None]
    """Null for a player who is not known yet."""
    winner: PlayerRef | None
    """Null until it is decided."""
    decided_by: DecidedBy | None
    """What made the winner: the result, the rule for a drawn game, or the other's dropping."""


class Bracket(Struct, frozen=True):
    """The cut."""

    matches: list[BracketMatch]
    """Round by round and from the top down. The winners of each two meet next. The game for third place is last."""


def show_presets(language: Language) -> PresetScorings:
    return PresetScorings(
        [PresetScoring(id, Phrase(f"pack.preset.{id}").worded(language), scoring) for id, scoring in PRESETS.items()]
    )


def show_award(state: Tournament, contest: Contest, language: Language) -> AwardResult:
    award, winner = contest.award, contest.winner
    best = dict.fromkeys([*islice(contest.values, _LEADERS), winner]) if winner else {}
    return AwardResult(
        award.id,
        award.name,
        Explainer(state, language).formula(award),
        player_ref(state.players[winner]) if winner else None,
        [AwardLeader(player_ref(state.players[id]), float(contest.values[id])) for id in best],
    )


def show_bracket(state: Tournament, until: int | None) -> Bracket | None:
    rounds = state.rounds[:until]
    if not rounds or (cut := rounds[-1].cut) is None:
        return None

    def sides(players: Sequence[str | None], tie: Tie | None = None) -> list[BracketSide | None]:
        result = tie.table.result if tie and tie.table else None
        scores = {finish.player: finish.score for finish in result.finishes} if result else {}
        return [
            BracketSide(player_ref(state.players[id]), cut.seeds.index(id) + 1, scores.get(id)) if id else None
            for id in players
        ]

    def published(tie: Tie) -> BracketMatch:
        winner = player_ref(state.players[tie.order[0]]) if tie.order else None
        table = tie.table.number if tie.table else None
        return BracketMatch(tie.round, tie.stage, table, sides(tie.players, tie), winner, tie.decided_by)

    def to_come(number: int, orders: Sequence[Sequence[str | None]]) -> Iterator[BracketMatch]:
        """`orders` has the winner and the loser of each match of round `number`, as far as they are known."""
        if len(orders) > 1:
            pairs = list(zip(orders[::2], orders[1::2], strict=True))
            for one, other in pairs:
                yield BracketMatch(number + 1, STAGES[len(pairs)], None, sides([one[0], other[0]]), None, None)
            if cut.third_place and len(pairs) == 1:
                yield BracketMatch(number + 1, "third_place", None, sides([order[1] for order in orders]), None, None)
            yield from to_come(number + 1, [(None, None)] * len(pairs))

    latest = [tie.order or (None, None) for tie in ties_of(state, rounds[-1]) if tie.stage != "third_place"]
    return Bracket(
        [*(published(tie) for round in rounds for tie in ties_of(state, round)), *to_come(len(rounds), latest)]
    )
