"""A game's log kept in memory, written by the same functions as the service's. Requests are dicts, as on the wire."""

import hmac
from datetime import UTC, datetime
from uuid import UUID

import msgspec

from letopis.missions.catalogue import AnySetup
from letopis.record import alternatives, hearings, proposals
from letopis.record.actions import GameAction
from letopis.record.audit import audit
from letopis.record.bodies import rulings_of
from letopis.record.entries import Head, Stamp, Submitter
from letopis.record.exports import read_export, write_seal
from letopis.record.game import replay
from letopis.record.history import History
from letopis.record.play import open_game, post
from letopis.record.remedies import Remedies
from letopis.record.signatures import Signer
from tests.support.api import example
from tests.support.table import CITED

NOON = datetime(2026, 5, 9, 12, tzinfo=UTC)
SIGNER = Signer(bytes(32))
WORKED_GAMES = [f"{mission}{kind}" for mission in ("football", "leaders", "shards") for kind in ("", "-no-positions")]


def derive(purpose, *parts):
    return hmac.digest(b"the server's secret", repr((purpose, *parts)).encode(), "sha256")


def stamp(role="scorekeeper", id="table"):
    return Stamp(NOON, Submitter(role, id), b"entropy")


def parsed(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def standing(game):
    """All that a game tells, in a form that compares."""
    return {name: getattr(game, name) for name in game.__struct_fields__ if name != "past"}


def sealed(lines, texts=(), signer=SIGNER):
    """An export of these lines."""
    head = Head(UUID(msgspec.json.decode(lines[0])["stream"]), len(lines) - 1).after(lines[-1])
    return [*lines, write_seal(head, texts, NOON, signer)]


def audited(export, receipts=()):
    return audit(next(read_export(export)), [SIGNER.key], receipts)[0]


class Chronicle:
    def __init__(self, written):
        self.lines, self.texts = [], []
        self.keep(written)

    @classmethod
    def opened(cls, stream=1, **setup):
        return cls(open_game(UUID(int=stream), parsed({"mission": "football"} | setup, AnySetup), stamp(), derive))

    @classmethod
    def of_example(cls, name="football", until=None, **setup):
        """An example game as far as entry `until`."""
        file = example(name)
        log = cls.opened(**file["game"] | setup)
        for action in file["actions"][: until and until - 1]:
            log.post(**action)
        return log

    @property
    def history(self):
        return History(self.lines, self.game)

    @property
    def score(self):
        return tuple(self.game.state.score.values())

    def keep(self, written):
        self.game = written.game
        self.lines.append(written.line)
        self.texts += written.texts
        CITED.update(ruling.clause for ruling in rulings_of(written.body))
        return written.body

    def post(self, type, seat, role="scorekeeper", **fields):
        action = parsed({"type": type, "seat": seat, **fields}, GameAction)
        return self.keep(post(self.game, action, stamp(role), derive))

    def play(self, type, seat, **fields):
        body = self.post(type, seat, **fields)
        assert not body.refused, body.rulings
        return body

    def refusal(self, type, seat, **fields):
        """The clause and code under which an action must be refused."""
        body = self.post(type, seat, **fields)
        assert body.refused
        return body.rulings[0].clause, body.rulings[0].code

    def dispute(self, ruling, seat="blue"):
        self.keep(hearings.open_dispute(self.history, seat, ruling, "That was wrong.", stamp()))
        return self.game.seq

    def appeal(self, dispute, seat="red"):
        self.keep(hearings.appeal(self.game, dispute, seat, "That verdict was wrong.", stamp()))

    def verdict(self, dispute, finding, *remedies, judge="first"):
        ordered, by = parsed(remedies, Remedies), stamp("judge", judge)
        return self.keep(hearings.give_verdict(self.history, dispute, finding, "I saw it.", ordered, by, derive))

    def correct(self, *remedies):
        return self.keep(
            hearings.correct(self.history, "I saw it.", parsed(remedies, Remedies), stamp("judge"), derive)
        )

    def propose(self, seat, *remedies):
        self.keep(proposals.propose(self.history, seat, "We forgot.", parsed(remedies, Remedies), stamp(), derive))
        return self.game.seq

    def answer(self, proposal, seat, granted=True):
        return self.keep(proposals.answer(self.history, proposal, seat, granted, stamp(), derive))

    def preview(self, *remedies):
        return hearings.preview(self.history, parsed(remedies, Remedies), None, stamp("judge"), derive)

    def fork(self, at=None, stream=2):
        at = at or self.game.seq
        return Chronicle(alternatives.fork(self.history, at, UUID(int=stream), False, stamp(), derive))

    def export(self):
        return sealed(self.lines, self.texts)

    def assert_sound(self):
        """The live game equals one rebuilt from nothing, and its export passes the audit."""
        assert standing(replay(self.lines)) == standing(self.game)
        assert audited(self.export()).faults == ()


def seq_of(type, name="football", **fields):
    """The entry of the example's last action that is like this."""
    wanted = {"type": type, **fields}.items()
    return max(seq for seq, action in enumerate(example(name)["actions"], 2) if wanted <= action.items())
