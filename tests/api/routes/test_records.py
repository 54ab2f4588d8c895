import json

import pytest

from tests.support.api import EXAMPLES, answer, every_item, new_game, play, play_example, problem, signed_in
from tests.support.chronicle import Chronicle, sealed

JSONL = {"Content-Type": "application/jsonl"}


@pytest.fixture(scope="module")
def game(server):
    """The path of the disputed example, played by the command line."""
    played = server.run("play", EXAMPLES / "football-disputed.json", "--json")
    assert json.loads(played.stdout)["score"] == {"red": 1, "blue": 1}, played.stderr
    return f"/v1/games/{json.loads(played.stdout)['id']}"


def exported(client, path):
    response = client.get(f"{path}/export")
    assert response.headers["content-type"].startswith("application/jsonl")
    return response.content


def imported(client, file, **params):
    return client.post("/v1/games/import", content=file, headers=JSONL, params=params)


def written(receipt):
    return "{seq}.{hash}.{key}.{signature}".format(**receipt)


def test_an_import_elsewhere_keeps_entries_and_hashes_and_says_who_sealed_it(server, game, start_server):
    file, other, keys = exported(server.admin, game), start_server(), server.client().get("/v1/keys")
    copy = answer(imported(other.admin, file), 201)
    path = f"/v1/games/{copy['id']}"
    assert (copy["sealing"]["key"], copy["sealing"]["trusted"]) == (keys.json()["items"][0], False)
    assert exported(other.admin, path) == file
    here, there = answer(server.admin.get(game), 200), answer(other.admin.get(path), 200)
    assert [there[name] for name in ("hash", "score", "seats")] == [here[name] for name in ("hash", "score", "seats")]
    assert (there["ranked"], there["imported"]) == (False, True)

    (other.key_dir / "trusted-club.json").write_bytes(keys.content)
    audit = answer(other.admin.get(f"{path}/audit"), 200)
    assert (audit["ok"], audit["sealing"]["trusted"]) == (True, True)

    old = answer(other.client().get("/v1/keys"), 200)["items"]
    own, first = new_game(other.admin)
    problem(signed_in(other, "organiser").post("/v1/keys"), 403, "forbidden")
    new = answer(other.admin.post("/v1/keys"), 201)
    assert answer(other.client().get("/v1/keys"), 200)["items"] == [new, *old]
    audit = answer(other.admin.get(f"{own}/audit", params={"receipts": written(first["receipt"])}), 200)
    assert (audit["sealed_by"], audit["receipts"]["result"]) == (new, "passed")


def test_an_imported_game_is_read_only_until_it_is_forked(server, game):
    path = f"/v1/games/{answer(imported(server.admin, exported(server.admin, game)), 201)['id']}"
    problem(server.admin.post(f"{path}/actions", json={"type": "confirm", "seat": "red"}), 409, "read-only-game")
    bonus = {"remedies": [{"type": "adjust_score", "seat": "red", "points": 2}]}
    previewed = answer(server.admin.post(f"{path}/corrections/preview", json=bonus), 200)
    assert previewed["after"]["score"]["red"] == previewed["before"]["score"]["red"] + 2
    problem(server.admin.post(f"{path}/corrections", json=bonus | {"reason": "Why not"}), 409, "read-only-game")
    fork = answer(server.admin.post(f"{path}/forks", json={"seq": 46}), 201)
    assert (fork["status"], fork["ranked"], fork["score"]) == ("playing", False, {"red": 1, "blue": 1})
    passing = {"type": "pass", "seat": "red", "model": "R1", "receiver": "R2"}
    [scored] = play(server.client(fork["tokens"]["red"]), f"/v1/games/{fork['id']}", [passing])
    assert scored["score"] == {"red": 2, "blue": 1}
    assert answer(server.admin.get(f"/v1/games/{fork['id']}/audit"), 200)["ok"]


