"""The audit of the service's dice, against the seeds that it committed to."""

from letopis.engine.phrases import Phrase
from letopis.record.bodies import ActionPlayed, Corrected, GameEntry, GameOpened, PlayUndone
from letopis.record.findings import Check, Fault, failed
from letopis.record.game import Game
from letopis.record.seeds import commitment_to, face


class DiceAudit:
    """Follows the seeds through a log. Dice wait until the seed that they were drawn from is revealed."""

    def __init__(self) -> None:
        self._commitment: str | None = None
        self._waiting: list[tuple[int, tuple[str, int, int], int]] = []
        self._faces: dict[tuple[str, int, int], int] = {}
        self._proven = 0
        self._faults: list[Fault] = []

    def take(self, entry: GameEntry, after: Game) -> None:
        seq, body = entry.seq, entry.body
        if isinstance(body, GameOpened | PlayUndone | Corrected) and body.commitment:
            if self._commitment is not None:
                self._faults.append(Fault(seq, Phrase("audit.dice.early_seed")))
            self._commitment = body.commitment
        for draw in body.draws if isinstance(body, GameOpened | ActionPlayed) else ():
            die = (draw.key, draw.index, draw.sides)
            if die not in self._faces and isinstance(body, ActionPlayed):
                self._waiting.append((seq, die, draw.face))
            if self._faces.setdefault(die, draw.face) != draw.face:
                self._faults.append(Fault(seq, Phrase("audit.dice.rolled_again", index=draw.index, roll=draw.key)))
        if isinstance(body, GameOpened | ActionPlayed | PlayUndone | Corrected):
            if body.seed:
                self._reveal(seq, bytes.fromhex(body.seed))
            if not isinstance(body, GameOpened) and body.seed_lost and after.state.outcome is not None:
                if self._waiting:
                    self._faults.append(Fault(seq, Phrase("audit.dice.seed_lost")))
            elif after.state.outcome is not None and self._commitment is not None:
                self._faults.append(Fault(seq, Phrase("audit.dice.seed_hidden")))
            elif after.state.outcome is None and self._commitment is None:
                self._faults.append(Fault(seq, Phrase("audit.dice.no_seed")))

    def check(self) -> Check:
        if self._faults:
            return failed(self._faults)
        if self._waiting:
            return Check("pending", Phrase("audit.dice.pending", count=len(self._waiting)))
        if not self._proven:
            return Check("skipped", Phrase("audit.dice.none"))
        return Check("passed", Phrase("audit.dice.passed", count=self._proven))

    def _reveal(self, seq: int, seed: bytes) -> None:
        if commitment_to(seed) != self._commitment:
            self._faults.append(Fault(seq, Phrase("audit.dice.other_seed")))
        else:
            for rolled_at, (key, index, sides), shown in self._waiting:
                if (due := face(seed, key, index, sides)) != shown:
                    message = Phrase("audit.dice.other_face", index=index, roll=key, shown=shown, due=due)
                    self._faults.append(Fault(rolled_at, message))
        self._proven += len(self._waiting)
        self._commitment, self._waiting = None, []
