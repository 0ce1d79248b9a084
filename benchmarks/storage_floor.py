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
from sqlmodel import Session, SQLModel, create_engine, insert

from starmuster import rulebook
from starmuster_api.campaigns.searching import labels_of
from starmuster_api.storage.engine import number_for
from starmuster_api.storage.tables import CharacterRow, LabelRow, RevisionRow

RULESET = "tyconian"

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
    summary |= {"verdict": "legal", "member": None, "hidden": True, "deleted": False, "tags": []}
    summary |= {"edition": "0", "id": str(number)}
    key = {"campaign_id": "0", "number": number}
    labels = [key | {"label": number_for(label)} for label in labels_of(summary)]
    with Session(app.state.engine) as session:
        session.add(CharacterRow(**key, id=str(number), summary=summary))
        session.add(RevisionRow(**key, revision=1, audience="", summary=summary, detail=detail))
        session.exec(insert(LabelRow), params=labels)
        session.commit()
    return Response(detail, 201, media_type="application/json")


@app.get("/healthz")
async def health() -> Response:
    return Response(b"ok")


if __name__ == "__main__":
    app.state.engine = create_engine(f"sqlite:///{sys.argv[1]}")
    event.listen(app.state.engine, "connect", durable)
    SQLModel.metadata.create_all(app.state.engine)
    uvicorn.run(app, port=int(sys.argv[2]), log_level="warning", access_log=False)
