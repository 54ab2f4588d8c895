"""What an app's author needs of messages and webhooks: sentences, a ping, chats, and a token of its own."""

import pytest
import standardwebhooks

from tests.support.api import answer, every_item, new_game, problem, signed_in
from tests.support.events import fed, now
from tests.support.organiser import Organiser, dispute, end_game
from tests.support.receiver import eventually


@pytest.fixture
def club(lan_server):
    return signed_in(lan_server, "organiser")


@pytest.fixture
def cup(club):
    """Clara plays Dmitri at table 2 of round 1."""
    cup = Organiser(club, ["Anna", "Boris", "Clara", "Dmitri"], name="Spring Cup")
    cup.start = now(club)
    cup.tables = cup.post("/rounds", mission="football", tables=[["p1", "p2"], ["p3", "p4"]])["tables"]
    return cup


def test_a_typed_slip_reaches_a_webhook_with_its_round_its_table_and_a_sentence(club, cup, receiver):
    receiver.subscribe(club, tournament=cup.id, types=["game.scored", "tournament.results_changed"])
    cup.post("/results", table=2, scores={"p3": 1.5, "p4": 3})
    game, event = sorted(receiver.messages(2), key=lambda message: message["kind"])
    assert (game["type"], game["topics"]) == ("game.finished", ["game.finished", "game.played", "game.scored"])
    assert [(each["round"], each["table"]) for each in (game, event)] == [(1, 2), (1, 2)]
    assert game["text"] == "Round 1, table 2. Clara 1.5, Dmitri 3. Dmitri wins by the entered result."
    assert event["text"] == "Spring Cup. Round 1, table 2: Clara 1.5, Dmitri 3."


def test_sentences_come_in_the_readers_language_and_lose_a_name_that_is_erased(club, cup):
    def told(**query):
        return [(each["round"], each["table"], each["text"]) for each in fed(club, after=cup.start, **query)]

    end_game(club, cup.tables[1], 2, 2)
    dispute(club, cup.tables[1], "red")
    assert told(game=cup.tables[1]["game"], types="game.finished,dispute.opened") == [
        (1, 2, "Round 1, table 2. Clara 2, Dmitri 2. The game is drawn."),
        (1, 2, "Round 1, table 2. Clara 2, Dmitri 2. Clara disputes a ruling."),
    ]
    [published] = fed(club, after=cup.start, tournament=cup.id, types="tournament.round_published")
    assert (published["round"], published["table"]) == (1, None)
    assert published["particulars"][-2:] == ["Table 1: Anna, Boris", "Table 2: Clara, Dmitri"]

    answer(club.patch(f"{cup.path}/players/p1", json={"club": "Bastion"}), 200)
    assert fed(club, tournament=cup.id, types="tournament.players_changed")[-1]["particulars"] == ["Club: — → Bastion"]

    cup.post("/erasures", person="p3")
    club.headers["accept-language"] = "ru"
    everything = fed(club, tournament=cup.id)
    assert "Clara" not in str(everything) and "text:" not in " ".join(each["text"] for each in everything)
    assert (1, 2, "Тур 1, стол 2. Красный 2, Dmitri 2. Ничья.") in told(types="game.finished")


def test_a_ping_is_signed_tells_how_it_went_and_leaves_no_delivery(club, receiver):
    path, secret = receiver.subscribe(club, language="ru")
    answer(club.patch(path, json={"paused": True}), 200)
    attempt = answer(club.post(f"{path}/pings"), 200)
    assert (attempt["status"], attempt["error"]) == (204, None)
    [request] = receiver.requests
    event = standardwebhooks.Webhook(secret).verify(request.body, request.headers)
    assert (event["type"], event["data"]["kind"], event["source"]) == ("ping", "ping", path)
    assert "проверка" in event["data"]["text"]
    receiver.respond = lambda _: 404
    assert answer(club.post(f"{path}/pings"), 200)["error"] == "The receiver answered 404."
    assert every_item(club, f"{path}/deliveries") == []


def test_each_chat_is_sent_the_json_that_it_takes(club, new_receiver):
    receivers = {chat: new_receiver() for chat in ("discord", "slack", "telegram")}
    refused = club.post("/v1/webhooks", json={"url": receivers["telegram"].url, "format": "telegram"})
    assert "chat_id" in problem(refused, 400, "malformed")["detail"]
    for chat, receiver in receivers.items():
        receiver.subscribe(club, url=f"{receiver.url}?chat_id=-100", format=chat)
    new_game(club, "any", title="Crusade", seats=[{"seat": "red", "player": "*A*"}, {"seat": "blue", "player": "<B>"}])
    [discord], [slack], [telegram] = (eventually(lambda each=each: each.requests) for each in receivers.values())
    assert {each.headers["content-type"] for each in (discord, slack, telegram)} == {"application/json"}
    assert discord.event == {
        "content": r"Crusade begins: \*A\*, \<B\>.",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }
    assert (slack.event["text"], slack.event["mrkdwn"]) == ("Crusade begins: *A*, &lt;B&gt;.", False)
    assert (telegram.event["chat_id"], telegram.event["text"]) == ("-100", "Crusade begins: *A*, <B>.")
    assert "parse_mode" not in telegram.event


def test_an_apps_webhook_hears_what_its_token_reaches_for_as_long_as_the_token_works(lan_server, club, cup, receiver):
    app = signed_in(lan_server, "app", club, tournament=cup.id)
    path, _ = receiver.subscribe(app, types=["game.opened", "game.finished"])
    theirs, _ = receiver.subscribe(club, types=["tournament.finished"])
    _, private = new_game(club)
    _, public = new_game(club, public=True)
    problem(app.post("/v1/webhooks", json={"url": receiver.url, "game": private["id"]}), 404, "not-found")
    problem(app.post("/v1/webhooks", json={"url": receiver.url, "game": public["id"]}), 403, "forbidden")
    problem(app.delete(theirs), 403, "forbidden")
    [own] = every_item(app, "/v1/webhooks")
    end_game(club, cup.tables[0], 1, 0)
    assert [message["game"] for message in receiver.messages(1)] == [cup.tables[0]["game"]]

    assert answer(club.patch(path, json={"language": "ru"}), 200)["app"] == own["app"]
    assert club.delete(f"/v1/tokens/{own['app']}").status_code == 204
    assert answer(club.get(path), 200)["status"] == "suspended"


def test_an_app_has_ten_webhooks_and_a_spectators_link_none(lan_server, club, cup, receiver):
    spectator = lan_server.client(cup.post("/spectator-link")["link"].rpartition("=")[2])
    problem(spectator.post("/v1/webhooks", json={"url": receiver.url}), 403, "forbidden")
    app = signed_in(lan_server, "app", club, game=cup.tables[0]["game"])
    for _ in range(10):
        receiver.subscribe(app)
    problem(app.post("/v1/webhooks", json={"url": receiver.url}), 422, "limit-reached")
