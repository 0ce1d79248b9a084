"""The service's own state: liveness, readiness and metrics."""
