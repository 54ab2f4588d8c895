"""Opening a tournament, changing its settings, finishing it and reopening it."""

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import ExternalId, Id, Invalid, Name, Value, given_fields
from letopis.missions.catalogue import BUILT_IN, Catalogue
from letopis.record.texts import Redactor
from letopis.tournament import events
from letopis.tournament.day.state import EventDetails
from letopis.tournament.extras import require_scores_fit
from letopis.tournament.pack import Awards, CutPlan, Extras
from letopis.tournament.pairing.knockout import decided_ties, require_cut_fits
from letopis.tournament.plans import kept_revisions, pin, revisions_played, table_size, with_titles
from letopis.tournament.presets import PRESETS, Preset
from letopis.tournament.refusals import WrongStage, require_open, require_settled
from letopis.tournament.settings import Plans, Remainder, Scoring, System, Tiebreaks, TournamentSettings
from letopis.tournament.state import ORGANISER, Tournament, name_key


class NewTournament(TournamentSettings, frozen=True, kw_only=True):
    """A tournament to open. Anyone may read a `public` one and its games."""

    name: Name
    """The tournament's name."""
    public: bool = False
    """Whether anyone may read it with no token."""
    seed: Id | None = None
    """The same seed and players give the same lots."""
    preset: Preset | UnsetType = UNSET
    details: EventDetails | UnsetType = UNSET
    sealed_lists: bool | UnsetType = UNSET
    """Whether army lists are withheld until the organiser reveals them."""
    external_id: ExternalId | UnsetType = UNSET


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
    preset: Preset | UnsetType = UNSET
    extras: Extras | UnsetType = UNSET
    """Scores beside the games' own. Those entered for one that is left out count for nothing until it is back."""
    awards: Awards | UnsetType = UNSET
    """Prizes, each with its formula."""
    cut: CutPlan | UnsetType | None = UNSET
    """The cut to come. Null plans none."""
    vary_tables: bool | UnsetType = UNSET
    """Whether to keep players from tables that they have played at."""
    external_id: ExternalId | UnsetType | None = UNSET


def open_tournament(
    new: NewTournament, seed: str, redactor: Redactor, offered: Catalogue = BUILT_IN
) -> events.TournamentOpened:
    """`seed` serves when the organiser gives none."""
    settings = TournamentSettings(*(getattr(new, name) for name in TournamentSettings.__struct_fields__))
    settings = _with_preset(settings, new.preset, has_scoring=new.scoring != Scoring())
    name, settings = redactor.redact(new.name, ORGANISER), _checked(settings, {}, redactor, offered)
    external_id = new.external_id and redactor.redact(new.external_id, ORGANISER)
    return events.TournamentOpened(name, new.public, new.seed or seed, settings, external_id)


def change_settings(
    tournament: Tournament, change: TournamentChange, redactor: Redactor, offered: Catalogue = BUILT_IN
) -> events.SettingsChanged:
    require_open(tournament)
    given = given_fields(change)
    if change.cut is None:
        given["cut"] = UNSET
    name = redactor.redact(given.pop("name"), ORGANISER) if "name" in given else None
    preset, external_id = given.pop("preset", UNSET), given.pop("external_id", UNSET)
    settings = TournamentSettings(**asdict(tournament.settings) | given)
    settings = _with_preset(settings, preset, has_scoring="scoring" in given)
    require_scores_fit(tournament, settings)
    settings = _checked(settings, revisions_played(tournament), redactor, tournament.catalogue(offered))
    return events.SettingsChanged(name, settings, external_id and redactor.redact(external_id, ORGANISER))


def finish(tournament: Tournament) -> events.TournamentFinished:
    """Every table needs a result. An open dispute does not prevent the end: it keeps the standings provisional."""
    require_open(tournament)
    missing = [ref for ref in tournament.unsettled() if tournament.round(ref.round).table(ref.table).result is None]
    require_settled(tournament, missing, Phrase("round.enter_results"))
    decided_ties(tournament)
    return events.TournamentFinished()


def reopen(tournament: Tournament) -> events.TournamentReopened:
    if not tournament.finished:
        raise WrongStage(Phrase("tournament.not_finished"))
    return events.TournamentReopened()


def _with_preset(settings: TournamentSettings, preset: Preset | UnsetType, *, has_scoring: bool) -> TournamentSettings:
    if preset and has_scoring:
        raise Invalid("preset", Phrase("pack.preset_or_scoring"))
    return replace(settings, scoring=PRESETS[preset]) if preset else settings


def _check_pack(settings: TournamentSettings, catalogue: Catalogue) -> None:
    if settings.scoring.bands and settings.scoring.points != "margin":
        raise Invalid("scoring.bands", Phrase("pack.bands_need_margin"))
    extras = settings.extras or ()
    for field, named in (("extras", extras), ("awards", settings.awards or ())):
        names = [name_key(each.name) for each in named]
        for index, name in enumerate(names):
            if not name or name in names[:index]:
                raise Invalid(f"{field}[{index}].name", Phrase("pack.needs_own_name"))
    for index, extra in enumerate(extras):
        if extra.tiebreak and any(other.tiebreak == extra.tiebreak for other in extras[:index]):
            raise Invalid(f"extras[{index}].tiebreak", Phrase("pack.tiebreak_taken", place=extra.tiebreak))
    tallies = [name for each in catalogue.values() if each.file for name in each.file.definition.tallies]
    for index, extra in enumerate(extras):
        if extra.tally and settings.rounds and extra.tally not in tallies:
            fault = Phrase("missions.no_tally", name=extra.tally, tallies=sorted(set(tallies)) or None)
            raise Invalid(f"extras[{index}].tally", fault)
    if (cut := settings.cut) and settings.rounds:
        require_cut_fits(cut.size, table_size(pin(settings.rounds[: cut.after + 1][-1], catalogue)), "cut.size")


def _checked(
    settings: TournamentSettings, played: dict[str, int], redactor: Redactor, catalogue: Catalogue
) -> TournamentSettings:
    plans = [(f"rounds[{index}].", plan) for index, plan in enumerate(settings.rounds)]
    for field, plan in plans:
        pin(plan, catalogue, field)
    kept_revisions(played, plans)
    for index, tiebreak in enumerate(settings.tiebreaks):
        if tiebreak in settings.tiebreaks[:index]:
            raise Invalid("tiebreaks", Phrase("tournament.tiebreak_twice", tiebreak=tiebreak))
        if "lots" in settings.tiebreaks[:index]:
            raise Invalid("tiebreaks", Phrase("tournament.lots_not_last", tiebreak=tiebreak))
    _check_pack(settings, catalogue)
    return with_titles(settings, lambda title: redactor.redact(title, ORGANISER))
