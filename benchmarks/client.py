"""The Python client, one call after another, beside httpx alone calling the floor."""

import time
from collections.abc import Callable
from functools import partial

import httpx

from benchmarks import results, servers
from benchmarks.features import FLOOR_BODY
from benchmarks.run import Run
from starmuster import RULESET_IDS
from starmuster_api.client import Client

_BATCH = 5000


def _per_second(call: Callable[[], object], seconds: float) -> float:
    call()
    began, calls = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < seconds:
        call()
        calls += 1
    return calls / spent


def measure(run: Run) -> None:
    headings = ("generate", "validate", "quote", "export text", "import", "batch, characters")
    results.table("The Python client, calls a second", "Ruleset", *headings)
    with servers.starmuster() as server, Client(server.url, trust_env=False) as client:
        for name in RULESET_IDS:
            ruleset = getattr(client, name)
            document = ruleset.generate({"seed": run.seed})
            calls = [
                ruleset.generate,
                *(
                    partial(call, document)
                    for call in (ruleset.validate, ruleset.quote, ruleset.export)
                ),
                partial(ruleset.import_, ruleset.export(document)),
            ]
            began = time.perf_counter()
            streamed = sum(1 for _ in ruleset.batch(_BATCH)) / (time.perf_counter() - began)
            results.row(name, *(_per_second(call, run.seconds) for call in calls), streamed)
    json = {"Content-Type": "application/json"}
    with servers.floor() as floor, httpx.Client(headers=json, trust_env=False) as http:
        call = partial(http.post, f"{floor.url}/floor", content=FLOOR_BODY[0])
        results.row("httpx calling the floor", _per_second(call, run.seconds), *[""] * 5)
