"""What a seat may do in Shards, besides what the base game offers."""

from letopis.engine.mission import Offer
from letopis.missions.shards import actions
from letopis.missions.shards.layout import SQUARES
from letopis.missions.shards.pick_up import is_moment_to_take, possible_bearers
from letopis.missions.shards.play import ShardsState, free_shards
from letopis.missions.wh40k import orders
from letopis.missions.wh40k.offers import base_offers, offered


def offers(state: ShardsState, seat: str) -> list[Offer]:
    play, standing = state.play, state.play.stationed(seat, "table")
    takers = [unit for unit in standing if len(play.held(unit)) < 2 and is_moment_to_take(state, unit)]
    bearers = [model for unit in takers for model in possible_bearers(play, unit)]
    ready = (state.phase, state.active, play.strike) == ("shooting", seat, "ready")
    lucky = [unit for unit in play.army(seat) if play.has_gift(unit, "reroll") and state.phase in orders.PLAYER_PHASES]
    return base_offers(
        state,
        seat,
        moving=offered(actions.TakeShard, bearer=bearers, shard=free_shards(state)),
        fighting=offered(actions.CallStrike, squares=SQUARES if ready else ()),
        reporting=offered(actions.SpendReroll, unit=lucky),
    )
