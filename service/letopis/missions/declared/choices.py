"""Choices, open or secret. An option is known everywhere as `choice.option`."""

from letopis.engine.clauses import SECRET_MATCHES_ITS_COMMITMENT
from letopis.engine.commitments import commitment
from letopis.engine.prompts import Prompt
from letopis.engine.rulings import Clause, Fact
from letopis.missions.declared import clauses
from letopis.missions.declared.actions import CommitChoice, RevealChoice, is_a_choice, secret_of
from letopis.missions.declared.events import ChoiceMade, SumsAdded
from letopis.missions.declared.play import Chosen, DeclaredReferee, entry


def make(referee: DeclaredReferee, clause: str, name: str, seat: str) -> None:
    choice, options = referee.setup.definition.choices[name], _options(referee, name)
    subjects, take = (f"choice.{name}", seat), choice.take
    if not choice.secret:
        taken = tuple(referee.choose_some(Clause(clause, "chosen"), seat, options, take, take, *subjects))
        referee.rule(Clause(clause, "chosen"), *subjects, seat=seat, options=taken)
        referee.emit(ChoiceMade(seat, name, Chosen(taken)))
        return
    # Each commitment has its own salt, or the same choice made twice would look the same.
    made = entry(seat, "committed", name)
    key = f"{name}:{referee.play.ledger.game.get(made, 0) + 1}"
    sealed = Clause(clause, "sealed")
    action = referee.wait_for(sealed, seat, CommitChoice, *subjects, choices={"options": options}, take=take, key=key)
    referee.insist(clauses.CHOICE_FITS, action.commitment is not None, take=take, options=options)
    referee.rule(sealed, *subjects, seat=seat, commitment=action.commitment)
    referee.emit(ChoiceMade(seat, name, Chosen((), action.commitment, key)), SumsAdded({made: 1}))


def shown(referee: DeclaredReferee, clause: str, name: str, seat: str) -> tuple[str, ...]:
    """What a seat took, which it must show if that is still secret."""
    chosen = referee.play.choices[name].get(seat, Chosen())
    if chosen.commitment is None:
        return chosen.options
    options, take = _options(referee, name), referee.setup.definition.choices[name].take
    subjects, revealed = (f"choice.{name}", seat), Clause(clause, "revealed")
    facts: dict[str, Fact] = {"take": take, "key": str(chosen.key), "commitment": chosen.commitment}
    action = referee.wait_for(revealed, seat, RevealChoice, *subjects, choices={"options": options}, **facts)
    referee.insist(clauses.CHOICE_FITS, is_a_choice(action.options, options, take), take=take, options=options)
    matches = commitment(action.salt or "", secret_of(action.options)) == chosen.commitment
    referee.require(SECRET_MATCHES_ITS_COMMITMENT, matches)
    referee.rule(revealed, *subjects, seat=seat, options=action.options)
    referee.emit(ChoiceMade(seat, name, Chosen(action.options)))
    return action.options


def forgo(referee: DeclaredReferee, prompt: Prompt) -> None:
    """Go on without a secret being shown: the seat has then chosen nothing."""
    name, seat = prompt.subjects
    referee.emit(ChoiceMade(seat, name.removeprefix("choice."), Chosen()))


def _options(referee: DeclaredReferee, name: str) -> tuple[str, ...]:
    return tuple(f"{name}.{option}" for option in referee.setup.definition.choices[name].options)
