"""A message in a sentence that is ready to show."""

import re
from collections.abc import Iterator, Sequence

from letopis.engine.actions import RollDice
from letopis.engine.events import PointsScored
from letopis.engine.phrases import Phrase, worded
from letopis.engine.values import Language
from letopis.engine.words import Words
from letopis.record.bodies import ActionTaken, CorrectionAnswered, CorrectionProposed, GameOpened
from letopis.record.texts import Texts
from letopis.usecases.live.headlines import Headline
from letopis.usecases.live.vocabulary import GameMessage, TournamentMessage
from letopis.usecases.wording import WordedRuling

DIGEST = re.compile(r"text:[0-9a-f]{64}")

_NO_CHANGE = re.compile(r"[^:]*: (.*) → \1", re.DOTALL)
_TOLD_BY_TOPIC = {
    *("game.corrected", "game.reopened", "game.confirmed", "game.erased", "game.photo_added", "game.photo_erased"),
    *("dispute.opened", "dispute.argued", "dispute.appealed", "dispute.withdrawn", "dispute.decided"),
}


def tournament_lines(headline: Headline, language: Language) -> list[str]:
    """The sentence, and then its particulars. Digests still stand for names."""
    sentence = Phrase("message.tournament", name=headline.name or None, text=headline.text)
    return [line.worded(language) for line in (sentence, *headline.particulars)]


def with_names(message: TournamentMessage, texts: Texts, language: Language) -> tuple[str, list[str]]:
    """The text and the particulars. A name that is logged again has a new digest, which only looked like a change."""
    text, *particulars = (_named(line, texts, language) for line in (message.text, *message.particulars))
    return text, [line for line in particulars if not _NO_CHANGE.fullmatch(line)]


def _named(line: str, texts: Texts, language: Language) -> str:
    return DIGEST.sub(lambda digest: worded(texts.get(digest[0], Phrase("history.erased_text")), language), line)


def game_sentence(message: GameMessage, words: Words) -> str:
    """Where the game is, how it stands, and what has happened."""
    names = {each.seat: each.player or words.label(each.seat) for each in message.seats}
    where = message.round and Phrase("history.where", round=message.round, table=message.table)
    if isinstance(opening := message.entry.body, GameOpened) and message.type == "game.opened":
        title = message.texts.get(opening.setup.title or "", words.mission["title"])
        return Phrase("message.opened", where=where, mission=title, names=[*names.values()]).worded(words.language)
    score = (message.outcome and message.outcome.exact_score) or message.score
    sides = [Phrase("history.side", name=name, score=score.get(seat), place=None) for seat, name in names.items()]
    news = " ".join(worded(each, words.language) for each in _news(message, names, words)) or Phrase("message.noted")
    return Phrase("message.game", where=where, sides=sides, news=news).worded(words.language)


def _news(message: GameMessage, names: dict[str, str], words: Words) -> Iterator[Phrase | str]:
    body, outcome = message.entry.body, message.outcome
    name = names.get(message.entry.actor or "", Phrase("message.official"))
    if isinstance(body, ActionTaken) and "game.finished" not in message.topics:
        if isinstance(body.action, RollDice) and (label := message.texts.get(body.action.label or "")):
            yield f"{label}."
        scored = {event.ruling for event in body.events if isinstance(event, PointsScored)}
        for ruling in _telling(message.rulings, scored):
            yield Phrase("message.refused", why=ruling.text) if body.refused else ruling.text
        if not message.rulings:
            yield Phrase("message.acted", name=name, action=words.term(body.action.type))
    elif isinstance(body, CorrectionProposed):
        yield Phrase("message.proposed", name=name)
    elif isinstance(body, CorrectionAnswered):
        yield Phrase("message.agreed" if body.granted else "message.declined", name=name)
    yield from (Phrase(f"message.on.{topic}", name=name) for topic in message.topics if topic in _TOLD_BY_TOPIC)
    if outcome and "game.finished" in message.topics:
        if outcome.winner:
            yield Phrase("message.won", name=names.get(outcome.winner), reason=outcome.reason)
        else:
            yield Phrase("message.abandoned" if outcome.reason == "abandonment" else "message.drawn")


def _telling(rulings: Sequence[WordedRuling], scored: set[str]) -> list[WordedRuling]:
    """Those that gave points, or else the one that says the most."""
    return [each for each in rulings if each.id in scored][:3] or sorted(rulings, key=_weight, reverse=True)[:1]


def _weight(ruling: WordedRuling) -> tuple[bool, ...]:
    return ruling.verdict in ("violated", "foul"), bool(ruling.dice), ruling.verdict in ("applied", "instructed")
