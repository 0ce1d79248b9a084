"""The app as a part of someone else's: with their middleware and routers, or under a prefix."""

import re

import httpx
import pytest
from fastapi import APIRouter, FastAPI, HTTPException, Response
from starlette.testclient import TestClient

from starmuster_api.app import create_app
from starmuster_api.settings import Settings
from tests.serving import OWNER_KEY, running_server

OWNER = {"Authorization": f"Bearer {OWNER_KEY}"}
CAMPAIGN = {"name": "Rim", "ruleset": "tyconian"}


@pytest.fixture
def app(tmp_path):
    made = create_app(Settings(data_dir=tmp_path, owner_key=OWNER_KEY, database_url=None))
    yield made
    made.state.services.database.close()


def test_added_middleware_sees_every_request(app):
    @app.middleware("http")
    async def deny_strangers(request, call_next):
        return await call_next(request) if "x-friend" in request.headers else Response(None, 418)

    with TestClient(app) as client:
        for path in ("/v1/tyconian/generate", "/v1/campaigns", "/healthz", "/"):
            assert client.get(path).status_code == 418
        crew = {"members": [{}] * 200}
        made = client.post("/v1/tyconian/generate/crew", json=crew, headers={"X-Friend": "1"})
        assert len(made.json()["characters"]) == 200


def test_an_added_router_is_served_and_documented(app):
    router = APIRouter(prefix="/v1/ships")

    @router.get("/{name}")
    def get_ship(name: str, tons: int = 100) -> dict[str, int]:
        if name != "Beowulf":
            raise HTTPException(404, "No such ship")
        return {name: tons}

    app.include_router(router)
    with TestClient(app) as client:
        assert client.get("/v1/ships/Beowulf?tons=200&other=1").json() == {"Beowulf": 200}
        assert client.get("/v1/ships/Gig").json()["detail"] == "No such ship."
        assert client.get("/v1/ships/Beowulf?tons=many").status_code == 422
        schema = client.get("/openapi.json").json()
    assert {"/v1/ships/{name}", "/v1/tyconian/generate"} <= schema["paths"].keys()


def assert_works_under_prefix(get, post):
    """`get` and `post` take the paths that a browser would use."""
    made = post("/sm/v1/campaigns", json=CAMPAIGN, headers=OWNER)
    assert made.headers["location"] == f"/sm/v1/campaigns/{made.json()['id']}"
    document = get("/sm/V1/Tyconian/generate/").json()
    stored = post(f"{made.headers['location']}/characters", json=document, headers=OWNER)
    assert get(stored.headers["location"], headers=OWNER).json() == stored.json()
    assert get("/sm/docs/").headers["location"] == "/sm/docs"
    assert get("/sm/openapi.json").json()["servers"] == [{"url": "/sm"}]
    assert "/v1/tyconian/generate" in get("/sm/v1/tyconia/generate").json()["detail"]
    for page in ("/sm/", "/sm/docs"):
        links = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", get(page).text)
        assert len(links) >= 3
        for link in links:
            assert get(httpx.URL(page).join(link).path).status_code == 200, link


def test_it_works_whole_when_mounted_and_so_gets_no_lifespan(app):
    host = FastAPI()
    host.mount("/sm", app)
    with TestClient(host, follow_redirects=False) as client:
        assert_works_under_prefix(client.get, client.post)


def test_it_works_whole_behind_a_proxy_that_strips_a_prefix(tmp_path):
    with (
        running_server(tmp_path, "--root-path", "sm/") as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):

        def through_proxy(send):
            def stripping(path, **more):
                assert path.startswith("/sm/")
                return send(path.removeprefix("/sm"), **more)

            return stripping

        assert_works_under_prefix(through_proxy(client.get), through_proxy(client.post))
