import pytest

from tests.support.api import answer, problem, signed_in
from tests.support.organiser import Organiser, ids

TEXTS = {
    "title": "Реванш Анны",
    "note": "Со слов Анны",
    "claim": "Анна передвинула модель.",
    "verdict": "Замечание Орловой.",
    "penalty": "Нагрубил Анне",
    "override": "Аня опаздывает",
}


@pytest.fixture
def cup(server):
    """Anna is `p1`, and is named by others at a table that is not hers."""
    organiser = signed_in(server, "organiser")
    cup = Organiser(organiser, ["Анна Орлова", "Анна Белых", "Борис", "Глеб"], name="Кубок Орловой")
    seating = [["p1", "p2"], ["p3", "p4"]]
    _, table = cup.post("/rounds", mission="any", title=TEXTS["title"], tables=seating)["tables"]
    cup.post("/results", table=2, winner=ids(table["players"])[0], note=TEXTS["note"])
    disputes = f"/v1/games/{table['game']}/disputes"
    opened = answer(organiser.post(disputes, json={"seat": "blue", "ruling": "2.1", "claim": TEXTS["claim"]}), 201)
    verdict = {"finding": "upheld", "reason": TEXTS["verdict"]}
    answer(organiser.post(f"{disputes}/{opened['id']}/verdict", json=verdict), 201)
    cup.post("/penalties", player="p3", points=1, reason=TEXTS["penalty"])
    cup.post("/penalties", player="p4", points=1, reason="Медленная игра")
    cup.post("/rounds", mission="any", round=2, override=TEXTS["override"])
    return cup


def everything_shown(cup):
    paths = [cup.path + path for path in ("", "/rounds", "/penalties", "/log", "/standings/p3", "/export")]
    paths += ["/v1/tournaments", f"/v1/games?tournament={cup.id}", f"/v1/disputes?tournament={cup.id}"]
    return "".join(cup.client.get(path).text for path in paths)


def test_the_organiser_is_shown_the_texts_that_name_a_player_and_erases_them(cup):
    assert TEXTS["override"] not in str(cup.get("/mentions", person="p1"))
    found = cup.get("/mentions", person="p1", also="Аня")["items"]
    assert {each["text"] for each in found} == {"Кубок Орловой", *TEXTS.values()}
    cup.post("/erasures", person="p1", texts=[each["digest"] for each in found])
    shown = everything_shown(cup)
    assert [text for text in ("Орлов", *TEXTS.values()) if text in shown] == []
    assert "Анна Белых" in shown
    assert "Медленная игра" in shown
    answer(cup.client.post("/v1/tournaments/import", content=cup.client.get(f"{cup.path}/export").content), 201)


def test_a_text_is_placed_at_its_round_and_table_even_in_a_copy(cup):
    copy = answer(cup.client.post("/v1/tournaments/import", content=cup.client.get(f"{cup.path}/export").content), 201)
    places = {"claim": (1, 2), "note": (1, 2), "penalty": (1, None), "override": (2, None)}
    for id in (cup.id, copy["id"]):
        found = answer(cup.client.get(f"/v1/tournaments/{id}/mentions?person=p1&also=Аня"), 200)["items"]
        at = {each["text"]: (each["round"], each["table"]) for each in found}
        assert {kind: at[TEXTS[kind]] for kind in places} == places


def test_texts_that_are_not_chosen_stay_and_can_be_found_later(cup):
    cup.post("/erasures", person="p1")
    assert cup.get("/mentions", person="p1")["items"] == []
    (found,) = cup.get("/mentions", person="p1", also="Аня")["items"][-1:]
    cup.post("/erasures", person="p1", texts=[found["digest"]])
    assert found["digest"] not in str(cup.get("/mentions", person="p1", also="Аня"))


def test_a_player_cannot_erase_what_others_wrote_nor_an_organiser_another_events_texts(server, cup):
    digests = [each["digest"] for each in cup.get("/mentions", person="p1")["items"]]
    player = server.client(cup.tokens["p1"])
    problem(player.post(f"{cup.path}/erasures", json={"person": "p1", "texts": digests}), 403, "forbidden")
    Organiser(signed_in(server, "organiser"), 2).post("/erasures", person="p1", texts=digests)
    assert [each["digest"] for each in cup.get("/mentions", person="p1")["items"]] == digests


def test_a_note_that_came_in_a_batch_is_found_at_its_own_entry(server):
    cup = Organiser(signed_in(server, "organiser"), ["Анна", "Вера", "Борис", "Глеб"])
    _, table = cup.post("/rounds", mission="any", tables=[["p1", "p2"], ["p3", "p4"]])["tables"]
    notes = ["Кубики одолжила Анна", "Анна видела бросок"]
    actions = [{"type": "roll_dice", "seat": "red", "note": note} for note in notes]
    answer(cup.client.post(f"/v1/games/{table['game']}/actions/batch", json={"actions": actions}), 200)
    found = cup.get("/mentions", person="p1")["items"]
    assert {each["text"]: each["seq"] for each in found} == {notes[0]: 2, notes[1]: 3}
