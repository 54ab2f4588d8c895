"""Who is one person. By default a spelling is, and an organiser's decisions amend that.

A decision holds no name. It points at appearances, or at the digests of names, so it says nothing once they are erased.
"""

from collections.abc import Iterable, Iterator, Mapping
from uuid import UUID

from letopis.engine.values import Value
from letopis.tournament.seasons.occasions import Appearance
from letopis.tournament.state import name_key

Label = str | UUID
"""What appearances have in common: a spelling, or the id of the decision that set them apart."""


class Pointer(Value, frozen=True, omit_defaults=True):
    """A label as it is stored: some `texts` that are spelt so, each by its stream and digest, or else a `parting`."""

    texts: tuple[tuple[UUID, str], ...] = ()
    parting: UUID | None = None


class Joined(Value, frozen=True, tag="people_joined"):
    """Two people are one, who goes by the `kept` name. Later appearances under either spelling are theirs too."""

    kept: Pointer
    other: Pointer


class Parted(Value, frozen=True, tag="namesake_parted"):
    """These appearances are somebody else's. Later ones under the name stay with the person whom they left."""

    appearances: tuple[str, ...]


class Erased(Value, frozen=True, tag="person_unnamed"):
    """These appearances stay one person without their name, so that nobody's place or rating moves."""

    appearances: tuple[str, ...]


Decision = Joined | Parted | Erased


class Identities:
    """The `decisions`, oldest first and by id, with the `names` by digest that they point at."""

    def __init__(self, decisions: Mapping[UUID, Decision], names: Mapping[str, str]) -> None:
        self.decisions = decisions
        self._names = names
        self._parted: dict[str, UUID] = {}
        self._erased: dict[str, UUID] = {}
        self._joined: dict[Label, Label] = {}
        for id, decision in decisions.items():
            if isinstance(decision, Joined):
                kept, other = (self.person_at(side) for side in (decision.kept, decision.other))
                if kept and other and kept != other:
                    self._joined[other] = kept
            else:
                apart = self._parted if isinstance(decision, Parted) else self._erased
                apart.update(dict.fromkeys(decision.appearances, id))

    def label(self, appearance: Appearance) -> Label:
        """A name that was erased from one event alone leaves that appearance by itself: a link would give it away."""
        if erasure := self._erased.get(appearance.id):
            return erasure
        if appearance.spelling is None:
            return f"\0{appearance.id}"
        return self._parted.get(appearance.id) or appearance.spelling

    def person(self, label: Label) -> Label:
        """The label that a person goes by."""
        while label in self._joined:
            label = self._joined[label]
        return label

    def person_at(self, pointer: Pointer) -> Label | None:
        """None if its texts were erased, or its parting was undone."""
        if pointer.parting:
            return self.person(pointer.parting) if pointer.parting in self.decisions else None
        name = self.name_at(pointer)
        return self.person(name_key(name)) if name else None

    def name_at(self, pointer: Pointer) -> str | None:
        return next((self._names[digest] for _, digest in pointer.texts if digest in self._names), None)

    def pointer(self, named: Appearance, among: Iterable[Appearance]) -> Pointer:
        """To the label of a `named` appearance. It takes several texts, since one event may erase its own."""
        label = self.label(named)
        if isinstance(label, UUID):
            return Pointer(parting=label)
        return Pointer(
            tuple((each.stream, each.digest) for each in among if each.digest and self.label(each) == label)[-5:]
        )


def texts_pointed_at(decisions: Iterable[Decision]) -> Iterator[tuple[UUID, str]]:
    return (text for each in decisions if isinstance(each, Joined) for text in (*each.kept.texts, *each.other.texts))
