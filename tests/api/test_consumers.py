"""Whatever befalls the service, a stream, the feed and a webhook each get every entry, in order."""

import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import psycopg

from tests.support.api import EXAMPLES, answer, every_item, example, new_game, play, play_example, signed_in
from tests.support.events import fed, listening, now, seqs
from tests.support.photos import picture
from tests.support.postgres import as_owner, sql
from tests.support.receiver import LOOPBACK, eventually
from tests.support.relay import Relay
from tests.support.server import Server

FOOTBALL = example("football")
ACTIONS = FOOTBALL["actions"]
CONCEDE = {"type": "concede", "seat": "red"}


@contextmanager
def running(name, *arguments, env):
    command = [sys.executable, EXAMPLES / name, *arguments]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def settled(client, webhook, count):
    eventually(lambda: len(every_item(client, f"{webhook}/deliveries", status="delivered")) == count)


def test_an_entry_whose_transaction_is_held_open_comes_after_later_ones_and_is_not_lost(lan_server, receiver):
    organiser = signed_in(lan_server, "organiser")
    (path, game), (late, opened) = new_game(organiser, **FOOTBALL["game"]), new_game(organiser)
    receiver.subscribe(organiser)
    start, url = now(organiser), as_owner(lan_server.database_url)
    with ThreadPoolExecutor() as thread, listening(organiser, f"{path}/stream?after=1") as events:
        with psycopg.connect(url) as obstacle:
            # A photo's entry is written first, and then its transaction waits to store the picture.
            obstacle.execute("LOCK photos IN SHARE MODE")
            adding = thread.submit(organiser.post, f"{late}/photos?seat=red", content=picture())
            written = "SELECT 1 FROM pg_locks a JOIN pg_locks b USING (pid) WHERE NOT a.granted AND b.relation = "
            eventually(lambda: sql(url, written + "'arrivals'::regclass"))
            play(organiser, path, ACTIONS[:3])
            page = answer(organiser.get("/v1/feed", params={"after": start}), 200)
            assert [item["message"] for item in page["items"]] == events.take(3) == receiver.messages(3)
        answer(adding.result(), 201)
        play(organiser, late, [CONCEDE])
        play(organiser, path, ACTIONS[3:4])
        assert seqs(events.take(1)) == [5]
    rest = fed(organiser, after=page["cursor"])
    assert [(m["game"], m["seq"]) for m in rest] == [(opened["id"], 2), (opened["id"], 3), (game["id"], 5)]
    assert [message for message in receiver.messages(6) if message["game"] == opened["id"]] == rest[:2]


def test_a_kill_in_mid_delivery_costs_one_repeat_and_no_entry(receiver, start_server):
    env = LOOPBACK | {"LETOPIS_WEBHOOK_TIMEOUT": "30"}
    first = start_server(env=env)
    second = start_server(like=first, env=env)
    second.stop()
    webhook, _ = receiver.subscribe(first.admin)
    killed = threading.Event()

    def respond(request):
        if request.event["data"]["seq"] == 4 and not killed.is_set():
            first.kill()
            killed.set()
        return 204

    path, game = new_game(first.admin, **FOOTBALL["game"])
    with listening(first.admin, f"{path}/stream") as events:
        heard, page = events.take(1), answer(first.admin.get("/v1/feed"), 200)
    answer(first.admin.patch(webhook, json={"paused": True}), 200)
    play(first.admin, path, ACTIONS[:10])
    receiver.respond = respond
    sql(first.database_url, "UPDATE webhooks SET paused = false")
    assert killed.wait(60)
    # The lease of the killed process runs out.
    assert sql(first.database_url, "UPDATE lanes SET due_at = now() WHERE holder IS NOT NULL RETURNING 1")

    # Two processes take the queue over, and share it from here on.
    first.launch()
    second.start()
    first.wait()
    for number, action in enumerate(ACTIONS[10:20]):
        play((first, second)[number % 2].admin, path, [action])
    with listening(second.admin, f"{path}/stream", headers={"Last-Event-ID": "1"}) as events:
        heard += events.take(20)
    settled(second.admin, webhook, 21)
    assert seqs(heard) == list(range(1, 22))
    assert [page["items"][0]["message"], *fed(second.admin, after=page["cursor"], game=game["id"])] == heard
    assert receiver.messages() == heard[:4] + heard[3:]


