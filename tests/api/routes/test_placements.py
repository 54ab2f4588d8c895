import pytest

from tests.support.api import answer, play_example, problem, signed_in

ALTAR = {"type": "place_altar", "seat": "red", "at": [36, 14]}


def test_a_placement_is_worked_out_for_any_reader_writes_nothing_and_can_be_posted(server):
    path, game = play_example(server.admin, "football-no-positions", until=4)
    app, before = signed_in(server, "app", game=game["id"]), answer(server.admin.get(path), 200)

    def ask(action, **query):
        return app.post(f"{path}/placements/preview", json={"action": action}, params=query)

    found = answer(ask(ALTAR), 200)
    assert (found["fit"], found["action"], found["shift"]) == ("adjusted", ALTAR | {"at": [36, 12]}, pytest.approx(2))
    assert [(piece["id"], piece["at"]) for piece in found["pieces"]] == [("altar.red", [36, 12])]
    assert found["culprits"] == ["altar.red"] and "12″" in found["rulings"][0]["text"]
    early = answer(ask(ALTAR, at=1), 200)
    assert (early["fit"], early["action"]) == ("barred", None)
    assert problem(ask({"type": "confirm", "seat": "red"}), 400, "malformed")["code"] == "game.nothing_to_place"
    assert problem(ask(ALTAR | {"seat": "white"}), 400, "malformed")["code"] == "game.unknown_seat"
    assert answer(server.admin.get(path), 200) == before

    unchanged = {"If-Match": f'"{found["revision"]}"'}
    answer(server.admin.post(f"{path}/actions", json=found["action"], headers=unchanged), 201)
