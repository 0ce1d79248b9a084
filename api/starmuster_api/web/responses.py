"""Answers in the media types that the service speaks."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import orjson
from starlette.responses import Response

from starmuster_api.web.problems import PROBLEM_JSON, HttpProblem

JSON = "application/json"
JSON_LINES = "application/jsonl"
CSV = "text/csv"
TEXT = "text/plain"

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|\u2028-\u202e\u2066-\u2069]+')
_MAX_FILE_STEM = 60


def json_response(
    value: Any, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(orjson.dumps(value), status, headers, JSON)


def json_line(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)


def problem_response(problem: HttpProblem, request_id: str) -> Response:
    body = orjson.dumps(problem.document(request_id))
    return Response(body, problem.status, problem.headers, PROBLEM_JSON)


def revalidated(body: bytes, if_none_match: str) -> Response:
    """JSON with an ETag, or a 304 if the client already holds it."""
    tag = f'"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    if tag in if_none_match:
        return Response(status_code=304, headers=headers)
    return Response(body, 200, headers, JSON)


def content_disposition(name: str, extension: str, disposition: str = "inline") -> str:
    """RFC 6266: a plain ASCII file name, and the real one beside it."""
    stem = " ".join(_NOT_IN_FILE_NAMES.sub(" ", name).split())[:_MAX_FILE_STEM].strip(". ")
    letters = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    plain = "-".join(re.findall(r"[A-Za-z0-9]+", letters)) or "character"
    real = quote(f"{stem or plain}.{extension}", safe="")
    return f"{disposition}; filename=\"{plain}.{extension}\"; filename*=UTF-8''{real}"
