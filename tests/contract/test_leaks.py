"""One organiser's private tournament and private game, seen from a rival's public one and from the street."""

import json
import uuid
from types import SimpleNamespace

import pytest

from tests.contract.document import ROUTES
from tests.support.api import answer, every_item, new_game, play, problem, signed_in
from tests.support.events import listening
from tests.support.organiser import Organiser, dispute, end_game, overturn
from tests.support.receiver import eventually

OUTSIDERS = ("nobody", "rival organiser", "rival judge", "rival app", "red seat", "red player")


def private_game(owner, word):
    path, game = new_game(owner, seats=[{"seat": "red", "player": word}, {"seat": "blue", "player": "Anna"}])
    play(owner, path, [{"type": "request_roll", "seat": "red", "note": word}])
    claim = ROUTES["open_dispute"].example["json"] | {"claim": word}
    opened = answer(owner.post(f"{path}/disputes", json=claim), 201)
    answer(owner.post(f"{path}/disputes/{opened['id']}/verdict", json={"finding": "upheld", "reason": word}), 201)
    return path, game


@pytest.fixture(scope="module")
def hall(scenes, new_receiver):
    """Every name and text of the private side holds one secret word. Anna plays on both sides."""
    server, word = scenes.server, uuid.uuid4().hex
    public = scenes.new("get_case_file", public=True).ready_for("get_photo").ready_for("get_proposal")
    rival = server.client(public.token("organiser"))
    overhearing = new_receiver()
    overhearing.subscribe(rival)
    start = answer(server.admin.get("/v1/feed?after=now"), 200)["cursor"]

    owner = signed_in(server, "organiser", name=word)
    cup = Organiser(owner, ["Anna", "Boris", word, f"{word} Jr"], name=word)
    tables = cup.post("/rounds", mission="football", tables=[["p1", "p2"], ["p3", "p4"]])["tables"]
    for table in tables:
        end_game(owner, table, 3, 1)
    overturn(owner, dispute(owner, tables[1], "red"))
    path, game = private_game(owner, word)
    webhook, _ = new_receiver().subscribe(owner, game=game["id"])

    ids = [cup.id, game["id"], *(table["game"] for table in tables), webhook.rpartition("/")[2]]
    secrets = [word, *ids, owner.get("/v1/tokens/self").json()["id"]]
    return SimpleNamespace(**locals())


def told(secrets, text):
    return [secret for secret in secrets if secret in text]


def whole_text(scene, who, name, **query):
    """Everything that a read gives, from all its pages."""
    route, texts = ROUTES[name], []
    path, query = route.path.format_map(scene.parameters(name)), route.query_example | query
    while True:
        response = scene.ask(who, "GET", path, params=query)
        texts.append(response.text)
        paged = response.is_success and response.headers["content-type"] == "application/json"
        if not (after := paged and response.json().get("next")):
            return "".join(texts)
        query["after"] = after


def query_names(name):
    return {each["name"] for each in ROUTES[name].described["parameters"] if each["in"] == "query"}


def reads(hall):
    """Each read of the public scene, plain and with every filter aimed at the private side."""
    aims = {"tournament": hall.cup.id, "game": hall.game["id"], "player": hall.word}
    for name, route in ROUTES.items():
        if route.method == "GET" and not route.endless and "delivery_id" not in route.parameters:
            plain = (
                {"after": hall.start} if name == "get_feed" else {"limit": 1000} if "limit" in query_names(name) else {}
            )
            yield name, plain
            yield from ((name, plain | {key: aims[key]}) for key in aims.keys() & query_names(name))


def test_no_list_record_case_file_or_feed_tells_an_outsider_anything(hall):
    for who in (*OUTSIDERS, "organiser"):
        for name, query in reads(hall):
            unasked = set(hall.secrets) - set(query.values())
            assert told(unasked, whole_text(hall.public, who, name, **query)) == [], (who, name, query)


def test_the_same_reads_do_tell_the_admin(hall):
    telling = {
        name for name, query in reads(hall) if told(hall.secrets, whole_text(hall.public, "admin", name, **query))
    }
    assert telling >= {
        *("list_games", "list_disputes", "list_tournaments", "list_tokens", "list_webhooks", "get_feed"),
        *("list_player_history", "get_head_to_head", "get_case_file"),
    }


