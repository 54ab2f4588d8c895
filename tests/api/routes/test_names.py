"""Every worded answer names the players, until a name is erased."""

from tests.support.api import answer, new_game, play, problem

SEATS = [
    {"seat": "red", "player": "<b>Vera</b>", "roster": {"units": [{"name": "Monk"}]}},
    {"seat": "blue", "player": "Gleb"},
]


def test_the_words_name_a_player_until_the_erasure_and_the_log_never_does(server):
    path, game = new_game(server.admin, seats=SEATS)
    assert game["names"] == {"red": "<b>Vera</b>", "blue": "Gleb", "R1": "Monk"}
    assert game["pending"]["question"].startswith("<b>Vera</b>, roll")
    roll, key = {"type": "roll", "seat": "red", "faces": [9]}, {"Idempotency-Key": f"first roll of {game['id']}"}
    assert (
        answer(server.admin.post(f"{path}/actions", json=roll, headers=key), 201)["pending"]["question"][:5] == "Gleb,"
    )
    refusal = problem(server.admin.post(f"{path}/actions", json=roll), 422, "action-refusal")
    assert "It is for Gleb to answer" in refusal["detail"]
    reads = [f"{path}/log", f"{path}/rulings", f"{path}/rulings/3.1", f"{path}/board.svg?ruling=3.1"]
    assert all("It is for Gleb" in server.admin.get(read).text for read in reads)
    assert "<b>" not in server.admin.get(reads[-1]).text
    assert not any("Gleb" in line for line in server.admin.get(f"{path}/export").text.splitlines()[:3])

    answer(server.admin.post(f"{path}/erasures", json={"person": "blue"}), 201)
    assert all("It is for blue" in server.admin.get(read).text for read in reads)
    assert server.admin.post(f"{path}/actions", json=roll, headers=key).json()["pending"]["question"][:5] == "Blue,"
    assert "It is for blue" in play(server.admin, path, [roll])[0]["rulings"][0]["text"]
