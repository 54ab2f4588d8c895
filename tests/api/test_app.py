import json
import re

import pytest

from tests.support.api import answer, new_game, problem, signed_in

MEGABYTE = 1024 * 1024


def test_the_service_says_that_it_is_alive_and_ready_to_anyone(server):
    for path in ("/healthz", "/readyz"):
        assert answer(server.client().get(path), 200) == {"status": "ok"}
    assert server.client().head("/healthz").status_code == 200


def test_metrics_time_requests_and_tell_the_lag_of_projectors(server):
    server.admin.get("/v1/games")
    metrics = server.client().get("/metrics").text
    assert 'letopis_request_seconds_count{operation="list_games",status="200"}' in metrics
    assert 'letopis_projector_lag_entries{projector="games"}' in metrics


def test_the_reference_loads_everything_from_the_service_itself(server):
    client = server.client()
    assets = re.findall(r'(?:src|href)="(?!data:|/")([^"]+)"', client.get("/docs").text)
    assert assets
    assert all(asset.startswith("/docs/") and client.get(asset).status_code == 200 for asset in assets)


def test_an_unknown_route_or_method_is_a_problem_too(server):
    problem(server.admin.get("/v1/nothing"), 404, "not-found")
    problem(server.admin.get("/v1/games/not-an-id"), 404, "not-found")
    response = server.admin.put("/v1/tokens")
    problem(response, 405, "method-not-allowed")
    assert {"GET", "POST"} <= set(response.headers["allow"].split(", "))


@pytest.mark.parametrize("chunked", [False, True])
def test_a_json_body_may_be_one_megabyte_and_no_more(server, chunked):
    def post(size):
        body = b'{"role": "app"}'.ljust(size)
        return server.admin.post("/v1/tokens", content=iter([body]) if chunked else body)

    assert post(MEGABYTE).status_code == 201
    assert "1 MB" in problem(post(MEGABYTE + 1), 413, "too-large")["detail"]


@pytest.mark.parametrize("query", ["limit=0", "limit=1001", "limit=x", "after=%00", "after=" + "9" * 30])
@pytest.mark.parametrize("path", ["/v1/tokens", "/v1/games"])
def test_a_bad_page_is_refused_by_its_parameter(server, path, query):
    assert problem(server.admin.get(f"{path}?{query}"), 400, "malformed")["field"] == query.partition("=")[0]


def test_a_read_that_the_client_holds_is_not_sent_again(server):
    client = server.client()
    held = {"If-None-Match": "W/" + client.get("/v1/missions/football").headers["etag"]}
    again = client.get("/v1/missions/football", headers=held)
    assert (again.status_code, again.content) == (304, b"")
    assert client.get("/v1/missions/football", headers=held | {"Accept-Language": "ru"}).status_code == 200


def test_a_failed_request_is_logged_under_its_id_without_its_secrets(server):
    headers = {"X-Request-ID": "find-me", "Authorization": "Bearer lt_hush"}
    assert server.client().get("/v1/games?player=Hush", headers=headers).headers["x-request-id"] == "find-me"
    [line] = [json.loads(line) for line in server.log().splitlines() if "find-me" in line]
    assert (line["operation"], line["status"]) == ("list_games", 401)
    assert "hush" not in server.log().lower()


def test_the_operator_sets_the_rate_limit_and_the_origins_of_apps(server, start_server):
    strict = start_server(like=server, env={"LETOPIS_RATE_LIMIT": "3", "LETOPIS_CORS_ORIGINS": "https://club.example"})
    busy, neighbour = (signed_in(strict, "app", issuer=server.admin) for _ in range(2))
    responses = [busy.get("/v1/tokens/self", headers={"Origin": "https://club.example"}) for _ in range(4)]
    assert [response.status_code for response in responses] == [200, 200, 200, 429]
    assert problem(responses[3], 429, "rate-limited")["retry_after"] == int(responses[3].headers["retry-after"])
    assert responses[3].headers["access-control-allow-origin"] == "https://club.example"
    assert "retry-after" in responses[3].headers["access-control-expose-headers"].lower()
    assert neighbour.get("/v1/tokens/self").status_code == 200

    def preflight(service, origin):
        sent = "authorization,cache-control,content-type,if-match,last-event-id"
        asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": sent}
        return service.client().options("/v1/games", headers=asked | {"Origin": origin})

    assert preflight(strict, "https://club.example").headers["access-control-allow-origin"] == "https://club.example"
    assert "access-control-allow-origin" not in preflight(strict, "https://other.example").headers
    assert "access-control-allow-origin" not in preflight(server, "https://club.example").headers


def test_a_page_on_any_origin_may_read_what_is_public_and_send_no_token(server):
    (public, _), (private, _) = (new_game(server.admin, public=each) for each in (True, False))
    street, origin = server.client(), {"Origin": "https://club.example"}
    answers = [street.get(path, headers=origin) for path in (public, f"{public}/board.svg", private)]
    assert [(each.status_code, each.headers["access-control-allow-origin"]) for each in answers] == [
        *[(200, "*")] * 2,
        (401, "*"),
    ]
    assert "ETag" in answers[0].headers["access-control-expose-headers"]
    with street.stream("GET", f"{public}/stream", headers=origin) as stream:
        assert stream.headers["access-control-allow-origin"] == "*"

    def preflight(method, headers):
        asked = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": headers}
        return street.options(public, headers=asked | origin)

    assert preflight("GET", "if-none-match, last-event-id").headers["access-control-allow-origin"] == "*"
    closed = preflight("GET", "authorization"), preflight("POST", "content-type")
    for each in (*closed, server.admin.get(private, headers=origin), street.get("/metrics", headers=origin)):
        assert "access-control-allow-origin" not in each.headers


def test_the_document_travels_compressed_and_only_when_it_has_changed(server):
    client = server.client()
    first = client.get("/openapi.json")
    assert first.headers["content-encoding"] == "gzip"
    assert client.get("/openapi.json", headers={"Accept-Encoding": "identity"}).content == first.content
    assert client.get("/openapi.json", headers={"If-None-Match": first.headers["etag"]}).status_code == 304


@pytest.mark.parametrize(
    ("language", "title", "detail"),
    [("en", "There is no such thing", "There is no such route"), ("ru", "Такого нет", "Такого адреса нет")],
)
def test_a_problem_is_in_the_readers_language_and_its_code_is_the_same_in_each(server, language, title, detail):
    problem = server.client().get("/v1/nowhere", headers={"accept-language": language}).json()
    assert problem["title"].startswith(title)
    assert problem["detail"].startswith(detail)
    assert problem["code"] == "request.no_route"


@pytest.mark.parametrize(
    ("body", "code", "detail"),
    [
        ({}, "input.required", "name: обязательное поле"),
        ({"name": "Cup", "scoring": {"win": "3"}}, "input.wrong_type", "scoring.win: здесь нужно указать число"),
        ({"name": "Cup", "rounds": [{"mission": "chess"}]}, "round.unknown_mission", "rounds[0].mission: миссии chess"),
    ],
)
def test_a_malformed_request_is_explained_in_russian_under_its_fields_own_name(server, body, code, detail):
    refused = server.admin.post("/v1/tournaments", json=body, headers={"accept-language": "ru"})
    told = problem(refused, 400, "malformed")
    assert (told["code"], told["field"]) == (code, detail.partition(":")[0])
    assert told["detail"].startswith(detail)
