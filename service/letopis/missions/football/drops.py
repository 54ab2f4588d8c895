"""Where the artifact falls when its carrier dies, hides or runs out of LP (F21-F27, F30)."""

from letopis.engine.referee import Step
from letopis.missions.anima.contact import touching
from letopis.missions.anima.ground import check_ground
from letopis.missions.anima.life import Perish
from letopis.missions.football import clauses
from letopis.missions.football.actions import PickUp, PlaceArtifact
from letopis.missions.football.artifact import drop, lift
from letopis.missions.football.landing import nearest_touching
from letopis.missions.football.play import ARTIFACT, FootballReferee, can_carry


class DropInMelee(Step, frozen=True, tag="drop_in_melee"):
    carrier: str
    killer: str

    def run(self, referee: FootballReferee) -> None:
        state, board = referee.state, referee.state.board
        others = [piece.id for piece in board.values() if not piece.marker and piece.id != self.carrier]
        touches = {model: touching(state, self.carrier, model) for model in others}
        centre, radius = referee.position(self.carrier), board[ARTIFACT].radius
        # An artifact as wide as its carrier touches, from the centre, whoever the carrier touched.
        if centre is None or (None in touches.values() and radius < board[self.carrier].radius):
            referee.instruct(clauses.MELEE_DROP, self.carrier, self.killer)
            drop(referee, None)
            return
        referee.rule(clauses.MELEE_DROP, self.carrier, self.killer)
        neighbours = [model for model in others if touches[model] or model == self.killer]
        bases = {model: base for model in neighbours if (base := referee.shape(model))}
        if at := nearest_touching(centre, radius, list(bases.values()), referee.tolerance):
            referee.rule(clauses.DROP_TOUCHES_EVERY_NEIGHBOUR, *neighbours, at=at)
        else:
            killer = [base for model, base in bases.items() if model == self.killer]
            at = nearest_touching(centre, radius, killer, referee.tolerance) or centre
            referee.rule(clauses.DROP_TOUCHES_THE_KILLER, self.killer, at=at)
        drop(referee, at)


class OfferToKiller(Step, frozen=True, tag="offer_to_killer"):
    killer: str

    def run(self, referee: FootballReferee) -> None:
        killer = referee.play.models[self.killer]
        cost = referee.setup.options.pick_up_cost
        if not can_carry(killer) or killer.ap < cost or referee.in_contact(killer.id, ARTIFACT) is False:
            return
        referee.rule(clauses.KILLERS_PICK_UP, killer.id, seat=killer.commander)
        choices = {"model": [killer.id]}
        if action := referee.window(clauses.KILLERS_PICK_UP, killer.commander, PickUp, killer.id, choices=choices):
            referee.insist(clauses.OFFER_IS_TO_THE_KILLER, action.model == killer.id, action.model, killer.id)
            lift(referee, killer, clauses.KILLER_PAYS_AP)


class DropBeside(Step, frozen=True, tag="drop_beside"):
    """The owner lays the artifact against the carrier's base. With no position to lay it by, nobody is asked."""

    carrier: str
    hiding: bool = False

    def run(self, referee: FootballReferee) -> None:
        owner, artifact = referee.play.models[self.carrier].seat, referee.state.board[ARTIFACT]
        contact = clauses.HIDING_DROP_TOUCHES if self.hiding else clauses.OTHER_DEATH_DROP
        side = clauses.HIDING_DROP_TOUCHES if self.hiding else clauses.OWNER_PICKS_THE_SIDE
        if referee.position(self.carrier) is None:
            referee.instruct(side, self.carrier, seat=owner)
            drop(referee, None)
            return
        at = check_ground(referee, artifact, referee.wait_for(side, owner, PlaceArtifact, self.carrier).at)
        drop(referee, at)
        referee.require_contact(contact, referee.gap(self.carrier, ARTIFACT), self.carrier, ARTIFACT)
        referee.rule(side, self.carrier, seat=owner, at=at)

    def skip(self, referee: FootballReferee) -> None:
        drop(referee, referee.position(self.carrier))


class FallAfterDrop(Step, frozen=True, tag="fall_after_drop"):
    carrier: str

    def run(self, referee: FootballReferee) -> None:
        referee.rule(clauses.DROP_COMES_BEFORE_DEATH, self.carrier)
        referee.then(Perish(self.carrier))


def place_artifact(referee: FootballReferee, action: PlaceArtifact) -> None:
    raise referee.impossible(clauses.A_DROP_IS_AWAITED)
