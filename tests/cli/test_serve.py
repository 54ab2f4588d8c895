import asyncio
import json
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest
from sqlalchemy import text

from letopis.store.cluster import OWNER_ROLE
from letopis.store.database import DatabaseAway, fetch, open_database, prepared
from letopis.store.programs import installations
from tests.support.faults import FOOTBALL, has_ended, postmaster, until
from tests.support.postgres import sql
from tests.support.server import Server, clean_environment, letopis

EXAMPLE = Path(__file__).parents[2] / "examples" / "football.json"


def test_a_private_service_from_first_start_to_ctrl_c(tmp_path):
    home = tmp_path / "Мой клуб"
    home.mkdir(mode=0o700)
    with closing(Server(home, "--workers", 2, env={"LETOPIS_ADMIN_TOKEN": ""})) as server:
        token = re.search(r"/#token=(\S+)", server.start().log())[1]
        assert (server.data_dir / "admin-token").read_text().strip() == token

        played = letopis("play", EXAMPLE, "--json", env=clean_environment(home))
        game = json.loads(played.stdout)["id"]

        for _ in range(20):
            server.client().get("/readyz")
        for _ in range(5):
            counted = 'letopis_request_seconds_count{operation="get_readiness",status="200"} 20.0'
            assert {counted, "letopis_database_up 1.0"} <= set(server.client().get("/metrics").text.splitlines())

        second = server.run("serve", "--port", 0)
        assert second.returncode == 1
        assert f"already in use by the service at {server.url} (process {server.process.pid})" in second.stderr

        left_running = postmaster(server)
        workers = set(psutil.Process(server.process.pid).children()) - {left_running}
        server.kill()
        until(lambda: all(map(has_ended, workers)))
        assert not has_ended(left_running)

        server.start()
        assert has_ended(left_running)
        assert server.client(token).get(f"/v1/games/{game}").json()["score"] == {"red": 2, "blue": 1}

        database = postmaster(server)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert has_ended(database)
        assert "Traceback" not in server.log()


@pytest.mark.skipif(signal.getsignal(signal.SIGHUP) == signal.SIG_IGN, reason="the suite runs under nohup")
def test_closing_the_terminal_stops_the_workers_too(start_server):
    server = start_server("--workers", 2)
    server.process.send_signal(signal.SIGHUP)
    assert server.process.wait(60) == 0
    assert "Traceback" not in server.log()


def test_a_request_in_flight_is_answered_before_the_service_stops_and_no_secret_is_logged(start_server):
    server = start_server(env={"LETOPIS_LOG_LEVEL": "debug"})
    body = json.dumps(FOOTBALL["game"]).encode()
    address = urlsplit(server.url)

    def has_stopped_listening():
        with socket.socket() as probe:
            return probe.connect_ex((address.hostname, address.port)) != 0

    with socket.create_connection((address.hostname, address.port)) as line:
        line.sendall(
            f"POST /v1/games HTTP/1.1\r\nHost: letopis\r\nAuthorization: Bearer {server.admin_token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n".encode()
        )
        assert line.recv(100).startswith(b"HTTP/1.1 100")
        server.process.terminate()
        until(has_stopped_listening)
        line.sendall(body)
        assert line.makefile("rb").read().startswith(b"HTTP/1.1 201")
    assert server.process.wait(60) == 0

    logged = [json.loads(line) for line in server.log().splitlines() if line.startswith("{")]
    assert any(line.get("request_id") and line.get("status") == 201 for line in logged)
    assert server.admin_token not in server.log()


