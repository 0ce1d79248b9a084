"""Writes the fixture of this release's format: `python -m tests.campaigns.keep_format`.

Run it when a format is about to be released. Once released, its fixture never changes.
"""

import gzip
import json
import tempfile
from pathlib import Path

from starmuster import RULESET_IDS
from starmuster_api.database.backup import back_up
from starmuster_api.database.migrations import LATEST
from tests.campaigns.databases import fresh_database
from tests.campaigns.helpers import client_of
from tests.campaigns.played import all_that_shows, played_campaign

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, fresh_database(folder) as database:
        with client_of(database) as client:
            tables = [played_campaign(client, ruleset) for ruleset in RULESET_IDS]
            shown = {t.id: {"key": t.gm.key, "shown": all_that_shows(t.gm, t.id)} for t in tables}
        back_up(database.location, backup := Path(folder) / "backup.db")
        for suffix, data in [("db", backup.read_bytes()), ("json", json.dumps(shown).encode())]:
            path = Path(__file__).parent / "formats" / f"{LATEST}.{suffix}.gz"
            path.write_bytes(gzip.compress(data, mtime=0))
