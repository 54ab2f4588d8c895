"""Dice that no rule asks for: they decide nothing, and stand under the same audit as any other."""

import pytest

from tests.support.api import answer, every_item, example, new_game, play, problem
from tests.support.events import fed
from tests.support.kept_missions import add, wells

ROLL = {"type": "roll_dice", "seat": "red"}
MANY = ROLL | {"count": 30}


def faces(client, path, action, **query):
    result = answer(client.post(f"{path}/actions", json=action, params=query), 201)
    return [face for ruling in result["rulings"] for roll in ruling.get("dice", ()) for face in roll["faces"]]


def audit(client, path):
    report = answer(client.get(f"{path}/audit"), 200)
    return report["dice"]["result"], report["rules"]["result"]


@pytest.mark.parametrize("mission", ["football", "leaders", "shards"])
def test_a_roll_before_every_action_of_a_worked_game_leaves_its_result_as_it_was(server, mission):
    file = example(mission)
    (plain, _), (path, _) = (new_game(server.admin, **file["game"]) for _ in range(2))
    answers = zip(file["actions"], play(server.admin, plain, file["actions"]), strict=True)
    accepted = [action for action, result in answers if result.get("status") != 422]
    actions = [each for action in accepted for each in (ROLL | {"seat": action["seat"]}, action)]
    assert server.admin.post(f"{path}/actions/batch", json={"actions": actions}).is_success
    expected, ended = (answer(server.admin.get(each), 200) for each in (plain, path))
    assert (ended["score"], ended["outcome"]) == (expected["score"], expected["outcome"])
    assert audit(server.admin, path) == ("passed", "passed")


@pytest.mark.parametrize("mission", ["any", "rolled-wells"])
def test_a_label_stays_beside_the_chain_is_told_and_can_be_erased(server, mission):
    add(server.admin, wells("rolled-wells"))
    path, game = new_game(server.admin, mission)
    assert faces(server.admin, path, ROLL | {"faces": [20, 1], "sides": 20, "label": "To wound"}) == [20, 1]
    assert "To wound. Red rolls 2D20 on the table: 20, 1." in fed(server.admin, game=game["id"])[-1]["text"]
    assert "To wound" not in str(every_item(server.admin, f"{path}/log")[-1]["body"])
    fork = answer(server.admin.post(f"{path}/forks"), 201)
    assert "label" not in server.admin.get(f"/v1/games/{fork['id']}/export").text.partition('"actions"')[2]
    answer(server.admin.post(f"{path}/erasures", json={"person": "red"}), 201)
    assert "To wound" not in server.admin.get(f"{path}/export").text


def test_no_preview_undo_or_correction_shows_the_services_dice_or_rolls_them_anew(server):
    path, _ = new_game(server.admin)
    assert faces(server.admin, path, MANY, dry_run=True) == []
    first = faces(server.admin, path, MANY)
    play(server.admin, path, [{"type": "undo", "seat": "red"}, {"type": "consent", "seat": "blue"}])
    assert faces(server.admin, path, MANY) == first
    second = faces(server.admin, path, MANY)

    void = {"remedies": [{"type": "void", "seq": 5}]}
    changes = answer(server.admin.post(f"{path}/corrections/preview", json=void), 200)["changes"]
    assert [each["effect"] for each in changes] == ["voided", "unchanged"]
    answer(server.admin.post(f"{path}/corrections", json=void | {"reason": "Out of turn"}), 201)
    assert len({tuple(each) for each in (first, second, faces(server.admin, path, MANY))}) == 3
    assert audit(server.admin, path) == ("pending", "passed")
    play(server.admin, path, [{"type": "concede", "seat": "red"}])
    assert audit(server.admin, path) == ("passed", "passed")
    problem(server.admin.post(f"{path}/actions", json=MANY), 422, "action-refusal")


@pytest.mark.parametrize(
    ("dice", "roll"),
    [
        ("table", {}),
        ("service", {"faces": [1]}),
        ("either", {"faces": [7]}),
        ("either", {"faces": [0]}),
        ("either", {"faces": [1], "count": 2}),
    ],
)
def test_a_roll_that_cannot_be_is_refused_even_where_fouls_are_kept(server, dice, roll):
    path, _ = new_game(server.admin, dice=dice, mode="record")
    refused = answer(server.admin.post(f"{path}/actions", json=ROLL | roll), 422)
    assert [ruling["clause"] for ruling in refused["rulings"]] == ["G05"]
