import importlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.contract.document import DOCUMENT, ROUTES
from tests.support.api import answer, example, play_example
from tests.support.kept_missions import add, wells
from tests.support.node import copy_node_tools


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "openapi.json").write_text(json.dumps(DOCUMENT))
    return tmp_path


def test_a_client_generated_by_openapi_python_client_plays_whole_games(server, folder, monkeypatch):
    (folder / "config.json").write_text('{"post_hooks": []}')
    options = ["--path=openapi.json", "--config=config.json", "--meta=none", "--output-path=letopis_client"]
    run(sys.executable, "-m", "openapi_python_client", "generate", *options, cwd=folder)
    assert {path.stem for path in folder.glob("letopis_client/api/*/[a-z]*.py")} == set(ROUTES)

    monkeypatch.syspath_prepend(folder)
    sdk, models, create_game, post_action, get_game, list_entries = (
        importlib.import_module(f"letopis_client.{name}")
        for name in (
            *("client", "models"),
            *(f"api.games.{name}" for name in ("create_game", "post_action", "get_game", "list_game_entries")),
        )
    )

    def typed(union, value):
        told = DOCUMENT["components"]["schemas"][union]["discriminator"]
        return getattr(models, told["mapping"][value[told["propertyName"]]].rpartition("/")[2]).from_dict(value)

    client = sdk.AuthenticatedClient(
        server.url, server.admin_token, raise_on_unexpected_status=True, httpx_args={"trust_env": False}
    )
    with client:
        for mission in ("football", "leaders", "shards"):
            file = example(mission)
            game = create_game.sync(client=client, body=typed("Setup", file["game"]))
            results = [post_action.sync(game.id, client=client, body=typed("Action", each)) for each in file["actions"]]
            assert {type(result) for result in results} == {models.ActionResult, models.ActionRefusalProblem}

            ended = get_game.sync(game.id, client=client)
            by_hand = answer(server.admin.get(play_example(server.admin, mission)[0]), 200)
            assert ended.status is models.GameStatus.FINISHED
            assert (ended.score.to_dict(), ended.outcome.to_dict()) == (by_hand["score"], by_hand["outcome"])
            entries = list_entries.sync(game.id, client=client, limit=1000).items
            assert [type(entry.body.action) for entry in entries[1:]] == [
                type(typed("Action", each)) for each in file["actions"]
            ]

        file, batch = example("football"), importlib.import_module("letopis_client.api.games.post_action_batch")
        game, brief = create_game.sync(client=client, body=typed("Setup", file["game"])), "return=minimal"
        first, *rest = (typed("Action", each) for each in file["actions"])
        told = [post_action.sync(game.id, client=client, body=first, prefer=brief) for _ in range(2)]
        told.append(batch.sync(game.id, client=client, body=models.ActionBatch(rest), prefer=brief))
        assert [type(each) for each in told] == [
            *(models.BriefResult, models.BriefActionRefusalProblem, models.BriefBatchResult)
        ]

        add(server.admin, wells("generated"))
        asked = models.FileMissionSetup.from_dict({"mission": "generated", "options": {"worth": 2}})
        game = create_game.sync(client=client, body=asked)
        assert (game.mission, game.options["worth"]) == ("generated", 2)
        assert list_entries.sync(game.id, client=client).items[0].body.setup.definition.id == "generated"


def test_types_generated_by_openapi_typescript_compile(folder):
    copy_node_tools(folder)
    shutil.copy(Path(__file__).with_name("scoreboard.ts"), folder)
    generator, compiler = "node_modules/openapi-typescript/bin/cli.js", "node_modules/typescript/bin/tsc"
    run("node", generator, "openapi.json", "--default-non-nullable=false", "--output=letopis.ts", cwd=folder)
    run("node", compiler, "--strict", "--noEmit", "--module", "nodenext", "scoreboard.ts", cwd=folder)
