"""The server as a whole: start-up, memory, a very long batch and a second worker."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks import results, servers
from benchmarks.batches import COUNT, batch_body, stream
from benchmarks.run import Run
from starmuster import RULESET_IDS

LONG_BATCH = 1_000_000
_STREAMS = 12


def _start_up(run: Run) -> None:
    rounds = []
    with tempfile.TemporaryDirectory() as data:
        with servers.starmuster(data_dir=data) as first:
            first_start = first.seconds_to_ready
        for _ in range(run.rounds):
            with servers.floor() as floor, servers.starmuster(data_dir=data) as server:
                rounds.append((floor.seconds_to_ready, server.seconds_to_ready))
    ratio = statistics.median(ours / bare for bare, ours in rounds)
    results.row("Start-up, × the floor's", ratio, results.at_most(ratio, 2))
    results.row("Start-up, seconds", statistics.median(ours for _, ours in rounds), "")
    results.row("First start, which makes the database, seconds", first_start, "")


def _long_batch(run: Run) -> None:
    with (
        servers.starmuster() as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        for ruleset in RULESET_IDS:
            document = client.post(f"/v1/{ruleset}/generate").content
            for path in ("validate", "quote", "export/html"):
                client.post(f"/v1/{ruleset}/{path}", content=document).raise_for_status()
        client.get("/openapi.json").raise_for_status()
        url = f"{server.url}/v1/tyconian/generate/batch"
        stream(url, batch_body(run.seed, 1000))
        usual = peak = server.megabytes()
        waits = []
        with ThreadPoolExecutor() as pool:
            batch = pool.submit(stream, url, batch_body(run.seed, LONG_BATCH))
            while not batch.done():
                began = time.perf_counter()
                client.post("/v1/starfarer/generate").raise_for_status()
                waits.append((time.perf_counter() - began) * 1000)
                if len(waits) % 50 == 0:
                    peak = max(peak, server.megabytes())
                time.sleep(0.02)
    p99 = results.percentile(waits, 0.99)
    results.row("Memory with every ruleset loaded, MB", usual, results.at_most(usual, 150))
    results.row(f"A batch of {LONG_BATCH:,}: seconds", batch.result()[0], "")
    results.row(
        "… memory above a batch of 1,000, MB", peak - usual, results.at_most(peak - usual, 20)
    )
    results.row("… p99 of other requests, ms", p99, results.at_most(p99, 50))


def _batches_per_second(server: servers.Server, seed: str) -> float:
    url, body = f"{server.url}/v1/tyconian/generate/batch", batch_body(seed, COUNT // 10)
    began = time.perf_counter()
    with ThreadPoolExecutor(_STREAMS) as pool:
        done = list(pool.map(lambda _: stream(url, body), range(_STREAMS * 3)))
    return len(done) / (time.perf_counter() - began)


def _second_worker(run: Run) -> None:
    with servers.starmuster() as one, servers.starmuster(workers=2) as two:
        rounds = [
            _batches_per_second(two, run.seed) / _batches_per_second(one, run.seed)
            for _ in range(run.rounds + 1)
        ]
    ratio = statistics.median(rounds[1:])  # The first round warms the workers.
    results.row("Two workers on batches, × one", ratio, results.at_least(ratio, 1.6))


def measure(run: Run) -> None:
    results.table("The server", "Measure", "Result", "Target")
    _start_up(run)
    _second_worker(run)
    _long_batch(run)
