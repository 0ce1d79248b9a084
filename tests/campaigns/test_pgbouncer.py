"""PostgreSQL through PgBouncer in transaction mode, which `.ci/postgres` starts."""

import os
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psycopg
import pytest

from starmuster_api.settings import Settings
from tests.campaigns.helpers import Table, at, client_of, sheet
from tests.campaigns.played import all_that_shows, played_campaign
from tests.serving import OWNER_KEY

PGBOUNCER = os.environ.get("STARMUSTER_TEST_PGBOUNCER_URL")
CHANGED_SETTINGS = "SELECT name FROM pg_settings WHERE source = 'session' AND setting != boot_val"

pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="Run it under .ci/postgres.")


def test_it_migrates_serves_a_crowd_and_leaves_nothing_for_other_clients(database):
    url = urlsplit(PGBOUNCER)._replace(path=f"/{database.name}").geturl()
    database.settings = Settings(database_url=url, owner_key=OWNER_KEY, database_pool_size=3)
    with client_of(database) as client, ThreadPoolExecutor(10) as pool:
        table = Table(client)
        heroes = [table.add(table.player) for _ in range(5)]

        def play(turn):
            table.gm.record(heroes[turn % 5], "award", amount=1)
            table.player.get(at(heroes[turn % 5]))
            return table.names(table.reader)

        assert list(pool.map(play, range(100))) == [["Grevan"] * 5] * 100
        assert [sheet(table.gm.get(at(hero)))["xp"]["earned"] for hero in heroes] == [20] * 5
        played = played_campaign(client, "tyconian")
        copy = table.owner.post(
            "/v1/campaigns/import", played.gm.send("GET", f"{played.path}/export").content
        )
        assert len(all_that_shows(table.owner, copy["id"])["characters"]) == 2
        assert client.app.state.services.database.engine.bind.pool.checkedin() <= 3
    with psycopg.connect(url, prepare_threshold=None) as neighbour:
        assert neighbour.execute("SELECT name FROM pg_prepared_statements").fetchall() == []
        assert neighbour.execute(CHANGED_SETTINGS).fetchall() == []
