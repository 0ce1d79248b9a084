"""Brings a database to this release's format. Alembic is imported only when one is due."""

from pathlib import Path

from sqlmodel import Session, text

import starmuster_migrations
from starmuster_api.database.engine import Engine
from starmuster_api.database.errors import Unavailable
from starmuster_api.database.location import Location
from starmuster_api.errors import StartupError

# A migration's file is named for its revision: 0001_first_format.py.
_FOLDER = Path(starmuster_migrations.__file__).parent / "versions"
VERSIONS = sorted(path.name.partition("_")[0] for path in _FOLDER.glob("[0-9]*.py"))
LATEST = VERSIONS[-1]
MIGRATION_LOCK = "migrations"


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
    """All in one transaction, so a process that is killed half-way has changed nothing.

    Safe in several processes at once: one migrates, and the others then find nothing to do.
    """
    location.create()
    if known_version(location) == version:
        return
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "starmuster_migrations:.")
    with Engine(location) as engine, engine.writing(MIGRATION_LOCK) as session:
        config.attributes["connection"] = session.connection()
        command.upgrade(config, version)


def check_format(session: Session) -> None:
    """Raises Unavailable unless the database is in this release's format."""
    version = session.scalar(text("SELECT version_num FROM alembic_version"))
    if version != LATEST:
        raise Unavailable(f"The database's format is {version}, not {LATEST}.")
