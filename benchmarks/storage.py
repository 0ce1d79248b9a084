"""Durable writes and lists, on SQLite."""

import statistics
import sys
import tempfile
import time

import orjson

from benchmarks import load, results, servers
from benchmarks.cases import INPUTS
from benchmarks.run import Run
from benchmarks.storage_floor import RULESET
from starmuster import rulebook
from starmuster_api.client import Client

SMALL, LARGE, AT_ONCE = 1000, 100_000, 1000
FILTERS = {"no filter": "", "race and role": "race=human&role=pilot", "name": "name=s"}


def _writes(run: Run, server: servers.Server, client: Client) -> None:
    bodies = list(map(orjson.dumps, rulebook(RULESET).batch({"seed": run.seed, "count": INPUTS})))
    url = f"{server.url}/v1/campaigns/{client.campaigns.create('Writes', RULESET)['id']}/characters"
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.storage_floor", f"{folder}/floor.db"]
        with servers.started(command) as floor:
            rounds = [
                (
                    load.post(f"{floor.url}/characters", bodies, run.seconds),
                    load.post(url, bodies, run.seconds, key=servers.OWNER_KEY),
                )
                for _ in range(run.rounds + 1)
            ][1:]  # The first round warms both.
    ratio = statistics.median(ours.per_second / bare.per_second for bare, ours in rounds)
    spread = statistics.median(ours.p99_ms / ours.median_ms for _, ours in rounds)
    rate = statistics.median(ours.per_second for _, ours in rounds)
    results.row("Durable writes a second, 16 clients", rate, "")
    results.row("… × a bare SQLModel route", ratio, results.at_least(ratio, 0.7))
    results.row("… p99 × the median", spread, results.at_most(spread, 5))


def _filled(client: Client, seed: str, size: int) -> str:
    campaign = client.campaigns.create(f"{size} citizens", RULESET)["id"]
    for start in range(0, size, AT_ONCE):
        client.campaigns.generate(campaign, {"seed": seed, "count": AT_ONCE, "start": start})
    return campaign


def _page_seconds(client: Client, campaign: str, query: str) -> float:
    """Twenty a page, since the small campaign has few more that match."""
    url, cursor, times = f"/v1/campaigns/{campaign}/characters?limit=20&{query}", None, []
    for _ in range(100):
        began = time.perf_counter()
        page = (
            client.http.get(f"{url}&cursor={cursor}" if cursor else url).raise_for_status().json()
        )
        if cursor := page["next"]:
            times.append(time.perf_counter() - began)
    return statistics.median(times)


def measure(run: Run) -> None:
    results.table("Campaigns, on SQLite", "Measure", "Result", "Target")
    with (
        servers.starmuster() as server,
        Client(server.url, key=servers.OWNER_KEY, trust_env=False) as client,
    ):
        _writes(run, server, client)
        small, began = _filled(client, run.seed, SMALL), time.perf_counter()
        large = _filled(client, run.seed, LARGE)
        results.row(
            "Generated into a campaign, a second", LARGE / (time.perf_counter() - began), ""
        )
        for name, query in FILTERS.items():
            ratio = _page_seconds(client, large, query) / _page_seconds(client, small, query)
            results.row(
                f"A page at {LARGE:,} × at {SMALL:,}: {name}", ratio, results.at_most(ratio, 2)
            )
        began = time.perf_counter()
        size = sum(map(len, client.campaigns.export(large)))
        results.row(
            "Exporting the large one, MB a second", size / 1e6 / (time.perf_counter() - began), ""
        )
