import logging

import pytest

from starmuster.core.rulebook import Rulebook

ORIGIN = {"Origin": "https://table.example"}


def problem(response, status):
    """Checks what every error must carry, and returns its body."""
    body = response.json()
    assert (response.status_code, body["status"]) == (status, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert body["request_id"] == response.headers["x-request-id"]
    assert response.headers["access-control-allow-origin"] == "*"
    return body


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "says"),
    [
        ("POST", "/v1/tyconian/generate", '{"term": 2}', 422, "Did you mean terms"),
        ("POST", "/v1/tyconian/generate?terms=2", "{}", 422, "In the query"),
        ("GET", "/v1/tyconian/generate?terms=two", None, 422, "valid integer"),
        ("GET", "/v1/tyconian/generate?terms=1&terms=2", None, 422, "more than once"),
        ("POST", "/v1/frontiers/generate", '{"race": "Vrusc"}', 422, "Vrusk"),
        ("POST", "/v1/frontiers/generate?export=pdf", "{}", 422, "roll20"),
        ("POST", "/v1/starfarer/validate", "{}", 422, "required"),
        (
            "POST",
            "/v1/starfarer/validate",
            '{"ruleset": "tyconian", "build": {}}',
            422,
            "starfarer",
        ),
        ("POST", "/v1/starfarer/validate", '{"format": 2, "build": {}}', 422, "/format"),
        ("POST", "/v1/starfarer/validate", '{"build": {},\n}', 400, "line 2"),
        ("POST", "/v1/starfarer/validate", "[" * 100_000, 400, "recursion limit"),
        ("POST", "/v1/starfarer/generate/batch", '{"count": 1000001}', 422, "1000000"),
        ("POST", "/v1/starfarer/export/roll20", '{"build": {}}', 404, "markdown"),
        ("POST", "/v1/starfarer/validate", " " * 2_000_001, 413, "2,000,000 bytes"),
        ("GET", "/v1/starfarer/validate", None, 405, "POST"),
        ("GET", "/v1/starfarer/catalog/skils", None, 404, "skills"),
        ("GET", "/v1/starfarer/rules/overspend", None, 404, "overspent"),
        ("GET", "/v1/starfare/generate", None, 404, "/v1/starfarer/generate"),
        ("GET", "/v1/campaigns", None, 401, "key"),
        ("POST", "/v1/starfarer/validate", "", 400, "empty"),
        ("POST", "/v1/starfarer/generate", "role=pilot", 400, "begins 'role=pilot'"),
        ("POST", "/v1/starfarer/generate?role=pilot", "", 422, "go in the body"),
        ("POST", "/v1/starfarer/generate", '{"psionics": false}', 422, "belongs inside options"),
        ("POST", "/v1/tyconian/validate", '{"steps": []}', 422, "belongs inside build"),
        ("POST", "/v1/starfarer/generate", '{"terms": 2}', 422, "Use one of: seed"),
        ("GET", "/v1/starfarer/generate?campaign=", None, 422, "blank"),
        ("GET", "/v1", None, 404, "/docs lists"),
        ("POST", "/docs", None, 405, "Method"),
    ],
    ids=lambda value: str(value)[:32],
)
def test_an_error_is_a_problem_that_says_what_would_be_right(
    client, method, path, body, status, says
):
    response = client.request(method, path, content=body, headers=ORIGIN)
    assert says in problem(response, status)["detail"]


def test_a_document_of_another_ruleset_gets_that_one_fault(client):
    document = client.get("/v1/frontiers/generate").json()
    body = problem(client.post("/v1/tyconian/quote", json=document, headers=ORIGIN), 422)
    detail = "This is for the ruleset 'frontiers', not 'tyconian'."
    assert body["errors"] == [{"pointer": "/ruleset", "detail": detail}]


@pytest.mark.parametrize("path", ["import", "validate", "validate/batch"])
def test_a_file_inside_a_form_is_refused_and_not_misread(client, path):
    response = client.post(f"/v1/starfarer/{path}", files={"f": "Marit\nSTR 4"}, headers=ORIGIN)
    assert "not inside a form" in problem(response, 400)["detail"]


def test_a_negative_cost_points_at_its_field(client):
    build = {"perks": [{"name": "Gift", "cost": -1}]}
    response = client.post("/v1/starfarer/validate", json={"build": build}, headers=ORIGIN)
    assert problem(response, 422)["errors"][0]["pointer"] == "/build/perks/0/cost"


def test_a_crash_is_a_problem_that_hides_its_cause_and_logs_it(client, monkeypatch, caplog):
    def crash(self, document):
        raise RuntimeError("secret cause")

    monkeypatch.setattr(Rulebook, "validate", crash)
    response = client.post("/v1/starfarer/validate", json={"build": {}}, headers=ORIGIN)
    request_id = problem(response, 500)["request_id"]
    assert "secret cause" not in response.text
    assert request_id in caplog.text and "secret cause" in caplog.text


def test_a_log_line_has_the_request_id_and_no_key(client, caplog):
    caplog.set_level(logging.INFO, "starmuster")
    response = client.get("/v1/campaigns?key=hunter2", headers={"Authorization": "Bearer hunter2"})
    assert response.headers["x-request-id"] in caplog.text
    assert "hunter2" not in caplog.text


def test_a_browser_may_send_if_match_and_read_the_etag(client):
    asking = {"Access-Control-Request-Method": "PUT", "Access-Control-Request-Headers": "if-match"}
    preflight = client.options("/v1/characters/1", headers=ORIGIN | asking)
    assert preflight.headers.get_list("access-control-allow-origin") == ["*"]
    assert "if-match" in preflight.headers["access-control-allow-headers"]
    answer = client.get("/v1/tyconian/catalog/races", headers=ORIGIN)
    assert "ETag" in answer.headers["access-control-expose-headers"]
    assert "access-control-allow-credentials" not in answer.headers