def test_the_queue_and_cursors_survive_a_rebuild_and_a_restore(receiver, start_server, postgres, tmp_path):
    old = start_server(env=LOOPBACK)
    webhook, _ = receiver.subscribe(old.admin)
    path, _ = play_example(old.admin, "football", until=2)
    settled(old.admin, webhook, 3)
    cursor = now(old.admin)
    receiver.respond = lambda request: 503
    play(old.admin, path, ACTIONS[2:4])
    receiver.messages(4)
    assert old.run("rebuild").returncode == 0
    old.stop()
    assert old.run("backup", tmp_path / "saved").returncode == 0

    receiver.requests.clear()
    receiver.respond = lambda request: 204
    url = postgres.create_database(migrated=False)
    with closing(Server(tmp_path, database_url=url, admin_token=old.admin_token, env=LOOPBACK)) as new:
        restored = new.run("restore", tmp_path / "saved")
        assert restored.returncode == 0, restored.stderr
        play(new.start().admin, path, ACTIONS[4:5])
        answer(new.admin.patch(webhook, json={}), 200)
        settled(new.admin, webhook, 6)
        assert seqs(receiver.messages()) == seqs(fed(new.admin, after=cursor)) == [4, 5, 6]


def test_a_stream_and_a_webhook_outlast_the_loss_of_their_database(receiver, start_server, tmp_path):
    writer = start_server(env=LOOPBACK)
    path, _ = new_game(writer.admin)
    webhook, _ = receiver.subscribe(writer.admin)
    shared = {"key_dir": writer.key_dir, "admin_token": writer.admin_token, "env": LOOPBACK}
    with (
        Relay(writer.database_url) as relay,
        closing(Server(tmp_path, database_url=relay.url, **shared)) as reader,
        listening(reader.start().admin, f"{path}/stream") as events,
    ):
        heard = events.take(1)
        relay.cut()
        play(writer.admin, path, [CONCEDE])
        settled(writer.admin, webhook, 1)
        writer.stop()
        assert reader.admin.get("/readyz").status_code == 503
        relay.mend()
        heard += events.take(1)
        eventually(lambda: reader.admin.get("/readyz").is_success)
        play(reader.admin, path, [CONCEDE])
        heard += events.take(1)
        assert (seqs(heard), receiver.messages(2)) == ([1, 2, 3], heard[1:])


def test_the_guides_script_follows_a_private_game_in_a_browser(server, browser):
    [script] = re.findall(r"```js\n(.*?)```", (EXAMPLES.parent / "docs/integration.md").read_text("utf-8"), re.DOTALL)
    path, game = new_game(server.admin)
    with closing(browser.new_page()) as page:
        page.goto(f"{server.url}/healthz")
        begin = (
            f"([stream, token]) => {{ {script}; window.heard = []; follow(stream, token, (m) => heard.push(m.type)) }}"
        )
        page.evaluate(begin, [f"{path}/stream", game["tokens"]["blue"]])
        eventually(lambda: page.evaluate("heard") == ["game.opened"])
        play(server.admin, path, [CONCEDE])
        eventually(lambda: page.evaluate("heard") == ["game.opened", "game.finished"])


def test_a_browsers_cache_gives_no_game_in_another_language_or_as_another_token_saw_it(server, browser):
    path, game = new_game(server.admin)
    read = """async ([path, token, language]) => {
        const headers = {Authorization: `Bearer ${token}`, "Accept-Language": language};
        return (await fetch(path, {headers})).json();
    }"""
    with closing(browser.new_page()) as page:
        page.goto(f"{server.url}/healthz")
        page.evaluate(read, [path, game["tokens"]["red"], "en"])
        second = page.evaluate(read, [path, game["tokens"]["blue"], "ru"])
    assert second["own_seats"] == ["blue"]
    assert re.search("[а-я]", second["pending"]["question"])


