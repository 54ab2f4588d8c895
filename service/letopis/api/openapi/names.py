"""What the document calls the types that have no name in Python, and what it says of the parameters of paths."""

from typing import Any

from letopis.engine.prompts import AnyPrompt
from letopis.engine.rulings import Origin, Verdict
from letopis.engine.state import DiceRule, Mode
from letopis.engine.table import Edge
from letopis.engine.values import Language
from letopis.missions.catalogue import AnyAction, AnyEvent, AnySetup, AnyView
from letopis.record.actions import GameAction
from letopis.record.bodies import GameBody
from letopis.record.disputes import DisputeStatus, Finding
from letopis.record.game import GameStatus
from letopis.record.remedies import Remedy
from letopis.tournament.bracket import Stage
from letopis.tournament.events import RelaxedRule, TournamentEvent
from letopis.tournament.pack import DrawnGame
from letopis.tournament.presets import Preset
from letopis.tournament.results import OutingKind
from letopis.tournament.settings import PointsFrom, Remainder, System, Tiebreak
from letopis.tournament.state import TournamentStatus
from letopis.usecases.access import TokenRole
from letopis.usecases.live.vocabulary import GameTopic, Message, Topic, TournamentTopic
from letopis.usecases.webhooks.deliveries import DeliveryStatus

NAMED: dict[str, tuple[Any, str]] = {
    "Action": (GameAction, "Anything that can be posted to a game. A mission takes its own and the shared ones."),
    "CutStage": (Stage, "How far on in the cut a round or a match is."),
    "DeliveryStatus": (DeliveryStatus, "Whether the receiver has taken a message."),
    "DiceRule": (DiceRule, "Who may roll the dice."),
    "DisputeStatus": (DisputeStatus, "An `open` or `appealed` dispute waits for a verdict."),
    "DrawnGame": (DrawnGame, "Who wins a drawn game of the cut. With `official`, it waits for one to name a winner."),
    "Edge": (Edge, "An edge of the table."),
    "Event": (AnyEvent, "A change to a game. Events carry results, so folding them needs no rules."),
    "Finding": (Finding, "What a judge made of the disputed ruling."),
    "GameBody": (GameBody, "What an entry of a game records."),
    "GameStatus": (GameStatus, "A `finished` game is `confirmed` once every seat agrees and no dispute is open."),
    "GameTopic": (GameTopic, "What a game's message tells."),
    "Language": (Language, "A language that the rules are worded in."),
    "Message": (Message, "One entry, as streams, the feed and webhooks carry it."),
    "MissionView": (AnyView, "The part of a game's state that is its mission's own."),
    "Mode": (Mode, "Whether an illegal action is refused, or kept as a foul."),
    "Origin": (Origin, "What a fact rests on."),
    "PairingRule": (RelaxedRule, "A rule of pairing, which gives way only when no pairing keeps it."),
    "PlayAction": (AnyAction, "An action at the table: any but those that undo play or confirm its result."),
    "PointsFrom": (PointsFrom, "Whether tournament points come from a game's result, its score or its margin."),
    "Prompt": (AnyPrompt, "What one seat must answer before play goes on."),
    "Remainder": (Remainder, "What becomes of players left over from tables of three."),
    "Remedy": (Remedy, "What a judge orders in a verdict or a correction."),
    "RoundResult": (OutingKind, "How a round went for a player."),
    "ScoringPreset": (Preset, "A usual way of scoring, in place of `scoring`. `GET /v1/scoring-presets` has each."),
    "RulingVerdict": (Verdict, "What the referee decided under a clause."),
    "Setup": (AnySetup, "A new game."),
    "Tiebreak": (Tiebreak, "A way to order players who have equal points."),
    "TokenRole": (TokenRole, "What a token may do within its reach."),
    "Topic": (Topic, "What a message tells."),
    "TournamentBody": (TournamentEvent, "What an entry of a tournament records."),
    "TournamentStatus": (TournamentStatus, "A tournament is `running` from its first round."),
    "TournamentSystem": (System, "How rounds are paired."),
    "TournamentTopic": (TournamentTopic, "What a tournament's message tells."),
}
"""Unions and enumerations. Unnamed, each would become a new class in a generated client at every use."""

PATH_PARAMETERS = {
    "decision_id": "The `id` of a joining or a parting.",
    "delivery_id": "A delivery's `id`.",
    "dispute_id": "A dispute's `id`.",
    "photo_id": "A photo's `id`.",
    "game_id": "A game's `id`.",
    "judge_id": "The `id` of a judge of the tournament.",
    "mission_id": "A mission's `id`, such as `football`.",
    "penalty_id": "A penalty's `id`.",
    "person_id": "A person's `id`, or that of any of their appearances: `TOURNAMENT.p7` or `GAME.red`.",
    "player_id": "The `id` of a player of the tournament, such as `p7`.",
    "proposal_id": "A proposal's `id`.",
    "round": "A round's `number`, from 1.",
    "ruling_id": "A ruling's `id`, which is `seq.index`.",
    "season_id": "A season's `id`.",
    "table": "A table's `number` in its round.",
    "token_id": "A token's `id`, which is not its secret.",
    "tournament_id": "A tournament's `id`.",
    "webhook_id": "A webhook's `id`.",
}
