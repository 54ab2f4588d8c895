"""Anyone can chain and seal a file, so an import must be safe whatever its entries say.

LETOPIS_FUZZ_EXAMPLES makes the run longer.
"""

import json
import os
from hashlib import sha256

import pytest
from hypothesis import HealthCheck, Phase, given, note, settings
from hypothesis import strategies as st

from tests.contract.document import ROUTES
from tests.support.chronicle import sealed

EXAMPLES = os.environ.get("LETOPIS_FUZZ_EXAMPLES")
ODD_VALUES = [None, True, 0, -1, 1, 2, 2**31, 10**30, 1e308, "", "red", "p2", "x" * 300, "\x00", [], {}, [[]]]
# An imported game is at no table, an imported event has no links, and a change may have taken the person out of it.
PARTICULAR = {"table": (None, {404}), "links": (None, {409}), "mentions": ({"person": "p1"}, {200, 404})}
ODD_TIMES = ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2026-05-09T12:00:00"]
DROP = object()
SEAL = b'{"type":"seal"'


def streams_of(export):
    streams = [[]]
    for line in export.splitlines():
        streams.append([]) if line.startswith(SEAL) else streams[-1].append(json.loads(line))
    return streams[:-1]


def places(value):
    """Each member of a JSON value, as its holder and its key."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def chained(entries):
    lines = []
    for entry in entries:
        prev = sha256(lines[-1]).hexdigest() if lines else entry["prev"]
        lines.append(json.dumps(entry | {"prev": prev}, separators=(",", ":")).encode())
    return sealed(lines)


@pytest.mark.parametrize("kind", ["game", "tournament"])
def test_a_changed_and_resealed_export_is_refused_or_can_be_read_in_every_way(scenes, kind):
    scene = scenes.new("appeal_verdict")
    for name in ("post_action", "correct_game", "appeal_verdict", "enter_result", "give_penalty", "drop_player"):
        scene.attempt("organiser", name).raise_for_status()
    export = scene.attempt("organiser", f"export_{kind}").content
    reads = [route for route in ROUTES.values() if route.method == "GET" and route.parameters == [f"{kind}_id"]]
    reads += [ROUTES[name] for name in ("list_games", "list_disputes", "list_tournaments")]

    def imported(streams):
        file = b"\n".join(line for entries in streams for line in chained(entries))
        response = scene.ask("organiser", "POST", f"/v1/{kind}s/import", content=file)
        assert response.status_code in (201, 400), response.text
        for route in reads if response.is_success else ():
            path = route.path.format_map({f"{kind}_id": response.json()["id"]})
            query, statuses = PARTICULAR.get(path.rpartition("/")[2], (None, {200}))
            assert scene.ask("organiser", "GET", path, route.endless, params=query).status_code in statuses, path
        return response.is_success

    @settings(
        max_examples=int(EXAMPLES or 30),
        derandomize=not EXAMPLES,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.randoms(use_true_random=True))
    def try_change(random):
        streams = streams_of(export)
        entry = random.choice(streams[0])
        holder, key = random.choice([(entry, "actor"), *places(entry["body"])])
        if (value := random.choice([DROP, *ODD_VALUES])) is DROP:
            del holder[key]
        else:
            holder[key] = value
        note(json.dumps(entry))
        imported(streams)

    assert imported(streams_of(export))
    for time in ODD_TIMES:
        imported([[entry | {"time": time} for entry in entries] for entries in streams_of(export)])
    try_change()