def test_a_retried_fork_or_import_makes_one_game(server, game):
    file, key = exported(server.admin, game), {"Idempotency-Key": "one game"}
    for path, content in ((f"{game}/forks", b"{}"), ("/v1/games/import", file)):
        first, second = (answer(server.admin.post(path, content=content, headers=key), 201) for _ in range(2))
        assert first == second


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda file: file.replace(b'"faces":[8]', b'"faces":[9]', 1), "seq 4"),
        (lambda file: file[: file.rindex(b'{"type":"seal"')], "no seal"),
        (lambda file: file[: len(file) // 2], "seq"),
        (lambda file: file + file, "after its seal"),
        (lambda file: b"", "empty"),
        (lambda file: (EXAMPLES / "football.json").read_bytes(), "seq 1"),
    ],
)
def test_a_broken_file_is_refused_whole(server, game, damage, named):
    organiser = signed_in(server, "organiser")
    mine = len(every_item(organiser, "/v1/games", limit=1000))
    assert named in problem(imported(organiser, damage(exported(server.admin, game))), 400, "malformed")["detail"]
    assert len(every_item(organiser, "/v1/games", limit=1000)) == mine


def test_a_file_that_is_validly_sealed_but_against_the_rules_is_refused(server):
    lines = Chronicle.of_example(until=6).lines
    assert imported(server.admin, b"\n".join(sealed(lines))).status_code == 201
    lines[-1] = lines[-1].replace(b'"clause":"F04"', b'"clause":"F05"')
    assert "seq 6: the rules" in problem(imported(server.admin, b"\n".join(sealed(lines))), 400, "malformed")["detail"]


def test_an_erased_person_is_gone_from_every_answer_and_the_chain_still_verifies(server):
    seats = [{"seat": "red", "player": "Vera"}, {"seat": "blue", "player": "Глеб Тайный"}]
    path, game = new_game(server.admin, seats=seats)
    red, blue = (server.client(game["tokens"][seat]) for seat in ("red", "blue"))
    [refusal] = play(blue, path, [{"type": "roll", "seat": "blue", "faces": [1], "note": "Тайный note"}])
    claim = {"seat": "blue", "ruling": refusal["rulings"][0]["id"], "claim": "Тайный claim"}
    dispute = answer(blue.post(f"{path}/disputes", json=claim), 201)["id"]
    copy = f"/v1/games/{answer(imported(server.admin, exported(blue, path)), 201)['id']}"
    beneath = ("", "/log", "/export", "/disputes", f"/disputes/{dispute}/case-file")
    reads = [*(game + each for game in (path, copy) for each in beneath), "/v1/games", "/v1/disputes?limit=1000"]
    assert all("Тайный" in server.admin.get(read).text for read in reads)

    problem(red.post(f"{path}/erasures", json={"person": "blue"}), 403, "forbidden")
    answer(blue.post(f"{path}/erasures", json={"person": "blue"}), 201)
    answer(server.admin.post(f"{copy}/erasures", json={"person": "blue"}), 201)
    assert [read for read in reads if "Тайный" in server.admin.get(read).text] == []
    for each in (path, copy):
        assert [seat["player"] for seat in answer(server.admin.get(each), 200)["seats"]] == ["Vera", None]
        assert "3 texts erased" in answer(server.admin.get(f"{each}/audit"), 200)["chain"]["summary"]
        russian = server.admin.get(f"{each}/audit", headers={"Accept-Language": "ru"})
        assert "стёрто текстов: 3" in answer(russian, 200)["chain"]["summary"]


def test_the_services_dice_are_the_same_for_a_retry_and_unseen_by_a_dry_run(server):
    path, _ = new_game(server.admin)
    roll, key = {"type": "request_roll", "seat": "red"}, {"Idempotency-Key": "roll"}
    assert "faces" not in server.admin.post(f"{path}/actions?dry_run=true", json=roll).text
    first, second = (answer(server.admin.post(f"{path}/actions", json=roll, headers=key), 201) for _ in range(2))
    assert first == second
    assert b'"seed"' not in exported(server.admin, path)
    assert answer(server.admin.get(f"{path}/audit"), 200)["dice"]["result"] == "pending"
    play(server.admin, path, [{"type": "concede", "seat": "red"}])
    assert answer(server.admin.get(f"{path}/audit"), 200)["dice"]["result"] == "passed"


def test_what_if_lists_the_rulings_that_would_differ_and_writes_nothing(server):
    path, _ = play_example(server.admin, "football")
    before = answer(server.admin.get(path), 200)
    found = answer(server.admin.post(f"{path}/what-if", json={"options": {"pick_up": "after_move"}}), 200)
    assert "violated" in [each["would_be"] and each["would_be"]["verdict"] for each in found["differences"]]
    assert answer(server.admin.get(path), 200) == before
    assert (
        "fog" in problem(server.admin.post(f"{path}/what-if", json={"options": {"fog": 1}}), 400, "malformed")["detail"]
    )