def test_statistics_count_no_game_that_their_reader_may_not_see(hall):
    def counted():
        return [whole_text(hall.public, who, "get_mission_statistics") for who in (*OUTSIDERS, "admin")]

    before = counted()
    [table] = Organiser(hall.owner, 2).post("/rounds", mission="football")["tables"]
    end_game(hall.owner, table, 1, 0)
    dispute(hall.owner, table, "red")
    after = eventually(lambda: (now := counted())[-1] != before[-1] and now)
    assert after[:-1] == before[:-1]


def test_a_seat_sees_its_own_game_and_nothing_of_the_next_table(hall):
    own, next_table = hall.tables
    seat = signed_in(hall.server, "seat", hall.owner, game=own["game"], seat="red")
    seen = json.dumps([every_item(seat, path) for path in ("/v1/games", "/v1/disputes", "/v1/tournaments")])
    seen += json.dumps(every_item(seat, "/v1/feed", after=hall.start, tournament=hall.cup.id))
    assert told([own["game"], next_table["game"], hall.game["id"], hall.word], seen) == [own["game"]]


def test_a_webhook_for_everything_hears_only_its_own_organisers_games(hall):
    _, last = new_game(hall.rival)
    eventually(lambda: last["id"] in json.dumps(hall.overhearing.messages()))
    assert told(hall.secrets, json.dumps(hall.overhearing.messages())) == []


@pytest.mark.parametrize("scope", ["game", "tournament"])
def test_no_webhook_or_token_can_be_aimed_at_another_organisers_event(hall, scope):
    aim = {scope: hall.game["id"] if scope == "game" else hall.cup.id}
    problem(hall.rival.post("/v1/webhooks", json={"url": hall.overhearing.url, **aim}), 404, "not-found")
    problem(hall.rival.post("/v1/tokens", json={"role": "app", **aim}), 404, "not-found")


def test_no_token_can_be_issued_on_another_organisers_behalf(hall):
    victim = answer(hall.owner.get("/v1/tokens/self"), 200)["organiser"]
    problem(hall.rival.post("/v1/tokens", json={"role": "organiser", "organiser": victim}), 403, "forbidden")


def test_a_ticket_opens_only_the_stream_that_it_was_issued_for(hall):
    own, _ = new_game(hall.rival)
    ticket = answer(hall.rival.post(f"{own}/stream/tickets"), 201)["ticket"]
    street = hall.server.client()
    with listening(street, f"{own}/stream", params={"ticket": ticket}) as events:
        events.take(1)
    for path in (f"{hall.path}/stream", f"{hall.cup.path}/stream", own):
        with street.stream("GET", path, params={"ticket": ticket}) as response:
            assert response.status_code == 401, path


def test_a_fork_that_is_made_public_carries_no_name_or_word_of_its_source(hall):
    # A fork does tell the ids of its source and of the token that made it, which the hall must keep secret.
    owner = signed_in(hall.server, "organiser", name=hall.word)
    path, _ = private_game(owner, hall.word)
    fork = answer(owner.post(f"{path}/forks", json={"public": True}), 201)
    street = hall.server.client()
    shown = "".join(street.get(f"/v1/games/{fork['id']}{read}").text for read in ("", "/log", "/export", "/board.svg"))
    assert told([hall.word, "Anna", fork["id"]], shown) == [fork["id"]]
    problem(street.get(path), 401, "unauthorized")


def test_an_import_that_names_a_private_tournament_does_not_join_it(hall):
    export = hall.owner.get(f"/v1/games/{hall.tables[0]['game']}/export").content
    importer = signed_in(hall.server, "organiser")
    copy = answer(importer.post("/v1/games/import", content=export), 201)
    assert [game["id"] for game in every_item(importer, "/v1/games", tournament=hall.cup.id)] == []
    problem(importer.get(hall.cup.path), 404, "not-found")
    problem(hall.owner.get(f"/v1/games/{copy['id']}"), 404, "not-found")
