"""Extra scores, which officials and players enter."""

from collections.abc import Iterable
from uuid import UUID

from msgspec import Struct

from letopis.engine.values import Value
from letopis.record.texts import Redactor
from letopis.tournament.events import TournamentEvent
from letopis.tournament.extras import NewExtras, Scored, enter_extras, extra_scores
from letopis.tournament.settings import PlayerId
from letopis.tournament.state import Tournament
from letopis.usecases.access import Audience, Caller, require_judge
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import change, read
from letopis.usecases.tournaments.penalties import require_impartial
from letopis.usecases.tournaments.views import PlayerRef, player_ref


class ExtrasFilter(Value, frozen=True):
    """Which extra scores to list."""

    player: PlayerId | None = None
    """Only those that this player has, or has given."""


class GivenMark(Struct, frozen=True):
    """What one person entered for an extra score."""

    by: PlayerRef | None
    """The player who gave it. Null for an official."""
    value: float
    """What they entered."""


class EnteredExtra(Struct, frozen=True):
    """One player's extra score, for one game or for the event."""

    extra: str
    """The extra score's id."""
    player: PlayerRef
    round: int | None
    """The round of the game. Null for a score of the whole event."""
    value: float
    """What counts: the mean of `marks`."""
    marks: list[GivenMark]
    """One, unless several opponents gave theirs."""
    tallied: bool
    """Whether nobody entered it, and it is a tally of the mission."""


class EnteredExtras(Struct, frozen=True):
    """Extra scores: those for the event, and then round by round."""

    items: list[EnteredExtra]
    """The whole list."""
    next: None = None
    """Always null."""


async def enter(service: Service, caller: Caller, id: UUID, new: NewExtras) -> EnteredExtras:
    """Gives the scores that the players concerned now have under the same ids."""
    concerned = {(mark.extra, mark.player) for mark in new.scores}

    def decide(state: Tournament, _: Redactor) -> TournamentEvent:
        token = caller.signed_in
        if token.role == "player":
            return enter_extras(state, new, token.player)
        require_impartial(caller, [player for _, player in concerned])
        return enter_extras(state, new)

    state = (await change(service, caller, id, decide, authority=_official_or_player)).state
    return EnteredExtras(
        shown(state, (each for each in extra_scores(state) if (each.extra.id, each.player) in concerned))
    )


async def list_extras(service: Service, caller: Caller, id: UUID, wanted: ExtrasFilter) -> EnteredExtras:
    state, player = (await read(service, caller, id)).state, wanted.player
    scores = (each for each in extra_scores(state) if player in (None, each.player, *each.marks))
    return EnteredExtras(shown(state, scores))


def shown(state: Tournament, scores: Iterable[Scored]) -> list[EnteredExtra]:
    return [
        EnteredExtra(
            each.extra.id,
            player_ref(state.players[each.player]),
            each.round,
            float(each.value),
            [GivenMark(player_ref(state.players[by]) if by else None, value) for by, value in each.marks.items()],
            each.tallied,
        )
        for each in scores
    ]


def _official_or_player(caller: Caller, audience: Audience) -> None:
    token = caller.token
    if not (token and token.player and (token.role, token.tournament) == ("player", audience.stream)):
        require_judge(caller, audience)
