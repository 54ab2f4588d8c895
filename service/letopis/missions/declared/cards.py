"""Decks. There is no shuffled order to peek at: each draw is a die with a side for every card that is left."""

from collections.abc import Sequence

from msgspec.structs import replace

from letopis.engine.prompts import DicePrompt
from letopis.engine.rulings import Clause
from letopis.missions.declared.events import HandsChanged
from letopis.missions.declared.play import DeclaredReferee, DeclaredState


def remaining(state: DeclaredState, deck: str, seat: str) -> list[str]:
    """The cards that a seat may still draw, each as `deck.card`."""
    hands = [state.play.hands[deck][each] for each in _sharers(state, deck, seat)]
    out = {card for hand in hands for card in (*hand.held, *hand.discarded)}
    return [card for name in state.setup.definition.decks[deck].cards if (card := f"{deck}.{name}") not in out]


def draw(referee: DeclaredReferee, clause: str, deck: str, seat: str, number: int) -> None:
    sharers = _sharers(referee.state, deck, seat)
    for _ in range(number):
        hands, left = referee.play.hands[deck], remaining(referee.state, deck, seat)
        if not left and referee.setup.definition.decks[deck].reshuffle and any(hands[s].discarded for s in sharers):
            referee.rule(Clause(clause, "reshuffled"), f"deck.{deck}", seat=seat)
            referee.emit(HandsChanged(deck, {each: replace(hands[each], discarded=()) for each in sharers}))
            hands, left = referee.play.hands[deck], remaining(referee.state, deck, seat)
        if not left:
            referee.rule(Clause(clause, "deck_empty"), f"deck.{deck}", seat=seat)
            return
        # The key names the draw by its number alone. So after an undo the same card comes, whenever it is drawn.
        key = f"deck:{deck}:{'+'.join(sharers)}:{sum(hands[each].drawn for each in sharers) + 1}"
        about = referee.about(Clause(clause, "drawn"), seat, (f"deck.{deck}",), {"among": tuple(left)})
        about["key"] = key
        face = referee.throw(DicePrompt(count=1, sides=len(left), **about)).faces[0] if len(left) > 1 else 1
        referee.rule(Clause(clause, "drawn"), f"deck.{deck}", seat=seat, card=left[face - 1])
        hand = replace(hands[seat], held=(*hands[seat].held, left[face - 1]), drawn=hands[seat].drawn + 1)
        referee.emit(HandsChanged(deck, {seat: hand}))


def held(state: DeclaredState, seat: str, named: Sequence[str]) -> list[str]:
    """The cards in a seat's hands that are named, by themselves or by their deck."""
    hands = state.play.hands
    return [card for deck in hands for card in hands[deck][seat].held if deck in named or card in named]


def give_up(referee: DeclaredReferee, clause: str, seat: str, card: str, to_the_deck: bool) -> None:
    """A card leaves a seat's hand, for the discards or the deck."""
    deck = card.partition(".")[0]
    hand = referee.play.hands[deck][seat]
    referee.rule(Clause(clause, "shuffled_back" if to_the_deck else "discarded"), seat=seat, card=card)
    kept = tuple(each for each in hand.held if each != card)
    discarded = hand.discarded if to_the_deck else (*hand.discarded, card)
    referee.emit(HandsChanged(deck, {seat: replace(hand, held=kept, discarded=discarded)}))


def _sharers(state: DeclaredState, deck: str, seat: str) -> list[str]:
    return list(state.score) if state.setup.definition.decks[deck].shared else [seat]
