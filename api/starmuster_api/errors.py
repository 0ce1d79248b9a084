"""Faults of the service's set-up, as opposed to a request's."""


class StartupError(Exception):
    """The service cannot start. Its text is the one line that the operator sees."""
