"""Puts HTTP load on a server with wrk."""

import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

CLIENTS = 16
_SCRIPT = Path(__file__).with_name("load.lua")


@dataclass(frozen=True, order=True)
class Load:
    per_second: float
    median_ms: float
    p99_ms: float


def post(
    url: str, bodies: Sequence[bytes], seconds: int, clients: int = CLIENTS, key: str | None = None
) -> Load:
    with tempfile.NamedTemporaryFile() as file:
        file.write(b"\0".join(bodies))
        file.flush()
        options = ["-t1", f"-c{clients}", f"-d{seconds}s", "--timeout", "30s", "-s", str(_SCRIPT)]
        arguments = [file.name, *([f"Bearer {key}"] if key else [])]
        printed = subprocess.check_output(["wrk", *options, url, "--", *arguments])
    requests, microseconds, median, p99, errors = map(int, printed.splitlines()[-1].split())
    if errors or not requests:
        raise RuntimeError(f"{errors} of {requests} requests to {url} failed.")
    return Load(requests / microseconds * 1e6, median / 1000, p99 / 1000)
