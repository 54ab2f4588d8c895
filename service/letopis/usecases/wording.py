"""Rulings, remarks and what is pending, with their words. The log holds only codes and numbers."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict

from letopis.engine.mission import Offer
from letopis.engine.pending import pending
from letopis.engine.prompts import AnyPrompt
from letopis.engine.rulings import Remark, Ruling
from letopis.engine.words import Words
from letopis.record.agreements import agreements_due
from letopis.record.game import Game


class WordedRuling(Ruling, frozen=True, kw_only=True):
    """One decision of the referee under one clause, with its words. Its id is `seq.index`.

    A requirement is `upheld` or `violated`; a violation that was let stand is a `foul`, or `waived` by a judge.
    A condition is `met` or `not_met`. A consequence is `applied`, or `instructed` if the players must carry it out
    on the table. `origin` says what the ruling rests on, and `cause` is the id of the ruling that led to it.
    """

    title: str
    """The clause's title."""
    text: str
    """The ruling in a sentence."""


class WordedRemark(Remark, frozen=True, kw_only=True):
    """Something that stands now under a clause, with its words: a duty still owed, or who holds what."""

    text: str
    """In words, in the reader's language."""
    offers: tuple[Offer, ...] = ()
    """For a duty, the actions now open that would go toward it, likeliest first."""


class WordedPending(Struct, frozen=True):
    """Who owes what, and what each seat may do now."""

    prompt: AnyPrompt | None
    """Blocks play until its seat answers."""
    question: str | None
    """The prompt in a sentence."""
    duties: list[WordedRemark]
    """What must be done before the phase ends."""
    actions: dict[str, tuple[Offer, ...]]
    """By seat, the actions open to it."""


def worded_rulings(words: Words, rulings: Iterable[Ruling]) -> list[WordedRuling]:
    return [WordedRuling(**asdict(each), title=words.title(each.clause), text=words.ruling(each)) for each in rulings]


def worded_remarks(words: Words, remarks: Iterable[Remark]) -> list[WordedRemark]:
    return [WordedRemark(**asdict(remark), text=words.remark(remark)) for remark in remarks]


def worded_pending(words: Words, game: Game) -> WordedPending:
    due = pending(game.mission, game.state)
    actions = {seat: offers + agreements_due(game, seat) for seat, offers in due.actions.items()}
    question = None if due.prompt is None else words.prompt(due.prompt)

    def worded(duty: Remark) -> WordedRemark:
        ways = game.mission.ways_to_meet(game.state, duty, due.actions.get(duty.seat or "", ()))
        return WordedRemark(**asdict(duty), text=words.remark(duty), offers=tuple(ways))

    return WordedPending(due.prompt, question, [*map(worded, due.duties)], actions)
