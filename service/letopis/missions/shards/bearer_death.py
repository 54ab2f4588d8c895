"""Death of the Bearer. Blasts wait in a queue, because one can kill the next bearer."""

from collections.abc import Mapping

from msgspec.structs import replace

from letopis.engine.board import Circle
from letopis.engine.events import MarkerDropped, MarkerTaken
from letopis.engine.referee import Length, Step
from letopis.engine.rulings import Clause
from letopis.missions.shards.events import BearerErased, BearerFell, ShardHeld
from letopis.missions.shards.holding import CheckParting, drop
from letopis.missions.shards.mends import WINNER_TAKES_EVERY_SHARD
from letopis.missions.shards.play import FallenBearer, ShardsPlay, ShardsReferee
from letopis.missions.wh40k import hooks, whereabouts
from letopis.missions.wh40k.actions import Attack
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.steps import UnitStep
from letopis.missions.wh40k.wounds import Harm, TakeHits, lose_wounds

BLAST = Clause("S110")
UNITS_IN_THE_BLAST = Clause("S110", "within")
BLAST_HITS = Clause("S111")
KILLER_ROLLS = Clause("S112")
SHARD_STAYS_WHERE_IT_FELL = Clause("S26", options=("dead_bearer",))
SQUAD_MATE_TAKES_IT = Clause("SA19", options=("dead_bearer",))


@lose_wounds.override(ShardsPlay)
def _fell_bearers(
    referee: ShardsReferee,
    unit: FieldedUnit,
    lost: Mapping[str, int],
    killer: str | None = None,
    attack: Attack | None = None,
) -> None:
    """The blast of each bearer among the dead joins the queue."""
    play, board = referee.play, referee.state.board
    for model, wounds in lost.items():
        if wounds >= play.models[model].wounds and (shards := play.borne(model)):
            body = board[board[shards[0]].bearer or model]
            in_melee, inside = attack == "melee" or _is_amid_blows(referee, unit), None if body.id == model else body.id
            referee.emit(BearerFell(FallenBearer(model, unit.id, body.at, body.radius, killer, in_melee, inside)))
            referee.emit(*(MarkerDropped(shard, body.at) for shard in shards))
    lose_wounds.usual(referee, unit, lost, killer, attack)


def _is_amid_blows(referee: ShardsReferee, unit: FieldedUnit) -> bool:
    """Between a combat's first blow and its result, a shard is at stake in it whatever kills the bearer."""
    play, fighting = referee.play, referee.has(WINNER_TAKES_EVERY_SHARD) and referee.state.phase == "assault"
    return fighting and not play.marked(unit.id, "fought") and any(play.marked(u, "hurt") for u in play.combat(unit))


@hooks.after_harm.override(ShardsPlay)
def _burst(referee: ShardsReferee) -> None:
    referee.then(BearerDeaths())


class BearerDeaths(Step, frozen=True, tag="bearer_deaths"):
    """Each dead bearer in turn: its blast, and then its shards."""

    def run(self, referee: ShardsReferee) -> None:
        for bearer in referee.play.fallen[:1]:
            referee.emit(BearerErased(bearer.model))
            referee.then(BearerBlast(bearer), BearerShardsFall(bearer), BearerDeaths())


class BearerBlast(Step, frozen=True, tag="bearer_blast"):
    """Units within D6 inches of the base are caught, except vehicles and their passengers."""

    bearer: FallenBearer

    def run(self, referee: ShardsReferee) -> None:
        bearer, play = self.bearer, referee.play
        owner = play.units[bearer.unit].seat
        roller = bearer.killer or owner
        [radius] = referee.roll(BLAST, roller, 1, bearer.model)
        referee.rule(BLAST, bearer.model, at=bearer.at, radius=radius)
        referee.rule(KILLER_ROLLS, bearer.model, seat=roller)
        gaps = {unit.id: self._gap(referee, unit) for unit in play.on_table() if not unit.is_vehicle}
        for unit in referee.find_within(UNITS_IN_THE_BLAST, owner, gaps, radius, bearer.model):
            referee.then(BearerBlastHits(unit, bearer.model, roller))

    def _gap(self, referee: ShardsReferee, unit: FieldedUnit) -> Length:
        bearer, play = self.bearer, referee.play
        stood = None if bearer.at is None else Circle(bearer.at, bearer.radius)
        if bearer.inside is not None:
            hull = [bearer.inside] if bearer.inside in referee.state.board else stood
            return whereabouts.gap(referee, hull, unit.models)
        most = whereabouts.from_the_fallen(play, play.units[bearer.unit], unit)
        return whereabouts.gap(referee, stood, unit.models, most)


class BearerBlastHits(UnitStep, frozen=True, tag="bearer_blast_hits"):
    bearer: str
    roller: str

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        hits = sum(referee.roll(BLAST_HITS, self.roller, 2, unit.id, self.bearer))
        referee.rule(BLAST_HITS, unit.id, self.bearer, hits=hits)
        referee.then(TakeHits(unit.id, hits, Harm(BLAST_HITS.id, roller=self.roller)))


class BearerShardsFall(Step, frozen=True, tag="bearer_shards_fall"):
    """The shards drop where the bearer stood, unless the house rule passes them to a squad-mate."""

    bearer: FallenBearer

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        unit, shards = play.units[self.bearer.unit], play.borne(self.bearer.model)
        heirs = [model for model in unit.models if play.home(model).type != "monster"]
        if not heirs or referee.setup.options.dead_bearer == "drops_shard":
            drop(referee, SHARD_STAYS_WHERE_IT_FELL, shards, in_melee=self.bearer.in_melee)
            return
        for shard in shards:
            heir = referee.choose(SQUAD_MATE_TAKES_IT, unit.seat, heirs, unit.id, shard)
            referee.rule(SQUAD_MATE_TAKES_IT, unit.id, shard, heir, seat=unit.seat)
            on_board = heir if unit.station == "table" else play.outermost(unit).models[0]
            referee.emit(ShardHeld(shard, replace(play.holdings[shard], bearer=heir)), MarkerTaken(shard, on_board))
        held = play.held(unit)
        referee.then(*(CheckParting((a, b)) for a, b in play.together if (a in held) != (b in held)))
