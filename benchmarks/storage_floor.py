"""The floor for writes: a bare SQLModel route that evaluates and makes the same inserts.

python -m benchmarks.storage_floor FILE PORT
"""

import itertools
import sys
from typing import Any

import orjson
import uvicorn
from fastapi import FastAPI, Request, Response
from sqlalchemy import event
from sqlmodel import Session, create_engine, insert

from starmuster import rulebook
from starmuster_api.campaigns.models import CampaignRow
from starmuster_api.characters.models import CharacterRow, NamePrefixRow, RevisionRow
from starmuster_api.characters.search_keys import name_prefixes
from starmuster_api.ids import now

RULESET = "tyconian"

_FIXED_COLUMNS = {
    **dict.fromkeys(["accepted", "unwitnessed", "deleted"], False),
    "revision": 1,
    "base_revision": 1,
    "verdict": "legal",
    "hidden": True,
    "tags": [],
    "member": None,
    "edition": "0",
    "action": "create",
    "author": "owner",
}

app = FastAPI()
numbers = itertools.count(1)


def durable(connection: Any, _: Any) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")


@app.post("/characters")
async def create(request: Request) -> Response:
    """On the event loop, which is the quickest that one commit a request can be."""
    book, number = rulebook(RULESET), next(numbers)
    sent = book.read_document(await request.body())
    sheet = book.evaluate(sent).sheet
    detail = orjson.dumps(book.derive(sent, sheet))
    summary: Any = {field: sheet[field] for field in ("name", "race", "role", "alive")}
    key = {"campaign_id": "0", "number": number}
    columns = summary | key | _FIXED_COLUMNS | {"updated_at": now()}
    listed = {"visibility": "hidden", "race_key": sheet["race"], "role_key": sheet["role"]}
    prefixes = [key | {"visibility": "hidden", "key": each} for each in name_prefixes(summary)]
    with Session(app.state.engine) as session:
        session.add(CharacterRow(**columns, **listed, id=str(number), created_at=now()))
        session.add(RevisionRow(**columns, data=detail.decode()))
        session.exec(insert(NamePrefixRow), params=prefixes)
        session.commit()
    return Response(detail, 201, media_type="application/json")


@app.get("/healthz")
async def health() -> Response:
    return Response(b"ok")


if __name__ == "__main__":
    app.state.engine = create_engine(f"sqlite:///{sys.argv[1]}")
    event.listen(app.state.engine, "connect", durable)
    CampaignRow.metadata.create_all(app.state.engine)
    uvicorn.run(app, port=int(sys.argv[2]), log_level="warning", access_log=False)