@pytest.fixture
def pgbouncer(postgres, tmp_path):
    """The URL of an empty database, by way of PgBouncer in transaction mode."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None and not os.environ.get("CI"):
        pytest.skip("pgbouncer is not installed")
    database = psycopg.conninfo.conninfo_to_dict(postgres.create_database(migrated=False))["dbname"]
    sockets = postgres.cluster.sockets
    (sockets / "pgbouncer.ini").write_text(
        f"[databases]\n{database} = host={sockets} port=5432 user={OWNER_ROLE}\n"
        f"[pgbouncer]\nunix_socket_dir = {sockets}\nlisten_port = 6432\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1\n"
    )
    account = next(installations()).account
    command = [program, "--quiet", sockets / "pgbouncer.ini"]
    with subprocess.Popen(command, user=account and account.uid) as process:
        try:
            until((sockets / ".s.PGSQL.6432").exists)
            yield postgres.cluster.url(OWNER_ROLE, database).replace("port=5432", "port=6432")
        finally:
            process.terminate()


def test_two_hosts_start_together_behind_pgbouncer_and_share_a_game(pgbouncer, tmp_path_factory):
    shared = {"database_url": pgbouncer, "key_dir": tmp_path_factory.mktemp("keys"), "admin_token": "shared by both"}
    one, other = (Server(tmp_path_factory.mktemp("host"), **shared) for _ in range(2))
    with closing(one), closing(other):
        for server in [one.launch(), other.launch()]:
            server.wait()
        assert (one.log() + other.log()).count("Migrated the schema") == 1
        assert one.admin.get("/v1/keys").json() == other.admin.get("/v1/keys").json()

        game = one.admin.post("/v1/games", json=FOOTBALL["game"]).json()["id"]
        for number, action in enumerate(FOOTBALL["actions"]):
            answer = (one, other)[number % 2].admin.post(f"/v1/games/{game}/actions", json=action)
            assert answer.json()["seq"] == number + 2
        assert one.run("rebuild").returncode == 0
        for server in (one, other):
            [summary] = server.admin.get("/v1/games").json()["items"]
            assert summary["score"] == {"red": 2, "blue": 1}
            assert '"level":"warning"' not in server.log()


@pytest.mark.anyio
async def test_behind_pgbouncer_nothing_is_listened_for_and_a_silent_server_is_given_up_on(pgbouncer, postgres):
    name = psycopg.conninfo.conninfo_to_dict(pgbouncer)["dbname"]
    backends = f"SELECT pid, query FROM pg_stat_activity WHERE datname = '{name}' AND backend_type = 'client backend'"
    direct = postgres.cluster.url(OWNER_ROLE, "postgres")
    async with open_database(pgbouncer) as database:
        listening = asyncio.ensure_future(anext(database.notifications("news")))
        await asyncio.wait([listening], timeout=0.3)
        listening.cancel()
        assert not any("LISTEN" in query for _, query in sql(direct, backends))

        with ExitStack() as frozen, pytest.raises(DatabaseAway):
            async with database.connect(patience=3600) as connection:
                leader = psutil.Process(sql(direct, backends)[0][0]).parent()
                for process in [*(psutil.Process(pid) for pid, _ in sql(direct, backends)), leader]:
                    process.suspend()
                    frozen.callback(process.resume)
                async with asyncio.timeout(60):
                    await connection.execute(text("SELECT 1"))


@pytest.mark.anyio
async def test_a_statement_is_prepared_only_on_request_and_never_behind_pgbouncer(pgbouncer, database_url):
    for url, kept in ((database_url, [("SELECT $1::int + 1",)]), (pgbouncer, [])):
        async with open_database(url) as database, database.begin() as connection:
            successor = await prepared(connection, "SELECT $1::int + 1")
            for number in range(10):
                assert await successor(number) == [(number + 1,)]
                await fetch(connection, "SELECT $1::int + 2", number)
                await connection.execute(text("SELECT 3"))
            assert await fetch(connection, "SELECT statement FROM pg_prepared_statements") == kept


def test_head_is_answered_wherever_get_is(server):
    for path in ("/", "/judge", "/static/start.js", "/docs", "/openapi.json", "/v1/missions"):
        got, head = (server.client().request(method, path) for method in ("GET", "HEAD"))
        assert (head.status_code, head.content, head.headers["content-type"]) == (200, b"", got.headers["content-type"])


def test_what_keeps_the_service_from_starting_is_said_plainly(database_url, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        nowhere = f"postgresql://ann:hunter2@/games?host={tmp_path}"
        for port, settings, complaint in [
            (taken.getsockname()[1], {}, "Choose another --port"),
            (0, {"LETOPIS_DATABASE_URL": nowhere}, "The database is away"),
            (0, {"LETOPIS_RATE_LIMIT": "lots"}, "LETOPIS_RATE_LIMIT: expected a whole number"),
        ]:
            env = clean_environment(tmp_path, **{"LETOPIS_DATABASE_URL": database_url} | settings)
            failed = letopis("serve", "--port", port, env=env)
            assert failed.returncode == 1
            assert failed.stderr.startswith("Error: ") and complaint in failed.stderr
            assert "hunter2" not in failed.stderr
