import math
from xml.etree.ElementTree import fromstring

import pytest

from tests.support.api import answer, every_item, example, new_game, play, play_example, problem

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def football(server):
    return play_example(server.admin, "football", public=True)[0]


def picture(client, path, **query):
    response = client.get(f"{path}/board.svg", params=query)
    assert (response.status_code, response.headers["content-type"]) == (200, "image/svg+xml"), response.text
    return fromstring(response.content)


def words(element):
    return " ".join(text.text or "" for text in element.iter(f"{SVG}text"))


def classed(root, name):
    return [element for element in root.iter() if name in element.get("class", "").split()]


def numbers(text):
    return [float(each) for each in text.rpartition("(")[2].rstrip(")").replace(",", " ").split()]


def in_inches(root, x, y):
    scale, _, _, flipped, left, bottom = numbers(root.find(".//*[@data-inches]").get("transform"))
    return (x - left) / scale, (y - bottom) / flipped


def ruling(server, path, clause, verdict):
    rulings = every_item(server.admin, f"{path}/rulings")
    return next(each for each in rulings if (each["clause"], each["verdict"]) == (clause, verdict))


@pytest.mark.parametrize("framing", ["table", "close"])
def test_a_base_is_drawn_to_scale_where_it_stands(server, football, framing):
    root = picture(server.client(), football, framing=framing)
    piece = root.find(".//*[@data-piece='R2']")
    x, y = numbers(piece.get("transform"))
    radius = float(classed(piece, "base")[0].get("r"))
    assert in_inches(root, x, y) == pytest.approx((36, 34.819), abs=0.005)
    assert in_inches(root, x + radius, y)[0] - 36 == pytest.approx(15 / 25.4, abs=0.005)
    assert (piece.get("data-seat"), piece.get("data-x"), piece.get("data-y")) == ("red", "36", "34.819")
    assert "red" in piece.get("class") and "R2" in words(root.find(".//*[@data-label='R2']"))


def test_an_earlier_moment_shows_the_models_that_were_alive_then(server, football):
    assert picture(server.admin, football).find(".//*[@data-piece='R3']") is None
    early = picture(server.admin, football, at=ruling(server, football, "F52", "violated")["seq"])
    assert early.find(".//*[@data-piece='artifact']").get("data-bearer") == "R3"
    assert classed(early, "move")


def test_a_refused_pass_is_drawn_against_its_limit(server, football):
    root = picture(server.admin, football, ruling=ruling(server, football, "F44", "violated")["id"])
    for part, inches in (("measured", 10.839), ("allowance", 8)):
        x1, y1, x2, y2 = numbers(classed(root, part)[0].get("points"))
        assert math.dist(in_inches(root, x1, y1), in_inches(root, x2, y2)) == pytest.approx(inches, abs=0.005)
    assert "F44" in words(root) and "10.839″" in words(root)


def test_a_refused_placement_is_drawn_where_it_was_tried_and_its_limit_where_it_belonged(server, football):
    root = picture(server.admin, football, ruling=ruling(server, football, "F04", "violated")["id"])
    (attempt,) = classed(root, "attempt")
    assert in_inches(root, float(attempt.get("cx")), float(attempt.get("cy"))) == pytest.approx((36, 13), abs=0.005)
    limit = numbers(classed(root, "allowance")[0].get("points"))[2:]
    assert in_inches(root, *limit) == pytest.approx((36, 24 - 12), abs=0.005)


def test_a_page_can_ask_for_the_table_without_its_captions(server, football):
    assert "Football" in words(picture(server.admin, football))
    assert "Football" not in words(picture(server.admin, football, captions="false"))


def test_a_pass_is_drawn_while_it_can_be_intercepted(server, football):
    assert classed(picture(server.admin, football, at=ruling(server, football, "F50", "violated")["seq"]), "pass")


def test_a_release_of_power_is_drawn_as_a_blast_of_twelve_inches(server):
    path, _ = play_example(server.admin, "shards")
    root = picture(server.admin, path, at=ruling(server, path, "S102", "applied")["seq"])
    x, y, radius = (float(classed(root, "blast")[0].get(name)) for name in ("cx", "cy", "r"))
    assert in_inches(root, x + radius, y) == pytest.approx((36 + 12, 23), abs=0.005)


def test_an_undone_move_is_drawn_as_played_but_not_as_ruled(server):
    file = example("leaders")
    first_move = next(index for index, action in enumerate(file["actions"]) if action["type"] == "move")
    path, _ = play_example(server.admin, "leaders", until=first_move + 1)
    moved = answer(server.admin.get(path), 200)["seq"]
    play(server.admin, path, [{"type": "undo", "seat": "red"}])
    played, ruled = (picture(server.admin, path, at=moved, **{"as": history}) for history in ("played", "ruled"))
    assert [each.find(".//*[@data-piece='R1']").get("data-y") for each in (played, ruled)] == ["20", "15"]
    assert classed(played, "move") and not classed(ruled, "move")


def test_a_game_without_positions_says_who_holds_what(server):
    actions = example("football-no-positions")["actions"]
    taken = next(index for index, action in enumerate(actions) if action["type"] == "pick_up")
    path, _ = play_example(server.admin, "football-no-positions", until=taken + 1)
    root = picture(server.admin, path)
    assert root.get("data-framing") == "summary" and not classed(root, "felt")
    assert any("R3" in words(remark) and "artifact" in words(remark) for remark in classed(root, "remark"))
    assert classed(picture(server.admin, path, framing="table"), "felt")


def test_a_name_stays_text_and_the_picture_needs_nothing_else(server):
    name = '<script>"&\ufffe'
    path, _ = new_game(server.admin, seats=[{"seat": "red", "player": name}, {"seat": "blue"}])
    root = picture(server.admin, path, language="ru")
    assert '<script>"&' in words(root) and "Футбол" in words(root)
    assert root.find(f".//{SVG}script") is None
    assert not any("href" in name or name in ("id", "style") for each in root.iter() for name in each.attrib)


def test_what_is_private_or_absent_is_not_drawn(server, football):
    private, _ = new_game(server.admin)
    assert server.client().get(f"{private}/board.svg").status_code == 401
    problem(server.admin.get(f"{football}/board.svg?at=9999"), 404, "not-found")
    problem(server.admin.get(f"{football}/board.svg?ruling=2.999"), 404, "not-found")
    problem(server.admin.get(f"{football}/board.svg?framing=wide"), 400, "malformed")
