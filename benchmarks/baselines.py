"""What Letopis is measured against: the `eventsourcing` library behind Litestar, and a route that does nothing."""

import os
from typing import Any
from uuid import UUID, uuid4

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from litestar import Litestar, post
from litestar.params import FromPath, JSONBody
from psycopg.conninfo import conninfo_to_dict

_TOKENS = {"red": "unchecked", "blue": "unchecked"}


class Game(Aggregate):
    """It has no rules, and next to no state to copy or to fold."""

    def __init__(self, setup: dict[str, Any]) -> None:
        self.mission = setup["mission"]
        self.latest = None

    @event("Happened")
    def note(self, fact: dict[str, Any]) -> None:
        self.latest = fact["type"]


def library(database_url: str, **options: str) -> Application:
    """The library on PostgreSQL, with a connection for each client."""
    database = conninfo_to_dict(database_url)
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.postgres",
        **{f"POSTGRES_{name.upper()}": database[name] for name in ("dbname", "host", "port", "user")},
        "POSTGRES_PASSWORD": "unchecked",
        "POSTGRES_POOL_SIZE": "16",
    }
    return Application(settings | options)


def storing_app(**options: str) -> Litestar:
    """Stores each action as it comes, and does nothing else."""
    games = library(os.environ["DATABASE_URL"], AGGREGATE_CACHE_MAXSIZE="1000", **options)

    @post("/v1/games", sync_to_thread=True)
    def create_game(data: JSONBody[dict[str, Any]]) -> dict[str, Any]:
        game = Game(data)
        games.save(game)
        return {"id": game.id, "tokens": _TOKENS}

    @post("/v1/games/{game_id:uuid}/actions", sync_to_thread=True)
    def post_action(game_id: FromPath[UUID], data: JSONBody[dict[str, Any]]) -> dict[str, int]:
        game = games.repository.get(game_id)
        game.note(data)
        games.save(game)
        return {"seq": game.version}

    return Litestar([create_game, post_action], openapi_config=None)


def tuned_app() -> Litestar:
    """With the library's options for speed. It trusts its cache, so no second process may share its database."""
    return storing_app(
        POSTGRES_ENABLE_DB_FUNCTIONS="y", AGGREGATE_CACHE_FASTFORWARD="n", DEEPCOPY_FROM_AGGREGATE_CACHE="n"
    )


def idle_app() -> Litestar:
    @post("/v1/games")
    async def create_game() -> dict[str, Any]:
        return {"id": uuid4(), "tokens": _TOKENS}

    @post("/v1/games/{game_id:str}/actions")
    async def post_action() -> None:
        return None

    return Litestar([create_game, post_action], openapi_config=None)
