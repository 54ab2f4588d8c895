"""An event's date, place and description, and who may watch it."""

import datetime

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Name, Text, Value, given_fields
from letopis.record.texts import Redactor
from letopis.tournament.day import events
from letopis.tournament.day.events import Cost
from letopis.tournament.day.state import EventDetails
from letopis.tournament.refusals import WrongStage
from letopis.tournament.state import ORGANISER, Tournament


class DetailsChange(Value, frozen=True):
    """What to change of an event's details. Whatever is left out stays, and null removes it."""

    date: datetime.date | UnsetType | None = UNSET
    """The event's first day."""
    place: Name | UnsetType | None = UNSET
    """Where it is held."""
    description: Text | UnsetType | None = UNSET
    """Whatever players should know, as plain text."""
    points_limit: Cost | UnsetType | None = UNSET
    """The most that an army list may cost. Lists that are in already stay, and are marked if they cost more."""


def change_details(tournament: Tournament, change: DetailsChange, redactor: Redactor) -> events.DetailsChanged:
    return describe(replace(tournament.day.details, **given_fields(change)), redactor)


def describe(details: EventDetails, redactor: Redactor) -> events.DetailsChanged:
    place, description = (redactor.redact_if_any(text, ORGANISER) for text in (details.place, details.description))
    return events.DetailsChanged(details.date, place, description, details.points_limit)


def make_public(tournament: Tournament) -> events.MadePublic:
    if tournament.public:
        raise WrongStage(Phrase("day.public_already"))
    return events.MadePublic()


def dismiss_spectators(tournament: Tournament) -> events.SpectatorsDismissed:
    if tournament.day.spectators is None:
        raise WrongStage(Phrase("day.no_spectators"))
    return events.SpectatorsDismissed()
