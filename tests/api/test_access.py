import pytest

from tests.support.api import answer, every_item, new_game, problem, signed_in

READS = ("", "/log", "/rulings", "/rulings/1.1")
ACTIONS = {
    "red": {"type": "concede", "seat": "red"},
    "blue": {"type": "concede", "seat": "blue"},
    "table": {"type": "call_time", "seat": "red"},
    "judge": {"type": "adjust_score", "seat": "red", "points": 1},
}
# Who reaches the game, and which of the actions above each may post.
INSIDERS = {
    "admin": {"red", "blue", "table", "judge"},
    "organiser": {"red", "blue", "table", "judge"},
    "judge": {"table", "judge"},
    "judge of the game": {"table", "judge"},
    "judge of the admin": {"table", "judge"},
    "scorekeeper": {"red", "blue", "table"},
    "red": {"red"},
    "app": set(),
}
STRANGERS = ("other organiser", "other judge", "other app", "judge of another game", "red of another game")


@pytest.fixture(scope="module", params=[False, True], ids=["private", "public"])
def table(server, request):
    """A game's path and first answer, and a client for each person who might come to it."""
    organiser, other = signed_in(server, "organiser"), signed_in(server, "organiser")
    path, game = new_game(organiser, "leaders", public=request.param)
    _, another = new_game(organiser)
    people = {
        "admin": server.admin,
        "organiser": organiser,
        "judge": signed_in(server, "judge", organiser),
        "judge of the game": signed_in(server, "judge", organiser, game=game["id"]),
        "judge of the admin": signed_in(server, "judge"),
        "scorekeeper": server.client(game["scorekeeper_token"]),
        "red": server.client(game["tokens"]["red"]),
        "app": signed_in(server, "app", organiser),
        "other organiser": other,
        "other judge": signed_in(server, "judge", other),
        "other app": signed_in(server, "app", other),
        "judge of another game": signed_in(server, "judge", organiser, game=another["id"]),
        "red of another game": server.client(another["tokens"]["red"]),
        "nobody": server.client(),
    }
    return path, game, people


def test_a_game_is_read_and_listed_only_by_those_who_reach_it_unless_it_is_public(table):
    path, game, people = table
    for who, client in people.items():
        reads = game["public"] or who in INSIDERS
        expected = 200 if reads else 401 if who == "nobody" else 404
        assert [client.get(path + read).status_code for read in READS] == [expected] * len(READS), who
        listed = every_item(client, "/v1/games", mission="leaders", limit=1000)
        assert (game["id"] in [each["id"] for each in listed]) == reads, who


def test_each_role_posts_only_what_it_has_the_authority_for(table):
    path, game, people = table
    for who, client in people.items():
        denial = 401 if who == "nobody" else 404 if who in STRANGERS and not game["public"] else 403
        for kind, action in ACTIONS.items():
            allowed = kind in INSIDERS.get(who, ())
            assert client.post(f"{path}/actions?dry_run=true", json=action).status_code == (201 if allowed else denial)
            if not allowed:
                assert client.post(f"{path}/actions", json=action).status_code == denial, (who, kind)
                assert client.post(f"{path}/actions/batch", json={"actions": [action]}).status_code == denial
    assert answer(people["admin"].get(path), 200)["seq"] == 1


def test_a_game_tells_each_reader_their_own_seats_and_never_a_token(table):
    path, game, people = table
    seats = {who: people[who].get(path).json()["own_seats"] for who in ("red", "scorekeeper", "judge")}
    assert seats == {"red": ["red"], "scorekeeper": ["red", "blue"], "judge": []}
    shown = "".join(people["admin"].get(route).text for route in (path, f"{path}/log", "/v1/games", "/v1/tokens"))
    assert not any(token in shown for token in (*game["tokens"].values(), game["scorekeeper_token"]))


def test_only_an_organiser_opens_games_and_only_the_games_own_issues_its_tokens(table):
    _, game, people = table
    for who in ("judge", "scorekeeper", "red", "app"):
        problem(people[who].post("/v1/games", json={"mission": "football"}), 403, "forbidden")
    for who, client in people.items():
        issued = client.post("/v1/tokens", json={"role": "scorekeeper", "game": game["id"]})
        assert issued.is_success == (who in ("admin", "organiser")), who
