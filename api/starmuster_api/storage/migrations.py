"""Brings a database to this release's format. Alembic is imported only when one is due."""

from pathlib import Path

import starmuster_migrations
from starmuster_api.errors import StartupError
from starmuster_api.storage.location import Location

# A migration's file is named for its revision: 0001_first_format.py.
_FOLDER = Path(starmuster_migrations.__file__).parent / "versions"
VERSIONS = sorted(path.name.partition("_")[0] for path in _FOLDER.glob("[0-9]*.py"))
LATEST = VERSIONS[-1]


def known_version(location: Location) -> str | None:
    """The database's format, or None if it is empty."""
    version = location.version()
    if version is not None and version not in VERSIONS:
        raise StartupError(
            f"A newer release wrote {location} (format {version}; this one reads up to {LATEST}). "
            "It is untouched. Upgrade Starmuster."
        )
    return version


def migrate(location: Location, version: str = LATEST) -> None:
    """Safe in several processes at once: one migrates, and the others then find nothing to do."""
    location.create()
    if known_version(location) == version:
        return
    from alembic import command
    from alembic.config import Config

    from starmuster_api.storage.engine import Engine

    config = Config()
    config.set_main_option("script_location", "starmuster_migrations:.")
    with Engine(location) as engine, engine.writing(["migrations"]) as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, version)
