"""Finding the model that an action names, and whether the seat may act with it."""

from letopis.missions.anima import clauses
from letopis.missions.anima.play import AnimaReferee, Character


def listed(referee: AnimaReferee, model: str) -> Character:
    referee.insist(clauses.MODEL_IS_IN_A_ROSTER, model in referee.play.models, model)
    return referee.play.models[model]


def in_play(referee: AnimaReferee, model: str) -> Character:
    """A model that is on the table, once the turns have begun."""
    referee.insist(clauses.PLAY_HAS_BEGUN, referee.state.turn > 0)
    found = listed(referee, model)
    referee.insist(clauses.MODEL_IS_ON_THE_TABLE, found.status == "on_table", model)
    return found


def obeying(referee: AnimaReferee, seat: str, model: Character) -> Character:
    referee.insist(clauses.SEAT_COMMANDS_THE_MODEL, model.commander == seat, model.id, commander=model.commander)
    return model


def commanded(referee: AnimaReferee, seat: str, model: str) -> Character:
    """A model in play that takes its orders from this seat."""
    return obeying(referee, seat, in_play(referee, model))


def befriended(referee: AnimaReferee, seat: str, model: Character) -> Character:
    """Hypnosis takes a model's own actions from its owner, but not what its friends can do to it."""
    return model if model.is_friend_of(seat) else obeying(referee, seat, model)
