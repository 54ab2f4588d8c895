"""A photo from the table to the judge, and a game to a forum and to a friend."""

from playwright.sync_api import expect

from tests.support.api import answer, every_item, new_game, play
from tests.support.browser import SMALL_PHONE, assert_accessible
from tests.support.photos import RED, camera_tags, opened, saved, two_colours

# As large as a camera's file, and on its side.
SHOT = saved(two_colours((2400, 1200)), exif=camera_tags(6)) + bytes(1_000_000)
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100)


def send(page, source, content):
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name=source).click()
    choosing.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": content})
    # What was chosen moves the button down, and the table page takes no tap on a button that has just moved.
    (page.get_by_text("table.jpg") if content is HEIC else page.locator(".photo-preview")).wait_for()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Add", exact=True).click()


def test_a_private_game_is_photographed_reported_and_shown_to_a_friend(visit, server):
    issued = answer(server.admin.post("/v1/tokens", json={"role": "organiser"}), 201)
    organiser = server.client(issued["token"])
    path, game = new_game(organiser, seats=[{"seat": "red", "player": "Анна"}, {"seat": "blue"}])
    page = path.removeprefix("/v1")
    claim = {"seat": "red", "ruling": "1.1", "claim": "Off centre."}
    dispute = answer(organiser.post(f"{path}/disputes", json=claim), 201)["id"]
    judge = visit(f"{page}/disputes/{dispute}", token=issued["token"])

    phone = visit(f"{page}/table", token=game["tokens"]["red"], size=SMALL_PHONE)
    phone.get_by_role("button", name="All actions").click()
    phone.get_by_role("button", name="Add a photo").click()
    send(phone, "Choose a picture", HEIC)
    expect(phone.get_by_role("alert")).to_contain_text(". This is a HEIC picture")
    send(phone, "Take a photo", SHOT)
    expect(phone.get_by_text("The photo is in the game’s record.")).to_be_visible()
    [photo] = every_item(organiser, f"{path}/photos")
    stored = opened(organiser.get(photo["picture"]).content)
    assert (photo["seat"], stored.size) == ("red", (800, 1600))
    assert max(abs(one - other) for one, other in zip(stored.getpixel((600, 400)), RED, strict=True)) < 12

    judge.get_by_role("button", name="Add a photo").click()
    send(judge, "Choose a picture", saved(two_colours(), "PNG"))
    expect(judge.locator(".columns:has(.board) .photo img")).to_have_js_property("naturalWidth", 80)
    assert_accessible(judge)
    judge.get_by_role("button", name="Erase").click()
    judge.get_by_role("dialog").get_by_role("button", name="Erase").click()
    expect(judge.get_by_text("The photo has been erased.")).to_be_visible()

    play(organiser, path, [{"type": "concede", "seat": "blue"}])
    phone.get_by_role("button", name="Battle report").click()
    phone.get_by_role("button", name="Markdown").click()
    expect(phone.get_by_label("The text of the post")).to_have_value(organiser.get(f"{path}/report").text)
    phone.get_by_role("button", name="Copy").click()
    expect(phone.get_by_text("The report is copied.")).to_be_visible()

    judge.goto(page)
    judge.get_by_role("button", name="Share").click()
    judge.get_by_role("button", name="Make a read-only link").click()
    token = judge.get_by_role("textbox", name="Read-only link").input_value().partition("#token=")[2]
    friend = visit(page, token=token)
    expect(friend.locator(".gallery img")).to_have_js_property("naturalWidth", 800)
    expect(friend.locator(".gallery button")).to_have_count(0)
    judge.get_by_role("button", name="Revoke the link").click()
    expect(judge.get_by_role("button", name="Make a read-only link")).to_be_visible()
    assert server.client(token).get(photo["picture"]).status_code == 401
