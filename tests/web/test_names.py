"""Pages call players and models by name, and drop a name as soon as it is erased."""

from playwright.sync_api import expect

from tests.support.api import answer, new_game, play

SEATS = [{"seat": "red", "player": "Vera"}, {"seat": "blue", "player": "Gleb"}]


def test_an_erased_name_leaves_the_pages_that_are_open(server, visit):
    path, game = new_game(server.admin, seats=SEATS)
    play(server.admin, path, [{"type": "roll", "seat": "red", "faces": [9]}] * 2)
    claim = {"seat": "red", "ruling": "3.1", "claim": "It was my roll."}
    dispute = answer(server.admin.post(f"{path}/disputes", json=claim), 201)
    here = path.removeprefix("/v1")
    pages = [visit(each, game["tokens"]["red"]) for each in (here, f"{here}/table", f"{here}/disputes/{dispute['id']}")]
    for page in pages:
        expect(page.locator("main")).to_contain_text("Gleb")

    answer(server.admin.post(f"{path}/erasures", json={"person": "blue"}), 201)
    for page in pages:
        expect(page.locator("main")).not_to_contain_text("Gleb")
        assert "Gleb" not in page.title() + page.evaluate("JSON.stringify(localStorage)")
