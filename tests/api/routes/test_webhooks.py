import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from letopis.usecases.webhooks.dispatcher import MOST_FAILURES, back_off
from tests.support.api import answer, every_item, new_game, play, play_example, problem, signed_in
from tests.support.events import seqs, streamed
from tests.support.organiser import Organiser, end_game
from tests.support.postgres import sql
from tests.support.receiver import eventually

CONCEDE = {"type": "concede", "seat": "red"}


@pytest.fixture
def organiser(lan_server):
    return signed_in(lan_server, "organiser")


def delivered(client, webhook, count):
    """The log, oldest first, once it shows `count` deliveries as made."""
    eventually(lambda: len(every_item(client, f"{webhook}/deliveries", status="delivered")) == count)
    return every_item(client, f"{webhook}/deliveries", limit=7)[::-1]


def test_a_game_arrives_in_order_as_signed_cloud_events(organiser, receiver):
    webhook, secret = receiver.subscribe(organiser)
    path, _ = play_example(organiser, "football", until=12)
    messages = streamed(organiser, path)
    assert receiver.messages(13) == messages
    for request, message in zip(receiver.requests, messages, strict=True):
        event = Webhook(secret).verify(request.body, request.headers)
        assert request.headers["content-type"] == "application/cloudevents+json"
        assert (event["specversion"], event["source"], event["type"]) == ("1.0", path, message["type"])
        assert (event["id"], int(event["sequence"])) == (request.headers["webhook-id"], message["seq"])
    assert seqs(delivered(organiser, webhook, 13)) == seqs(messages)
    assert secret not in organiser.get(webhook).text + organiser.get("/v1/webhooks").text


def test_a_webhook_gets_only_its_scope_and_types(lan_server, organiser, new_receiver):
    everything, of_game, of_cup, endings = (new_receiver() for _ in range(4))
    (path, game), cup = new_game(organiser), Organiser(organiser, players=2)
    everything.subscribe(organiser)
    of_game.subscribe(organiser, game=game["id"])
    of_cup.subscribe(organiser, tournament=cup.id)
    endings.subscribe(organiser, types=["game.finished"], language="ru")

    for public in (False, True):
        play(lan_server.admin, new_game(lan_server.admin, public=public)[0], [CONCEDE])
    [table] = cup.post("/rounds", mission="football")["tables"]
    end_game(organiser, table, 1, 0)
    play(organiser, path, [CONCEDE])

    def told(receiver, count):
        return sorted((m.get("game") or m["tournament"], m["type"]) for m in receiver.messages(count))

    own_ending, table_ending = (game["id"], "game.finished"), (table["game"], "game.finished")
    cups = [(cup.id, "tournament.round_published"), (cup.id, "tournament.results_changed")]
    cups += [(table["game"], "game.opened"), table_ending]
    assert told(everything, 5) == sorted([*cups, own_ending])
    assert told(of_cup, 4) == sorted(cups)
    assert told(of_game, 1) == [own_ending]
    assert told(endings, 2) == sorted([own_ending, table_ending])
    assert not endings.messages()[0]["rulings"][0]["title"].isascii()


def test_a_failure_holds_back_its_own_game_and_no_other(organiser, receiver):
    (stuck, game), (free, _) = new_game(organiser), new_game(organiser)
    webhook, _ = receiver.subscribe(organiser)
    waits = iter([None])

    def respond(request):
        if request.event["source"] != stuck:
            return 200
        # One retry comes by itself, and no other can overtake the redelivery.
        receiver.retry_after = next(waits, "7200")
        return 500

    receiver.respond = respond
    for path in (stuck, free):
        play(organiser, path, [CONCEDE, CONCEDE])
    eventually(lambda: len(delivered(organiser, webhook, 2)[0]["attempts"]) >= 2)
    first, second = every_item(organiser, f"{webhook}/deliveries", status="pending")[::-1]
    assert ({attempt["status"] for attempt in first["attempts"]}, second["attempts"]) == ({500}, [])

    receiver.respond = lambda request: 200
    answer(organiser.post(f"{webhook}/deliveries/{first['id']}/redeliver"), 202)
    delivered(organiser, webhook, 4)
    *tries, last = [message["seq"] for message in receiver.messages() if message["game"] == game["id"]]
    assert (set(tries), last) == ({2}, 3)


def test_the_wait_doubles_up_to_an_hour_and_lasts_three_days_in_all():
    waits = [back_off(failures).total_seconds() for failures in range(1, MOST_FAILURES)]
    assert waits[:4] + waits[-1:] == pytest.approx([1, 2, 4, 8, 3600], rel=0.11)
    assert sum(waits) == pytest.approx(3 * 86_400, rel=0.11)


def test_a_redelivery_keeps_its_id_and_loses_what_was_erased(organiser, receiver):
    webhook, _ = receiver.subscribe(organiser, types=["game.opened"])
    path, _ = new_game(organiser, seats=[{"seat": "red", "player": "Аня"}, {"seat": "blue"}])
    [delivery] = delivered(organiser, webhook, 1)
    organiser.post(f"{path}/erasures", json={"person": "red"}).raise_for_status()
    answer(organiser.post(f"{webhook}/deliveries/{delivery['id']}/redeliver"), 202)
    assert ["Аня" in str(message) for message in receiver.messages(2)] == [True, False]
    assert len({request.headers["webhook-id"] for request in receiver.requests}) == 1
    assert len(delivered(organiser, webhook, 1)[0]["attempts"]) == 2
    problem(organiser.post(f"{webhook}/deliveries/{delivery['id'] + 1}/redeliver"), 404, "not-found")


