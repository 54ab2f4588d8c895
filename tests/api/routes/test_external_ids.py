import pytest

from tests.support.api import answer, every_item, new_game, signed_in
from tests.support.kept_missions import add, wells
from tests.support.organiser import Organiser

ODD = "  Ключ 7/%_'& " + "x" * 186


@pytest.fixture
def club(server):
    return signed_in(server, "organiser")


def found(client, path, external_id):
    return [each["id"] for each in every_item(client, path, external_id=external_id)]


@pytest.mark.parametrize("mission", ["football", "wells"])
def test_a_game_is_found_by_exactly_its_id_and_only_by_those_who_may_read_it(server, club, mission):
    add(club, wells())
    path, game = new_game(club, mission, external_id=ODD)
    new_game(club, mission, title=ODD, external_id=ODD[:-1])
    assert game["external_id"] == ODD
    assert [(each["id"], each["external_id"]) for each in every_item(club, "/v1/games", external_id=ODD)] == [
        (game["id"], ODD)
    ]
    assert found(signed_in(server, "organiser"), "/v1/games", ODD) == []
    assert answer(club.post(f"{path}/forks"), 201)["external_id"] is None
    copy = answer(club.post("/v1/games/import", content=club.get(f"{path}/export").content), 201)
    assert found(club, "/v1/games", ODD) == [copy["id"], game["id"]]


def test_a_tournaments_id_outlasts_other_changes_until_it_is_replaced_or_removed(club):
    cup = Organiser(club, external_id=ODD)
    assert answer(club.patch(cup.path, json={"name": "Renamed"}), 200)["external_id"] == ODD
    assert found(club, "/v1/tournaments", ODD) == [cup.id]
    answer(club.patch(cup.path, json={"external_id": "next"}), 200)
    assert [found(club, "/v1/tournaments", each) for each in (ODD, "next")] == [[], [cup.id]]
    assert answer(club.patch(cup.path, json={"external_id": None}), 200)["external_id"] is None
    assert found(club, "/v1/tournaments", "next") == []
    assert every_item(club, f"{cup.path}/history")[0]["particulars"] == ["An app's own id: next → —"]


def test_a_players_id_outlasts_a_new_name_and_is_erased_with_the_player(club):
    cup = Organiser(club, ["Anna"])
    players = f"{cup.path}/players"
    assert cup.post("/players", name="Boris", external_id="discord:42")["external_id"] == "discord:42"
    answer(club.patch(f"{players}/p2", json={"name": "Borya"}), 200)
    answer(club.patch(f"{players}/p1", json={"external_id": "discord:4"}), 200)
    assert [found(club, players, each) for each in ("discord:4", "discord:42")] == [["p1"], ["p2"]]
    cup.post("/erasures", person="p2")
    assert found(club, players, "discord:42") == []
    assert "discord:42" not in club.get(f"{cup.path}/export").text
