"""The floor: the least that a FastAPI route can cost. `python -m benchmarks.floor PORT`."""

import sys

import uvicorn
from fastapi import FastAPI, Response
from pydantic import BaseModel

ANSWER = b'{"text":"%b"}' % (b"x" * 3000)

app = FastAPI()


class Request(BaseModel):
    seed: str | None = None
    race: str | None = None


@app.post("/floor")
async def floor(request: Request) -> Response:
    return Response(ANSWER, media_type="application/json")


@app.get("/healthz")
async def health() -> Response:
    return Response(b"ok")


if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning", access_log=False)