def test_an_old_secret_signs_beside_the_new_one_only_during_the_overlap(organiser, receiver):
    webhook, first = receiver.subscribe(organiser)
    second = answer(organiser.post(f"{webhook}/secrets"), 201)["secret"]
    new_game(organiser)
    receiver.messages(1)
    third = answer(organiser.post(f"{webhook}/secrets", json={"overlap_seconds": 0}), 201)["secret"]
    new_game(organiser)
    receiver.messages(2)
    during, after = receiver.requests
    for secret, request in ((first, during), (second, during), (third, after)):
        Webhook(secret).verify(request.body, request.headers)
    for secret in (first, second):
        with pytest.raises(WebhookVerificationError):
            Webhook(secret).verify(after.body, after.headers)


@pytest.mark.parametrize("status", [410, 500])
def test_a_receiver_that_is_gone_pauses_the_webhook_and_loses_nothing(lan_server, organiser, receiver, status):
    webhook, _ = receiver.subscribe(organiser)
    receiver.respond = lambda request: status
    path, game = new_game(organiser)
    if status != 410:
        # Between two attempts, since one that is under way has read the count already.
        aged = "UPDATE lanes SET failures = %s WHERE stream = %s AND failures > 0 AND holder IS NULL RETURNING 1"
        eventually(lambda: sql(lan_server.database_url, aged, MOST_FAILURES - 1, game["id"]))
    eventually(lambda: organiser.get(webhook).json()["status"] == "paused")
    play(organiser, path, [CONCEDE])
    receiver.respond = lambda request: 204
    assert answer(organiser.patch(webhook, json={"paused": False}), 200)["status"] == "active"
    assert seqs(delivered(organiser, webhook, 2)) == [1, 2]


def test_a_webhook_stops_with_its_token_until_another_takes_it_over(lan_server, organiser, new_receiver):
    own = answer(organiser.get("/v1/tokens/self"), 200)
    colleague, theirs, witness = signed_in(lan_server, "organiser", organiser=own["id"]), new_receiver(), new_receiver()
    webhook, _ = theirs.subscribe(organiser)
    witness.subscribe(colleague)
    colleague.delete(f"/v1/tokens/{own['id']}").raise_for_status()
    play(colleague, new_game(colleague)[0], [CONCEDE])
    witness.messages(2)
    assert (theirs.messages(), colleague.get(webhook).json()["status"]) == ([], "suspended")
    answer(colleague.patch(webhook, json={}), 200)
    assert seqs(theirs.messages(2)) == [1, 2]


def test_a_webhook_is_its_organisers_alone(lan_server, organiser, receiver):
    _, game = new_game(organiser)
    webhook, _ = receiver.subscribe(organiser)
    stranger = signed_in(lan_server, "organiser")
    routes = [("GET", ""), ("PATCH", ""), ("DELETE", ""), ("POST", "/secrets"), ("GET", "/deliveries")]
    for method, rest in [*routes, ("POST", "/deliveries/1/redeliver")]:
        problem(stranger.request(method, webhook + rest), 404, "not-found")
        problem(signed_in(lan_server, "app", organiser).request(method, webhook + rest), 403, "forbidden")
    problem(stranger.post("/v1/webhooks", json={"url": receiver.url, "game": game["id"]}), 404, "not-found")
    assert every_item(stranger, "/v1/webhooks") == []
    assert organiser.delete(webhook).status_code == 204
    assert every_item(organiser, "/v1/webhooks") == []


def test_a_retry_makes_no_second_webhook(organiser, receiver):
    request = {"json": {"url": receiver.url}, "headers": {"Idempotency-Key": "once"}}
    first, again = (answer(organiser.post("/v1/webhooks", **request), 201) for _ in range(2))
    assert (first, len(every_item(organiser, "/v1/webhooks"))) == (again, 1)


def test_loopback_is_refused_unless_the_operator_allows_it(server, receiver):
    refusal = problem(server.admin.post("/v1/webhooks", json={"url": receiver.url}), 400, "malformed")
    assert refusal["field"] == "url"
    assert "LETOPIS_WEBHOOK_NETWORKS" in refusal["detail"]


@pytest.mark.parametrize("asked", ["7200", "Fri, 31 Dec 2999 23:59:59 GMT"])
def test_a_receiver_that_asks_for_time_gets_it(lan_server, receiver, asked):
    receiver.respond, receiver.retry_after = lambda request: 429, asked
    _, game = new_game(lan_server.admin)
    path, _ = receiver.subscribe(lan_server.admin, game=game["id"])
    play(lan_server.admin, f"/v1/games/{game['id']}", [{"type": "request_roll", "seat": "red"}])
    put_off = "SELECT due_at - now() BETWEEN '1.9 hours' AND '1 day' FROM lanes WHERE webhook = %s AND failures = 1"
    assert eventually(lambda: sql(lan_server.database_url, put_off, path.rpartition("/")[2])) == [(True,)]
