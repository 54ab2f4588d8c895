from datetime import UTC, datetime, timedelta

import pytest

from letopis.store import backup
from letopis.store.backup import dump, moment_of, one_instant
from letopis.store.backup_folder import adding_to, history_in, prune
from letopis.store.keys import KeyRing, Secrets
from letopis.store.store import open_store
from tests.support.postgres import as_owner, sql
from tests.support.streams import begin, follow

pytestmark = pytest.mark.anyio


@pytest.fixture
def back_up(tmp_path, monkeypatch):
    """Adds a backup as if at some time, and gives the numbers of those that are then kept."""
    secrets = Secrets(KeyRing(tmp_path / "keys").folder, tmp_path / "token")

    async def back_up(store, at=datetime(2026, 5, 9, tzinfo=UTC)):
        monkeypatch.setattr(backup, "datetime", type("Clock", (), {"now": lambda _zone: at}))
        await store.feed.sync()
        async with one_instant(store.database) as connection:
            moment = await moment_of(connection, secrets)
            async with adding_to(tmp_path, 0) as file:
                await dump(connection, secrets, file, moment=moment)
            await prune(connection, secrets, history_in(tmp_path, moment.origin), moment)
        return sorted(int(path.name.split("-")[1]) for path in tmp_path.glob("auto-*"))

    return back_up


async def test_the_ten_latest_are_kept_and_the_last_of_ten_days_before_them(store, back_up):
    await store.log.append(begin())
    for day in range(12):
        for hour in (9, 18):
            await back_up(store, datetime(2026, 5, 1, hour, tzinfo=UTC) + timedelta(day))
    for _ in range(10):
        # The clock has been put back, and yet these are the latest.
        kept = await back_up(store, datetime(2020, 1, 1, tzinfo=UTC))
    assert kept == [*range(6, 25, 2), *range(25, 35)]


async def test_only_an_erasure_from_the_same_database_removes_a_backup_that_holds_more(
    store, postgres, back_up, tmp_path
):
    first = begin(texts={"name": "Anna"})
    await store.log.append(first)
    await store.log.append(follow(first, b"lost in a restore"))
    await back_up(store)
    async with open_store(postgres.create_database()) as stranger:
        await stranger.log.append(begin(b"another club's"))
        await back_up(stranger)

    url = postgres.create_database()
    async with open_store(url) as restored:
        await restored.log.append(first)
        await restored.log.append(follow(first, b"played instead"))
        for _ in range(13):
            kept = await back_up(restored)
        assert kept == [1, 2, 5, *range(6, 16)]

        (tmp_path / ".draft-auto-000016-killed").write_text("Anna")
        sql(as_owner(url), "DELETE FROM texts")
        assert await back_up(restored) == [2, 16]
        assert not any(tmp_path.glob(".draft-*"))
