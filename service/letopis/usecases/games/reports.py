"""A game as a battle report, and as the few words that a chat shows of a link."""

from collections import defaultdict
from urllib.parse import urlencode
from uuid import UUID

from msgspec import Struct

from letopis.engine.values import Language, Value
from letopis.formats.report import Addresses, corrections_in, headline, standing, write_report
from letopis.formats.report.markup import Markup
from letopis.record.history import seq_of
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute
from letopis.usecases.disputes.views import photo_views
from letopis.usecases.games.boards import PictureQuery, scene_of
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import history_of, read_game, texts_of
from letopis.usecases.games.views import Moment, game_at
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
    digests = {correction.reason for correction in (await compute(corrections_in, history)).values()}
    for dispute in loaded.game.disputes.values():
        digests |= {dispute.statements[0].text, *(verdict.reason for verdict in dispute.verdicts)}
    texts = await texts_of(service, [game_id], digests)
    addresses = await _addresses(service, loaded, language, origin) if loaded.audience.public else None
    return await compute(write_report, scene, history, texts, addresses, query.format)


async def preview(service: Service, game_id: UUID, language: Language, shot: PictureQuery) -> LinkPreview:
    """Of the step that the link opens on. A chat has no token, so this fails for any game that is not public."""
    anyone = Caller(None, language)
    now = await read_game(service, anyone, game_id)
    at = min(shot.at or (seq_of(shot.ruling) if shot.ruling else now.game.seq), now.game.seq)
    then = now if at == now.game.seq else await game_at(service, anyone, game_id, Moment(at, shot.history))
    scene = await scene_of(service, then, language)
    framing = None if shot.framing == "auto" else shot.framing
    picture = _board(game_id, {"at": at, "as": shot.history, "ruling": shot.ruling, "framing": framing}, language)
    return LinkPreview(headline(scene), standing(scene), picture)


async def _addresses(service: Service, loaded: LoadedGame, language: Language, origin: str) -> Addresses:
    photos: dict[int, list[str]] = defaultdict(list)
    evidence: dict[int, list[str]] = defaultdict(list)
    for photo in await photo_views(service, loaded, [*loaded.game.photos.values()]):
        if not photo.erased:
            (evidence[photo.dispute] if photo.dispute else photos[photo.turn]).append(origin + photo.picture)
    board = _board(loaded.id, {"at": loaded.game.seq}, language)
    return Addresses(f"{origin}/games/{loaded.id}", origin + board, photos, evidence)


def _board(game_id: UUID, shot: dict[str, object], language: Language) -> str:
    """`shot` names even the latest entry, since chats and forums keep a picture by its address."""
    query = {name: value for name, value in shot.items() if value} | {"language": language}
    return f"/v1/games/{game_id}/board.png?{urlencode(query)}"
