"""Prometheus metrics."""

import os

from prometheus_client import CollectorRegistry, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from starmuster_api.settings import SHARED_METRICS_VARIABLE

_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 15, 120)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self._seconds = Histogram(
            "starmuster_request_seconds",
            "Time to answer a request.",
            ["operation", "status"],
            registry=self._registry,
            buckets=_BUCKETS,
        )
        self._labelled: dict[tuple[str, int], Histogram] = {}

    def observe(self, operation: str, status: int, seconds: float) -> None:
        labels = (operation, status)
        if labels not in self._labelled:
            self._labelled[labels] = self._seconds.labels(*labels)
        self._labelled[labels].observe(seconds)

    def render(self) -> bytes:
        if SHARED_METRICS_VARIABLE not in os.environ:
            return generate_latest(self._registry)
        every_worker = CollectorRegistry()
        MultiProcessCollector(every_worker)  # type: ignore[no-untyped-call]
        return generate_latest(every_worker)
