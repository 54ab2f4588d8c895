"""The rules that Letopis referees, in English or Russian, and the missions that organisers add as files."""

import asyncio
from uuid import UUID

import msgspec

from letopis.api.http.operation import Call, Download, creation, operation
from letopis.api.openapi.mission_schema import mission_schema
from letopis.engine.values import Id
from letopis.formats.board import SVG_MEDIA_TYPE
from letopis.usecases.allowance import compute
from letopis.usecases.errors import Conflict, LimitReached
from letopis.usecases.games.log import read_game
from letopis.usecases.missions import finding, forms, library, views, writing
from letopis.usecases.missions.abridging import Abridgement, abridged
from letopis.usecases.missions.finding import MissionFilter, WhichRevision, WhichRules
from letopis.usecases.missions.forms import SetupForm
from letopis.usecases.missions.library import AddedMission, HowToKeep
from letopis.usecases.missions.views import MissionRules
from letopis.usecases.missions.writing import ExampleMission, MissionPreview, MissionVersion, WhichVersion
from letopis.usecases.paging import Page, Paging, page

TOML = "application/toml"
JSON_SCHEMA = "application/schema+json"
EXAMPLE = """\
format = 1
id = "one-well"
title = "One well"
rounds = 4

[places.wells]
markers = { well = [24, 24] }

[counts]
held = { held = "wells" }

[[rule]]
when = "end of round"
points = 1
for_each = "held"
text = "As a round ends, the well is worth {points}."
"""


@operation("GET", "/v1/missions", anonymous=True)
async def list_missions(call: Call, query: MissionFilter) -> Page[MissionRules]:
    """List the missions.

    The built-in ones come first, and then the files that the token may read: its organiser's own, and public ones.
    """
    return await finding.list_missions(call.service, call.caller, query)


@creation("/v1/missions", problems=[Conflict, LimitReached], accepts=[TOML], example=EXAMPLE)
async def add_mission(call: Call, body: bytes, query: HowToKeep) -> AddedMission:
    """Add a mission that is written as a file.

    Its `id` then works wherever a mission's does. Posting the same id again makes a new version, and games and
    tournaments keep the one that they began with. A refusal lists every mistake under `mistakes`.
    """
    added = await library.add(call.service, call.caller, body, query)
    call.headers["location"] = f"/v1/missions/{added.id}"
    return added


@operation("GET", "/v1/missions/{mission_id}", anonymous=True)
async def get_mission(call: Call, mission_id: Id, query: WhichRules) -> MissionRules:
    """Read a mission's clauses, readings and house-rule options, and what each revision changed.

    A token for one game or tournament reads a file in the version that is played there.
    """
    return await finding.get_mission(call.service, call.caller, mission_id, query)


@operation("GET", "/v1/missions/{mission_id}/layout.svg", anonymous=True, heavy="brief", produces=[SVG_MEDIA_TYPE])
async def get_mission_layout(call: Call, mission_id: Id, query: WhichRevision) -> Download:
    """Draw a mission's table as it is before play."""
    mission = await finding.mission_named(call.service, call.caller, mission_id, query)
    return Download(await compute(writing.draw_layout, mission, call.caller.language), SVG_MEDIA_TYPE)


@operation("GET", "/v1/missions/{mission_id}/setup-form", anonymous=True)
async def get_setup_form(call: Call, mission_id: Id, query: WhichRevision) -> SetupForm:
    """Read what a form needs to start a game: the sizes of table that will do, and the schema of a roster."""
    mission = await finding.mission_named(call.service, call.caller, mission_id, query)
    return await asyncio.to_thread(forms.setup_form, mission, call.caller.language)


@operation("GET", "/v1/missions/{mission_id}/file", anonymous=True, produces=[TOML])
async def get_mission_file(call: Call, mission_id: Id, query: WhichVersion) -> Download:
    """Download a mission's file as its author wrote it, in UTF-8."""
    kept = await writing.kept_version(call.service, call.caller, mission_id, query)
    return Download(kept.text.encode(), TOML, f"{mission_id}.toml")


@operation("GET", "/v1/missions/{mission_id}/versions", anonymous=True)
async def list_mission_versions(call: Call, mission_id: Id, query: Paging) -> Page[MissionVersion]:
    """List the versions of a mission's file, newest first."""
    return await writing.list_versions(call.service, call.caller, mission_id, query)


@operation("POST", "/v1/mission-previews", heavy="long", accepts=[TOML], example=EXAMPLE)
async def preview_mission(call: Call, body: bytes) -> MissionPreview:
    """Check a mission's file, and see its sheet and its table.

    Nothing is stored. A file with mistakes is answered with 200 too.
    """
    return await compute(writing.preview, body, call.caller.language)


@operation("GET", "/v1/mission-examples", anonymous=True)
async def list_mission_examples(call: Call, query: Paging) -> Page[ExampleMission]:
    """List the mission files that come with Letopis, to start from."""
    listed = await asyncio.to_thread(writing.examples, call.caller.language)
    return page([each for each in listed if each.id > (query.after or "")], query, lambda each: each.id)


@operation("GET", "/v1/mission-schema", anonymous=True, produces=[JSON_SCHEMA])
async def get_mission_schema(call: Call) -> Download:
    """Read the JSON Schema of a mission's file, for editors that complete and check TOML."""
    return Download(msgspec.json.encode(mission_schema()), JSON_SCHEMA)


@operation("GET", "/v1/games/{game_id}/rules", anonymous=True)
async def get_game_rules(call: Call, game_id: UUID, query: Abridgement) -> MissionRules:
    """Read the rules that a game is played under: its own revision, with its own numbers in the texts."""
    loaded = await read_game(call.service, call.caller, game_id)
    return abridged(views.rules_of_game(loaded.game, call.caller.language), query.omit)
