import re
from html import unescape

from tests.support.api import answer, new_game, problem, signed_in
from tests.support.photos import opened, picture

BEHIND_A_PROXY = {"host": "letopis.example", "x-forwarded-proto": "https"}


def seated(client, red, blue="Борис", **setup):
    return new_game(client, seats=[{"seat": "red", "player": red}, {"seat": "blue", "player": blue}], **setup)


def tags_at(client, page, **headers):
    response = client.get(page, headers=headers)
    assert response.status_code == 200
    return {
        name: unescape(value) for name, value in re.findall(r'property="og:(\S+)" content="([^"<]*)">', response.text)
    }


def test_a_public_game_has_a_preview_and_a_report_with_whole_addresses(server):
    path, _ = seated(server.admin, '"><b>Анна', public=True)
    photo = answer(server.admin.post(f"{path}/photos?seat=red", content=picture()), 201)
    stranger, page = server.client(), path.removeprefix("/v1")
    tags = tags_at(stranger, page, **BEHIND_A_PROXY, **{"accept-language": "ru"})
    assert tags["title"] == 'Футбол: "><b>Анна – Борис'
    assert tags["image"] == f"https://letopis.example{path}/board.png?at=2&language=ru"
    steps = [tags_at(stranger, f"{page}?{query}")["image"] for query in ("at=1&as=ruled", "at=99", "at=soon")]
    assert [each.partition("?")[2] for each in steps] == ["at=1&as=ruled&language=en", *["at=2&language=en"] * 2]
    board = stranger.get(tags_at(stranger, page)["image"])
    assert (board.headers["content-type"], opened(board.content).width) == ("image/png", 1080)

    report = stranger.get(f"{path}/report?format=bbcode&language=ru", headers=BEHIND_A_PROXY)
    assert report.headers["content-type"] == "text/plain; charset=utf-8"
    assert re.findall(r"\[img](.+?)\[", report.text) == [f"https://letopis.example{photo['picture']}", tags["image"]]
    assert f"[url=https://letopis.example{page}]" in report.text
    assert "evil" not in stranger.get(f"{path}/report", headers={"x-forwarded-host": "a)[evil"}).text
    assert answer(stranger.get(f"{path}/report?format=html"), 400)["field"] == "format"

    answer(server.admin.post(f"{path}/erasures", json={"person": "red"}), 201)
    assert not re.search("Анна|photos", stranger.get(f"{path}/report").text + stranger.get(page).text)


def test_cyrillic_is_drawn_in_letters(server):
    """A font that lacked them would draw all letters as the same box, and the machine's fonts are never used."""
    paths = [seated(server.admin, name)[0] for name in ("Жук", "Жук", "Щит")]
    one, same, other = (server.admin.get(f"{path}/board.png").content for path in paths)
    assert one == same != other


def test_a_private_game_shows_nothing_but_by_its_link(server):
    organiser = signed_in(server, "organiser")
    (path, _), (other, _) = seated(organiser, "Анна"), seated(organiser, "Вера")
    page, route = path.removeprefix("/v1"), f"{path}/spectator-link"
    assert [tags_at(organiser, each) for each in (page, "/games/nonsense")] == [{}, {}]
    assert "http" not in organiser.get(f"{path}/report").text
    assert answer(organiser.get(route), 200) == {"link": None}

    made = answer(organiser.post(route), 201)
    assert made == answer(organiser.post(route), 201) == answer(organiser.get(route), 200)
    friend = server.client(made["link"].removeprefix(f"{page}#token="))
    assert "Анна" in friend.get(f"{path}/report").text
    problem(friend.get(other), 404, "not-found")
    problem(friend.post(f"{path}/actions", json={"type": "concede", "seat": "red"}), 403, "forbidden")
    problem(friend.delete(f"/v1/tokens/{answer(friend.get('/v1/tokens/self'), 200)['id']}"), 403, "forbidden")

    assert organiser.delete(route).status_code == 204
    assert answer(organiser.post(route), 201) != made
    problem(friend.get(path), 401, "unauthorized")
