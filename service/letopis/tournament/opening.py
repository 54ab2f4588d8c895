"""Opening a tournament, changing its settings, finishing it and reopening it."""

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Invalid, Name, Value
from letopis.record.texts import Redactor
from letopis.tournament import events
from letopis.tournament.plans import kept_revisions, pin, revisions_played, with_titles
from letopis.tournament.refusals import WrongStage, require_open, require_settled
from letopis.tournament.settings import Plans, Remainder, Scoring, System, Tiebreaks, TournamentSettings
from letopis.tournament.state import ORGANISER, Tournament


class NewTournament(TournamentSettings, frozen=True, kw_only=True):
    """A tournament to open. Anyone may read a `public` one and its games."""

    name: Name
    """The tournament's name."""
    public: bool = False
    """Whether anyone may read it with no token."""
    seed: Id | None = None
    """The same seed and players give the same lots."""


class TournamentChange(Value, frozen=True):
    """What to change. A field that is given replaces its old value whole. New points apply to past rounds too."""

    name: Name | UnsetType = UNSET
    """The tournament's name."""
    system: System | UnsetType = UNSET
    rounds: Plans | UnsetType = UNSET
    """What each round plays, in order."""
    scoring: Scoring | UnsetType = UNSET
    tiebreaks: Tiebreaks | UnsetType = UNSET
    """What orders players who have equal points, the weightiest first."""
    remainder: Remainder | UnsetType = UNSET


def open_tournament(new: NewTournament, seed: str, redactor: Redactor) -> events.TournamentOpened:
    """`seed` serves when the organiser gives none."""
    settings = TournamentSettings(*(getattr(new, name) for name in TournamentSettings.__struct_fields__))
    return events.TournamentOpened(
        redactor.redact(new.name, ORGANISER), new.public, new.seed or seed, _checked(settings, {}, redactor)
    )


def change_settings(tournament: Tournament, change: TournamentChange, redactor: Redactor) -> events.SettingsChanged:
    require_open(tournament)
    given = {name: value for name, value in asdict(change).items() if value is not UNSET}
    name = redactor.redact(given.pop("name"), ORGANISER) if "name" in given else None
    settings = TournamentSettings(**asdict(tournament.settings) | given)
    return events.SettingsChanged(name, _checked(settings, revisions_played(tournament), redactor))


def finish(tournament: Tournament) -> events.TournamentFinished:
    """Every table needs a result. An open dispute does not prevent the end: it keeps the standings provisional."""
    require_open(tournament)
    missing = [ref for ref in tournament.unsettled() if tournament.round(ref.round).table(ref.table).result is None]
    require_settled(tournament, missing, Phrase("round.enter_results"))
    return events.TournamentFinished()


def reopen(tournament: Tournament) -> events.TournamentReopened:
    if not tournament.finished:
        raise WrongStage(Phrase("tournament.not_finished"))
    return events.TournamentReopened()


def _checked(settings: TournamentSettings, played: dict[str, int], redactor: Redactor) -> TournamentSettings:
    plans = [(f"rounds[{index}].", plan) for index, plan in enumerate(settings.rounds)]
    for field, plan in plans:
        pin(plan, field)
    kept_revisions(played, plans)
    for index, tiebreak in enumerate(settings.tiebreaks):
        if tiebreak in settings.tiebreaks[:index]:
            raise Invalid("tiebreaks", Phrase("tournament.tiebreak_twice", tiebreak=tiebreak))
        if "lots" in settings.tiebreaks[:index]:
            raise Invalid("tiebreaks", Phrase("tournament.lots_not_last", tiebreak=tiebreak))
    return with_titles(settings, lambda title: redactor.redact(title, ORGANISER))