def test_a_reader_that_reads_nothing_holds_up_nobody(server):
    path, _ = new_game(server.admin, public=True)
    refused = {"type": "confirm", "seat": "red", "note": "я" * 500}
    address = urlsplit(server.url)
    with socket.socket() as stuck, listening(server.client(), f"{path}/stream") as events:
        # Small buffers at both ends, so that a few hundred entries fill them.
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)
        stuck.connect((address.hostname, address.port))
        stuck.sendall(f"GET {path}/stream HTTP/1.1\r\nHost: letopis\r\n\r\n".encode())
        play(server.admin, path, [refused] * 200)
        assert seqs(events.take(201)) == list(range(1, 202))


def test_the_example_scoreboard_follows_a_game_to_its_end(server):
    path, game = new_game(server.admin, seats=[{"seat": "red", "player": "Anna"}, {"seat": "blue"}])
    token = answer(server.admin.post("/v1/tokens", json={"role": "app", "game": game["id"]}), 201)["token"]
    env = server.env | {"LETOPIS_URL": server.url, "LETOPIS_TOKEN": token}
    with running("scoreboard.py", game["id"], env=env) as scoreboard:
        assert scoreboard.stdout.readline() == "Anna 0, blue 0\n"
        remedy = {"type": "adjust_score", "seat": "red", "points": 2}
        answer(server.admin.post(f"{path}/corrections", json={"reason": "Missed.", "remedies": [remedy]}), 201)
        play(server.admin, path, [{"type": "concede", "seat": "blue"}])
        assert scoreboard.stdout.read() == "Corrected: Anna 2, blue 0\nAnna 2, blue 0: Anna wins (concession)\n"
        assert scoreboard.wait() == 0


def test_the_example_scoreboard_does_not_stop_at_an_ending_that_was_corrected(server):
    path, game = new_game(server.admin, public=True)
    play(server.admin, path, [CONCEDE])
    remedies = [{"type": "replace", "seq": 2, "action": CONCEDE | {"seat": "blue"}}]
    answer(server.admin.post(f"{path}/corrections", json={"reason": "Wrong seat.", "remedies": remedies}), 201)
    with running("scoreboard.py", game["id"], env=server.env | {"LETOPIS_URL": server.url}) as scoreboard:
        assert scoreboard.stdout.readlines()[-1] == "Corrected: red 0, blue 0: red wins (concession)\n"


def test_the_example_receiver_prints_each_result_once(lan_server, receiver):
    organiser = signed_in(lan_server, "organiser")
    webhook, secret = receiver.subscribe(organiser, types=["game.finished"])
    env = lan_server.env | {"LETOPIS_WEBHOOK_SECRET": secret}
    with running("webhook_receiver.py", "--port", "0", env=env) as example_receiver:
        url = example_receiver.stdout.readline().split()[-1]
        try:
            answer(organiser.patch(webhook, json={"url": url}), 200)
            assert lan_server.client().post(url, json={"data": "unsigned"}).status_code == 401
            garbled = {"webhook-id": "1", "webhook-timestamp": str(int(time.time())), "webhook-signature": "x"}
            assert lan_server.client().post(url, json={}, headers=garbled).status_code == 401
            for count in (1, 2):
                path, game = new_game(organiser)
                play(organiser, path, [CONCEDE])
                assert example_receiver.stdout.readline() == f"game.finished {game['id']}: red 0, blue 0\n"
                settled(organiser, webhook, count)
                newest = every_item(organiser, f"{webhook}/deliveries")[0]
                answer(organiser.post(f"{webhook}/deliveries/{newest['id']}/redeliver"), 202)
                settled(organiser, webhook, count)
        finally:
            organiser.delete(webhook)
