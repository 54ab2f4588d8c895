import json
from base64 import b64decode, b64encode
from hashlib import sha256
from types import SimpleNamespace

import pytest

from tests.support.api import answer, every_item, new_game, problem, signed_in
from tests.support.photos import camera_tags, opened, picture, saved, two_colours

CLAIM = {"seat": "blue", "ruling": "1.1", "claim": "It is off centre."}
UPHELD = {"finding": "upheld", "reason": "It is not."}


@pytest.fixture
def case(server):
    organiser = signed_in(server, "organiser")
    path, game = new_game(organiser)
    red, blue = (server.client(game["tokens"][seat]) for seat in ("red", "blue"))
    dispute = f"{path}/disputes/{answer(blue.post(f'{path}/disputes', json=CLAIM), 201)['id']}"
    judge = signed_in(server, "judge", organiser)
    return SimpleNamespace(**locals())


def add(client, path, seat=None, content=None, headers=None, **params):
    params |= {"seat": seat} if seat else {}
    return client.post(f"{path}/photos", params=params, content=content or picture(), headers=headers)


def exported(client, path, **params):
    *lines, seal = client.get(f"{path}/export", params=params).content.splitlines()
    return lines, json.loads(seal)


def imported(client, lines, seal):
    return client.post("/v1/games/import", content=b"\n".join([*lines, json.dumps(seal).encode()]))


def test_a_photo_is_stored_anew_shown_in_the_case_file_and_bound_to_the_chain(case, server):
    response = add(case.red, case.dispute, "red", saved(two_colours((3200, 1600)), exif=camera_tags(6)))
    added = answer(response, 201)
    got = case.blue.get(response.headers["location"])
    assert response.headers["location"] == f"{case.dispute}/photos/{added['id']}"
    assert (got.headers["content-type"], opened(got.content).size) == ("image/jpeg", (800, 1600))
    assert b"Secretova" not in got.content
    assert added.pop("receipt")["seq"] == added["id"]
    assert answer(case.judge.get(f"{case.dispute}/case-file"), 200)["dispute"]["photos"] == [added]

    lines, seal = exported(case.blue, case.path)
    digest = json.loads(lines[-1])["body"]["photo"]
    [text] = [text for text in seal["texts"] if text["digest"] == digest]
    named = f"{text['salt']}\nred\nphoto:{sha256(got.content).hexdigest()}"
    assert digest == f"text:{sha256(named.encode()).hexdigest()}"
    assert [(each["digest"], b64decode(each["jpeg"])) for each in seal["photos"]] == [(digest, got.content)]
    assert "3 entries and 1 photo," in answer(case.blue.get(f"{case.path}/audit"), 200)["chain"]["summary"]

    problem(server.client().get(added["picture"]), 401, "unauthorized")
    problem(signed_in(server, "organiser").get(added["picture"]), 404, "not-found")


def test_who_may_add_a_photo_and_to_what(case):
    assert answer(add(case.judge, case.dispute), 201)["seat"] is None
    to_turn = answer(add(case.red, case.path, "red", turn=0), 201)
    assert (to_turn["turn"], to_turn["dispute"]) == (0, None)
    problem(case.red.get(f"{case.dispute}/photos/{to_turn['id']}"), 404, "not-found")
    assert answer(add(case.red, case.path, "red", turn=1), 400)["code"] == "photo.future_turn"
    assert answer(add(case.red, case.dispute), 400)["field"] == "seat"
    problem(add(case.red, case.dispute, "blue", b"not even decoded"), 403, "forbidden")
    problem(add(case.red, f"{case.path}/disputes/1", "red"), 404, "not-found")
    assert answer(add(case.red, case.dispute, "red", b"GIF, they said"), 400)["code"] == "photo.no_picture"
    answer(case.judge.post(f"{case.dispute}/verdict", json=UPHELD), 201)
    answer(add(case.blue, case.dispute, "blue"), 201)
    answer(case.blue.post(f"{case.dispute}/appeal", json={"seat": "blue", "claim": "See the photo."}), 201)
    answer(case.organiser.post(f"{case.dispute}/verdict", json=UPHELD), 201)
    problem(add(case.blue, case.dispute, "blue"), 409, "conflict")
    assert len(every_item(case.red, f"{case.path}/photos", limit=2)) == 3


