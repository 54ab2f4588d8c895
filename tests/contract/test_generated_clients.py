import importlib
import json
import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from tests.contract.document import DOCUMENT, ROUTES
from tests.contract.permissions import ALLOWED
from tests.support.api import answer, example, play_example
from tests.support.kept_missions import add, wells
from tests.support.node import copy_node_tools


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clients")
    (folder / "openapi.json").write_text(json.dumps(DOCUMENT))
    return folder


@pytest.fixture(scope="module")
def modules(folder):
    """The generated Python client's modules, by operation."""
    (folder / "config.json").write_text('{"post_hooks": []}')
    options = ["--path=openapi.json", "--config=config.json", "--meta=none", "--output-path=letopis_client"]
    run(sys.executable, "-m", "openapi_python_client", "generate", *options, cwd=folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        files = folder.glob("letopis_client/api/*/[a-z]*.py")
        yield {file.stem: f"letopis_client.api.{file.parent.name}.{file.stem}" for file in files}


def arguments_for(function, scene, name):
    """An operation's example, in the generated client's own types."""
    hints, example = get_type_hints(function), scene.example(name)
    given = scene.parameters(name) | example["params"]
    arguments = {each if each in hints else f"{each}_": value for each, value in given.items()}
    if "body" not in hints:
        return arguments
    kind, file = (get_args(hints["body"]) or [hints["body"]])[0], example.get("content")
    file = file.encode() if isinstance(file, str) else file
    return arguments | {"body": kind(BytesIO(file)) if file else kind.from_dict(example["json"])}


def test_a_client_generated_by_openapi_python_client_calls_every_route_that_is_new(scenes, modules):
    assert set(modules) == set(ROUTES)
    released = set(re.findall(r"\w+", (Path(__file__).parents[1] / "released" / "1.surface.txt").read_text()))
    sdk, faults = importlib.import_module("letopis_client.client"), []
    for name in sorted(ROUTES.keys() - released):
        route, call = ROUTES[name], importlib.import_module(modules[name]).sync_detailed
        scene = scenes.standing(name, public=False) if route.method == "GET" else scenes.new(name)
        token = scene.token("organiser" if "organiser" in dict(ALLOWED)[name] else "admin")
        with sdk.AuthenticatedClient(
            scenes.server.url, token, verify_ssl=False, httpx_args={"trust_env": False}
        ) as client:
            try:
                response = call(client=client, **arguments_for(call, scene, name))
            except Exception as error:
                faults.append((name, repr(error)))
                continue
        is_json = response.headers.get("content-type") == "application/json"
        if response.status_code != route.success or (is_json and response.parsed is None):
            faults.append((name, response.content[:200]))
    assert faults == []


def test_a_client_generated_by_openapi_python_client_plays_whole_games(server, modules):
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
