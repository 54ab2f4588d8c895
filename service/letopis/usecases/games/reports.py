"""A game as a battle report, and as the few words that a chat shows of a link."""

from collections import defaultdict
from uuid import UUID

from msgspec import Struct

from letopis.engine.values import Language, Value
from letopis.formats.report import Addresses, corrections_in, headline, standing, write_report
from letopis.formats.report.markup import Markup
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute
from letopis.usecases.disputes.views import photo_views
from letopis.usecases.games.boards import scene_of
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import history_of, read_game, texts_of
from letopis.usecases.service import Service


class ReportQuery(Value, frozen=True):
    """How to write a report."""

    format: Markup = "markdown"
    """The markup that the forum takes."""
    language: Language | None = None
    """For a link, which cannot send `Accept-Language`."""


class LinkPreview(Struct, frozen=True):
    """What a chat shows of a link to a game. `picture` is a path."""

    title: str
    description: str
    picture: str


async def report(service: Service, caller: Caller, game_id: UUID, query: ReportQuery, origin: str) -> str:
    """`origin` is where the caller reached the service, such as `https://letopis.example`."""
    language = query.language or caller.language
    loaded = await read_game(service, caller, game_id)
    scene, history = await scene_of(service, loaded, language), await history_of(service, loaded)
    digests = {correction.reason for correction in await compute(corrections_in, history)}
    for dispute in loaded.game.disputes.values():
        digests |= {dispute.statements[0].text, *(verdict.reason for verdict in dispute.verdicts)}
    texts = await texts_of(service, [game_id], digests)
    addresses = await _addresses(service, loaded, language, origin) if loaded.audience.public else None
    return await compute(write_report, scene, history, texts, addresses, query.format)


async def preview(service: Service, game_id: UUID, language: Language) -> LinkPreview:
    """A chat has no token, so this fails for any game that is not public."""
    loaded = await read_game(service, Caller(None, language), game_id)
    scene = await scene_of(service, loaded, language)
    return LinkPreview(headline(scene), standing(scene), _board(loaded, language))


async def _addresses(service: Service, loaded: LoadedGame, language: Language, origin: str) -> Addresses:
    photos = defaultdict(list)
    for photo in await photo_views(service, loaded, [*loaded.game.photos.values()]):
        if not photo.erased:
            photos[photo.turn].append(origin + photo.picture)
    return Addresses(f"{origin}/games/{loaded.id}", origin + _board(loaded, language), photos)


def _board(loaded: LoadedGame, language: Language) -> str:
    """It names its entry, since chats and forums keep a picture by its address."""
    return f"/v1/games/{loaded.id}/board.png?at={loaded.game.seq}&language={language}"
