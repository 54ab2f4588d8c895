"""What holds of every page."""

import re

import pytest
from playwright.sync_api import expect

from letopis.web.assets import STATIC
from letopis.web.pages import PAGES
from tests.support.api import answer, play, problem
from tests.support.browser import PHONE, assert_accessible, drawn
from tests.support.organiser import Organiser

HOSTILE = "<img src=x onerror=alert(1)></svg>"


@pytest.mark.parametrize("route", PAGES)
def test_a_page_has_its_files_and_a_policy_that_allows_nothing_inline_or_foreign(server, route):
    response = server.admin.get(re.sub(r"\{.*?\}", "1", route))
    policy = dict(each.split(" ", 1) for each in response.headers["content-security-policy"].split("; "))
    assert (policy["default-src"], policy["script-src"], policy["connect-src"]) == ("'none'", "'self'", "'self'")
    assert "unsafe" not in policy["style-src"]
    assert response.headers["referrer-policy"] == "no-referrer"
    assert f'data-page="{PAGES[route]}"' in response.text
    assert {server.admin.get(file).status_code for file in re.findall(r'"(/static/.*?)"', response.text)} == {200}


def test_an_unknown_address_gives_a_browser_a_page_and_a_program_a_problem(server):
    browser = {"Accept": "text/html,*/*"}
    lost = server.admin.get("/tournament/7", headers=browser)
    assert (lost.status_code, 'data-page="lost"' in lost.text) == (404, True)
    assert "default-src 'none'" in lost.headers["content-security-policy"]
    problem(server.admin.get("/tournament/7"), 404, "not-found")
    problem(server.admin.get("/v1/tournament/7", headers=browser), 404, "not-found")


def test_an_unchanged_file_is_not_sent_twice(server):
    tag = server.admin.get("/static/start.js").headers["etag"]
    assert server.admin.get("/static/start.js", headers={"If-None-Match": tag}).status_code == 304


def test_an_asset_is_kept_for_good_under_the_digest_of_them_all_and_under_no_other(server):
    [path] = re.findall(r'"(/static/\w+/start.js)"', server.admin.get("/").text)
    asset = server.admin.get(path)
    assert asset.content == (STATIC / "start.js").read_bytes()
    assert ("immutable" in asset.headers["cache-control"], asset.headers["content-encoding"]) == (True, "gzip")
    assert "content-encoding" not in server.admin.get(path, headers={"Accept-Encoding": "identity"}).headers
    problem(server.admin.get("/static/0123456789ab/start.js"), 404, "not-found")


def test_a_reader_of_the_rules_may_leave_out_what_it_does_not_show(server):
    whole = server.admin.get("/v1/missions/shards").json()
    headings = server.admin.get("/v1/missions/shards?omit=texts").json()
    assert headings["clauses"] == [clause | {"text": "", "readings": []} for clause in whole["clauses"]]
    assert (headings["terms"], headings["options"], headings["readings"]) == (whole["terms"], whole["options"], [])
    [bare] = server.admin.get("/v1/missions?omit=clauses,options,terms&after=leaders&limit=1").json()["items"]
    assert not any(bare[part] for part in ("clauses", "base_clauses", "readings", "options", "terms"))
    assert bare["counts"] == {part: len(whole[part]) for part in ("clauses", "readings", "options")}
    problem(server.admin.get("/v1/missions?omit=title"), 400, "malformed")


@pytest.mark.parametrize("name", ["missing.js", "core", "%2e%2e/pages.py", "core/%2e%2e/start.js", "a" * 300 + ".js"])
def test_only_the_pages_own_files_are_served(server, name):
    problem(server.admin.get(f"/static/{name}"), 404, "not-found")


def test_a_qr_code_needs_a_link_of_a_sane_length(server):
    problem(server.admin.post("/qr", content=b""), 400, "malformed")
    problem(server.admin.post("/qr", content=b"x" * 513), 413, "too-large")


def test_the_accessibility_audit_follows_a_page_that_moves_on_beneath_it(visit):
    page = visit("/missions")
    page.evaluate("document.querySelector('main').classList.add('never-audited')")
    page.evaluate("""() => void Object.defineProperty(window, "axe", {
        set: () => location.assign("/judge"),
        get: () => ({ run: () => new Promise(() => {}) }),
    })""")
    assert_accessible(page)
    assert page.url.endswith("/judge")

    page.evaluate("document.querySelector('main').append(document.createElement('select'))")
    with pytest.raises(AssertionError, match="select-name"):
        assert_accessible(page)
    page.reload()


def test_no_script_parses_text_as_markup():
    scripts = {file: file.read_text(encoding="utf-8") for file in STATIC.rglob("*.js")}
    assert [file for file, text in scripts.items() if re.search(r"innerHTML|outerHTML|insertAdjacentHTML", text)] == []


def test_every_string_is_in_both_languages(visit):
    files = [f"/static/{file.relative_to(STATIC).as_posix()}" for file in STATIC.rglob("strings.js")]
    names = """async (files) => {
        const walk = (path, at) =>
            typeof at === "object" ? Object.keys(at).flatMap((key) => walk(`${path}.${key}`, at[key])) : path;
        return (await Promise.all(files.map(async (file) => walk(file, (await import(file)).default)))).flat();
    }"""
    english, russian = (set(visit("/missions", language=code).evaluate(names, files)) for code in ("en", "ru"))
    assert english == russian


def test_hostile_names_stay_text_and_fit_a_phone(visit, server):
    token = answer(server.admin.post("/v1/tokens", json={"role": "organiser"}), 201)["token"]
    cup = Organiser(server.client(token), name=HOSTILE, public=True)
    for name in (HOSTILE, "Ж" * 200):
        cup.post("/players", name=name, club=name)
    cup.post("/judges", name=HOSTILE)
    game = f"/games/{cup.post('/rounds', mission='football')['tables'][0]['game']}"
    [refused] = play(server.admin, f"/v1{game}", [{"type": "end_turn", "seat": "red", "note": HOSTILE}])
    claim = {"seat": "blue", "ruling": refused["rulings"][0]["id"], "claim": HOSTILE}
    dispute = answer(server.admin.post(f"/v1{game}/disputes", json=claim), 201)["id"]
    views = [f"/tournaments/{cup.id}{view}" for view in ("", "/desk", "/screen", "/print", "/print?sheet=slips")]

    page = visit("/", token=token, size=PHONE, language="ru")
    for path in ["/", "/judge", game, f"{game}/disputes/{dispute}", f"{game}/correction", *views]:
        page.goto(path)
        expect(drawn(page).locator("main")).to_contain_text(HOSTILE)
        assert page.locator("main img").count() == 0, path
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path
