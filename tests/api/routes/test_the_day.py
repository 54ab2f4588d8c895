"""Cards, links, spectators, publicity and the history, over HTTP."""

from tests.support.api import answer, every_item, new_game, problem, signed_in
from tests.support.organiser import Organiser, dispute, end_game, overturn


def holder(server, link):
    return server.client(link.partition("#token=")[2])


def test_a_card_has_her_table_her_time_her_place_and_the_verdict_that_took_her_win(server):
    cup = Organiser(server.admin, ["Anna", "Boris", "Vera"])
    [table] = cup.post("/rounds", mission="football", tables=[["p1", "p2"]])["tables"]
    cup.post("/clock", 200, action="start", minutes=90)
    hall = cup.post("/clock", 200, action="pause")["hall"]
    cup.post("/clock", 200, action="extend", minutes=10, table=1)
    end_game(server.admin, table, 2, 1)
    judge, claim = server.client(cup.post("/judges", name="Pavel")["token"]), dispute(server.admin, table, "blue")
    assert [each["status"] for each in cup.get("/players/p1/card")["disputes"]] == ["open"]
    overturn(judge, claim, {"type": "adjust_score", "seat": "red", "points": -2})

    response = server.client(cup.tokens["p1"]).get(f"{cup.path}/players/p1/card")
    card, now = response.json(), response.json()["now"]
    assert (now["table"], now["game"], [each["name"] for each in now["opponents"]]) == (1, table["game"], ["Boris"])
    assert round(now["clock"]["seconds_left"] - hall["seconds_left"]) == 600
    assert (card["rank"], card["points"], card["rounds"][0]["result"]) == (3, 0, "loss")
    assert [(each["finding"], each["reason"]) for each in card["disputes"]] == [("overturned", "Counted again.")]
    assert len(response.content) < 2000
    bye = cup.get("/players/p3/card")
    assert (bye["now"]["table"], bye["points"], bye["disputes"]) == (None, 3, [])
    [told] = cup.get("/history", limit=1)["items"]
    assert told["text"] == "Round 1, table 1: the result was changed from “Anna 2, Boris 1” to “Anna 0, Boris 1”."
    assert told["particulars"][-1] == "Decided by: Judge Pavel."


def test_every_link_can_be_shown_again_until_it_is_revoked(server):
    cup = Organiser(server.admin, 2)
    judge = cup.post("/judges", name="Pavel")
    links = cup.get("/links")
    tokens = [each["link"].partition("#token=")[2] for each in links["players"] + links["judges"]]
    assert tokens == [*cup.tokens.values(), judge["token"]]
    lost = holder(server, links["players"][0]["link"])
    lost.delete(f"/v1/tokens/{lost.get('/v1/tokens/self').json()['id']}")
    assert cup.get("/links")["players"][0]["link"] is None


def test_players_of_an_imported_sheet_get_links_too(server):
    sheet = "round,table,player,score\n1,1,Anna,3\n1,1,Boris,1\n"
    id = answer(server.admin.post("/v1/tournaments/import", content=sheet), 201)["id"]
    links = answer(server.admin.get(f"/v1/tournaments/{id}/links"), 200)["players"]
    assert [holder(server, each["link"]).get("/v1/tokens/self").json()["player"] for each in links] == ["p1", "p2"]


def test_a_spectator_reads_a_private_event_until_the_link_is_renewed_or_revoked(server):
    cup = Organiser(server.admin, 2)
    [table] = cup.post("/rounds", mission="football")["tables"]
    game, slip = f"/v1/games/{table['game']}", holder(server, cup.get("/rounds/1/slips")["items"][0]["link"])
    assert answer(slip.get(f"{game}/table"), 200)["link"] is None

    first = holder(server, cup.post("/spectator-link")["link"])
    assert [first.get(path).status_code for path in (cup.path, game, f"{cup.path}/links")] == [200, 200, 403]
    problem(first.post(f"{game}/actions", json={"type": "request_roll", "seat": "red"}), 403, "forbidden")
    problem(first.delete(f"/v1/tokens/{first.get('/v1/tokens/self').json()['id']}"), 403, "forbidden")

    link = cup.post("/spectator-link")["link"]
    assert link == cup.get("/links")["spectators"] == slip.get(f"{game}/table").json()["link"]
    assert signed_in(server, "app", game=table["game"]).get(f"{game}/table").json()["link"] is None
    assert [each.get(cup.path).status_code for each in (first, holder(server, link))] == [401, 200]
    assert server.admin.delete(f"{cup.path}/spectator-link").status_code == 204
    assert holder(server, link).get(game).status_code == 401


def test_an_event_or_a_game_is_made_public_in_every_process(server, start_server):
    other = start_server(like=server)
    cup, (casual, _) = Organiser(server.admin, 4), new_game(server.admin)
    tables = cup.post("/rounds", mission="football")["tables"]
    paths = [casual, *(f"/v1/games/{table['game']}" for table in tables), cup.path]

    def public():
        [here, there] = ([each.admin.get(path).json()["public"] for path in paths] for each in (server, other))
        assert here == there == [other.client().get(path).is_success for path in paths]
        return here

    assert public() == [False] * 4
    for path in paths[:2]:
        assert answer(server.admin.post(f"{path}/make-public"), 200)["public"]
    assert public() == [True, True, False, False]
    problem(server.client().get(f"{paths[1]}/table"), 404, "not-found")
    assert cup.post("/make-public", 200)["public"]
    cup.enter_results(tables)
    paths.append(f"/v1/games/{cup.post('/rounds', mission='football')['tables'][0]['game']}")
    assert public() == [True] * 5


def test_an_imported_event_can_be_made_public(server):
    export = server.admin.get(f"{Organiser(server.admin, 2).path}/export").content
    path = "/v1/tournaments/" + answer(server.admin.post("/v1/tournaments/import", content=export), 201)["id"]
    server.admin.post(f"{path}/make-public")
    assert answer(server.client().get(path), 200)["public"]


def test_the_history_names_who_did_what_and_forgets_whoever_is_erased(server):
    cup = Organiser(signed_in(server, "organiser"), ["Anna", "Boris"], details={"place": "Bastion"})
    judge = server.client(cup.post("/judges", name="Pavel")["token"])
    cup.client.patch(f"{cup.path}/details", json={"place": None, "date": "2027-03-13"})
    cup.post("/rounds", mission="football", tables=[["p1", "p2"]])
    judge.post(f"{cup.path}/results", json={"table": 1, "scores": {"p1": 2, "p2": 1}})

    told = every_item(cup.client, f"{cup.path}/history", limit=2)
    assert [each["seq"] for each in told] == list(range(cup.get()["seq"], 0, -1))
    by_type = {each["type"]: each for each in reversed(told)}
    result = by_type["results_entered"]
    assert (result["who"], result["text"]) == ("Judge Pavel", "Round 1, table 1: Anna 2, Boris 1.")
    assert by_type["details_changed"]["particulars"] == ["Date: — → 2027-03-13", "Place: Bastion → —"]
    assert [each["date"] for each in every_item(cup.client, "/v1/tournaments", mine=True)] == ["2027-03-13"]

    for person in ("p1", "j1"):
        cup.post("/erasures", person=person)
    after = cup.client.get(f"{cup.path}/history", headers={"accept-language": "ru"}).text
    assert ("Anna" in after, "Pavel" in after, "Тур 1, стол 1: Игрок p1 2, Boris 1." in after) == (False, False, True)
