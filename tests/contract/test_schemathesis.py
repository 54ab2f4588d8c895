"""Generated requests, sound and unsound, at real ids. LETOPIS_FUZZ_EXAMPLES makes the run longer, and unseeded."""

import os

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.contract.document import CONFORMANCE, ROUTES
from tests.contract.permissions import ALLOWED

EXAMPLES = os.environ.get("LETOPIS_FUZZ_EXAMPLES")
REAL = {"seat": "red", "player": "p1", "mission": "football", "ruling": "1.1", "table": 1}


def with_real_names(body):
    """A seat or a player that was made up stops a request at the door."""
    if not isinstance(body, dict):
        return body
    return body | {name: value for name, value in REAL.items() if type(body.get(name)) is type(value)}


@pytest.mark.parametrize("name", ROUTES)
def test_no_request_gets_a_500_or_an_answer_outside_the_document(scenes, name):
    route, scene = ROUTES[name], scenes.new(name)
    token = scene.token("organiser" if "organiser" in dict(ALLOWED)[name] else "admin")
    ids = scene.parameters(name)

    @settings(
        max_examples=int(EXAMPLES or 4),
        derandomize=not EXAMPLES,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.one_of([route.operation.as_strategy(mode, path_parameters=ids) for mode in GenerationMode]), st.booleans()
    )
    def try_case(case, made_up):
        # An address that was made up must never be contacted, and one in raw bytes could not be replaced.
        assume(not ("webhook" in name and isinstance(case.body, bytes | str)))
        case.body = scene.pinned(case.body if made_up else with_real_names(case.body))
        case.headers["Authorization"] = f"Bearer {token}"
        if "wait" in (case.query or {}):
            case.query["wait"] = 0
        if route.endless:
            # Only the head of an endless answer can be waited for.
            assert (
                str(case.call(scenes.server.url, scenes.session, method="HEAD").status_code)
                in route.described["responses"]
            )
        else:
            case.call_and_validate(scenes.server.url, scenes.session, checks=CONFORMANCE)

    try_case()