def test_the_number_is_limited_and_neither_a_retry_nor_an_erased_photo_counts(case):
    sent = [answer(add(case.red, case.path, "red", headers={"Idempotency-Key": str(n)}), 201) for n in range(12)]
    assert answer(add(case.red, case.path, "red", headers={"Idempotency-Key": "11"}), 201) == sent[-1]
    assert problem(add(case.red, case.dispute, "red"), 422, "limit-reached")["code"] == "photo.too_many_own"
    for client, seat, count in ((case.blue, "blue", 12), (case.judge, None, 12), (case.organiser, None, 4)):
        assert {add(client, case.path, seat).status_code for _ in range(count)} == {201}
    assert answer(add(case.organiser, case.path), 422)["code"] == "photo.too_many"
    assert case.red.delete(sent[0]["picture"]).status_code == 204
    answer(add(case.red, case.path, "red"), 201)


def test_a_photo_is_erased_alone_or_with_its_person(case):
    first, second, blues = (answer(add(case.organiser, case.dispute, seat), 201) for seat in ("red", "red", "blue"))
    problem(case.blue.delete(first["picture"]), 403, "forbidden")
    assert [case.red.delete(first["picture"]).status_code for _ in range(2)] == [204, 204]
    assert problem(case.red.get(first["picture"]), 404, "not-found")["code"] == "photo.erased"
    assert case.red.get(second["picture"]).status_code == 200
    answer(case.red.post(f"{case.path}/erasures", json={"person": "red"}), 201)

    assert [each["erased"] for each in answer(case.red.get(case.dispute), 200)["photos"]] == [True, True, False]
    lines, seal = exported(case.red, case.path)
    bodies = [json.loads(line)["body"] for line in lines]
    assert [body["type"] for body in bodies[-2:]] == ["photo_erased", "texts_erased"]
    assert [each["digest"] for each in seal["photos"]] == [bodies[blues["id"] - 1]["photo"]]
    assert {text["person"] for text in seal["texts"]} == {"blue"}
    assert answer(case.red.get(f"{case.path}/audit"), 200)["ok"]


def test_an_import_keeps_photos_and_refuses_one_that_was_swapped(case):
    added = answer(add(case.red, case.dispute, "red"), 201)
    lines, seal = exported(case.red, case.path)
    copy = f"/v1/games/{answer(imported(case.organiser, lines, seal), 201)['id']}"
    there = f"{copy}/photos/{added['id']}"
    assert case.organiser.get(there).content == case.red.get(added["picture"]).content
    assert exported(case.organiser, copy) == (lines, seal)
    problem(add(case.organiser, copy), 409, "read-only-game")
    assert case.organiser.delete(there).status_code == 204
    assert (case.organiser.get(there).status_code, case.red.get(added["picture"]).status_code) == (404, 200)

    [photo] = seal["photos"]
    for forged in ([photo | {"jpeg": b64encode(picture((9, 9))).decode()}], [photo, photo]):
        refusal = answer(imported(case.organiser, lines, seal | {"photos": forged}), 400)
        assert "a photo that was never logged" in refusal["detail"]

    lines, light = exported(case.red, case.path, photos=False)
    copy = f"/v1/games/{answer(imported(case.organiser, lines, light), 201)['id']}"
    assert "photos" not in light
    assert answer(case.organiser.get(f"{copy}/audit"), 200)["chain"]["summary"].endswith("1 photo left out")


def test_a_tournament_carries_its_photos_and_erases_them_with_their_player(server):
    organiser = signed_in(server, "organiser")
    path = f"/v1/tournaments/{answer(organiser.post('/v1/tournaments', json={'name': 'Cup'}), 201)['id']}"
    answer(organiser.post(f"{path}/players/import", content="Anna\nBoris"), 201)
    [table] = answer(organiser.post(f"{path}/rounds", json={"mission": "any", "tables": [["p1", "p2"]]}), 201)["tables"]
    for seat in ("red", "blue"):
        answer(add(organiser, f"/v1/games/{table['game']}", seat), 201)
    assert b'"jpeg"' not in organiser.get(f"{path}/export?photos=false").content
    copy = answer(organiser.post("/v1/tournaments/import", content=organiser.get(f"{path}/export").content), 201)

    for each in (path, f"/v1/tournaments/{copy['id']}"):
        answer(organiser.post(f"{each}/erasures", json={"person": "p1"}), 201)
        [table] = answer(organiser.get(f"{each}/rounds/1"), 200)["tables"]
        photos = every_item(organiser, f"/v1/games/{table['game']}/photos")
        assert [organiser.get(photo["picture"]).status_code for photo in photos] == [404, 200]
