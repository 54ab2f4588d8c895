"""The states that a replay steps through, and the pictures of them that a saved game carries."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct

from letopis.engine.actions import Action
from letopis.engine.game import initial
from letopis.engine.rulings import Ruling
from letopis.engine.state import AnyState
from letopis.engine.values import Language
from letopis.formats.board import Framing
from letopis.formats.board.scene import Beat, Scene
from letopis.record.bodies import ActionRefused, Corrected, GameEntry, rulings_of
from letopis.record.game import Game
from letopis.record.moves import PlayedMove, Rollback, links, state_after

_RECENT_MOVES = 10


class Frame(Struct, frozen=True, eq=False):
    """The game after one move, and the frame that the move was made in."""

    number: int
    move: PlayedMove
    before: AnyState
    state: AnyState
    earlier: "Frame | None"

    def line(self) -> Iterator["Frame"]:
        """This frame and those that led to it, newest first."""
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.earlier


class Shot(Struct, frozen=True):
    """One picture of a frame."""

    frame: int
    ruling: str = ""
    framing: Framing = "auto"


class Film:
    """Every frame of a game, folded once. `played` and `ruled` give the frame after each entry, from the first."""

    def __init__(self, game: Game, entries: Sequence[GameEntry]) -> None:
        self.mission, self._game, self._entries = game.mission, game, entries
        self._rulings = {ruling.id: (entry, ruling) for entry in entries for ruling in rulings_of(entry.body)}
        self.frames: list[Frame] = []
        self.played = self._fold()
        in_force = {frame.move.seq: frame for frame in reversed(list(self.played[-1].line()))}
        self.ruled = [in_force[1]]
        for seq in range(2, len(entries) + 1):
            self.ruled.append(in_force.get(seq, self.ruled[-1]))
        self._moves_in = Counter(frame.move.entry for frame in self.frames)

    def _fold(self) -> list[Frame]:
        played: list[Frame] = []
        frame = None
        for link in reversed(list(links(self._game.past))):
            if frame:
                played += [frame] * (link.entry - 1 - len(played))
            if isinstance(link, Rollback):
                frame = played[link.base - 1]
            else:
                before = frame.state if frame else initial(self.mission, self._game.opening.setup)
                frame = Frame(len(self.frames), link, before, state_after(before, [link]), frame)
                self.frames.append(frame)
        assert frame is not None
        return played + [frame] * (len(self._entries) - len(played))

    def shots(self) -> list[Shot]:
        """All that the replay can ask for, the most wanted first. Any start of the list is spread over the game."""
        if not self.mission.has_board:
            return []
        shown = sorted({frame.number for frame in (*self.played, *self.ruled)})
        tables = [Shot(number) for number in _coarse_to_fine(shown)]
        cited = {dispute.ruling for dispute in self._game.disputes.values()} & self._rulings.keys()
        disputed = [Shot(self.played[self._rulings[id][0].seq - 1].number, id) for id in sorted(cited)]
        close = [Shot(shot.frame, shot.ruling, "close") for shot in disputed]
        return list(dict.fromkeys([Shot(self.played[-1].number), *close, *disputed, *tables, *self._ruling_shots()]))

    def _ruling_shots(self) -> Iterator[Shot]:
        """A correction's rulings are shown at its own entry as played, and at their actions' as ruled."""
        for entry in self._entries:
            redone = entry.body.actions if isinstance(entry.body, Corrected) else ()
            places = {ruling.id: action.seq for action in redone for ruling in action.rulings}
            for ruling in filter(_is_drawn, rulings_of(entry.body)):
                yield Shot(self.played[entry.seq - 1].number, ruling.id)
                if ruling.id in places:
                    yield Shot(self.ruled[places[ruling.id] - 1].number, ruling.id)

    def scene(self, shot: Shot, language: Language, players: Mapping[str, str], title: str | None) -> Scene:
        frame = self.frames[shot.frame]
        recent = [self._beat(each) for each in islice(frame.line(), _RECENT_MOVES)][::-1]
        ruling: Ruling | None = None
        refused: Action | None = None
        if shot.ruling:
            entry, ruling = self._rulings[shot.ruling]
            if isinstance(entry.body, ActionRefused) and ruling.verdict == "violated":
                refused = entry.body.action
        mission, seq = self.mission, frame.move.entry
        return Scene(mission, frame.state, seq, language, players, recent, ruling, refused, title)

    def _beat(self, frame: Frame) -> Beat:
        """A correction holds the rulings of many moves, most of them long past."""
        entry = frame.move.entry
        rulings = rulings_of(self._entries[entry - 1].body) if self._moves_in[entry] == 1 else ()
        return Beat(frame.before, tuple(frame.move.events), rulings)


def _is_drawn(ruling: Ruling) -> bool:
    """Whether the replay draws it at once, or offers to."""
    is_measured = any(each.line for each in ruling.measurements)
    return ruling.verdict in ("violated", "foul") or is_measured or "at" in ruling.facts or "start" in ruling.facts


def _coarse_to_fine(numbers: Sequence[int]) -> list[int]:
    """The first, the middle one, those at the quarters, and so on."""
    order = sorted(range(len(numbers)), key=lambda index: -(index & -index) if index else -len(numbers))
    return [numbers[index] for index in order]
