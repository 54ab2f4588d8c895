"""Death of the Bearer. Blasts wait in a queue, because one can kill the next bearer."""

from msgspec.structs import replace

from letopis.engine.board import Circle
from letopis.engine.events import MarkerTaken
from letopis.engine.referee import Length, Step
from letopis.engine.rulings import Clause
from letopis.missions.shards import whereabouts
from letopis.missions.shards.events import BearerErased, ShardHeld
from letopis.missions.shards.holding import CheckParting, drop
from letopis.missions.shards.play import FallenBearer, ShardsReferee
from letopis.missions.shards.wounds import Harm, TakeHits
from letopis.missions.wh40k.battle import FieldedUnit

BLAST = Clause("S110")
UNITS_IN_THE_BLAST = Clause("S110", "within")
BLAST_HITS = Clause("S111")
KILLER_ROLLS = Clause("S112")
SHARD_STAYS_WHERE_IT_FELL = Clause("S26", options=("dead_bearer",))
SQUAD_MATE_TAKES_IT = Clause("SA19", options=("dead_bearer",))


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
        base = None if bearer.at is None else Circle(bearer.at, bearer.radius)
        if bearer.inside is not None:
            return whereabouts.gap(
                referee, [bearer.inside] if bearer.inside in referee.state.board else base, unit.models
            )
        return whereabouts.gap(
            referee, base, unit.models, whereabouts.from_the_fallen(play, play.units[bearer.unit], unit)
        )


class BearerBlastHits(Step, frozen=True, tag="bearer_blast_hits"):
    unit: str
    bearer: str
    roller: str

    def run(self, referee: ShardsReferee) -> None:
        if referee.play.units[self.unit].models:
            hits = sum(referee.roll(BLAST_HITS, self.roller, 2, self.unit, self.bearer))
            referee.rule(BLAST_HITS, self.unit, self.bearer, hits=hits)
            referee.then(TakeHits(self.unit, hits, Harm(BLAST_HITS.id, roller=self.roller)))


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
