"""Requests as people and generated clients really send them."""

import pytest

from starmuster import registry
from starmuster.core.shapes import fields_of


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("/v1/tyconian/generate/?seed=A", "/v1/tyconian/generate?seed=A"),
        ("/V1//Tyconian/Generate?seed=A", "/v1/tyconian/generate?seed=A"),
        ("/v1/Frontiers/Catalog/Races/", "/v1/frontiers/catalog/races"),
        ("/v1/frontiers/generate?seed=A&role=&min_age=&psas=", "/v1/frontiers/generate?seed=A"),
        ("/v1/frontiers/generate?seed=A&export=Text", "/v1/frontiers/generate?seed=A&export=text"),
    ],
)
def test_an_address_as_typed_gets_the_clean_answer(client, typed, clean):
    answer = client.get(typed, follow_redirects=False)
    assert (answer.status_code, answer.content) == (200, client.get(clean).content)


def test_a_trailing_slash_keeps_the_body(client):
    answer = client.post("/v1/starfarer/generate/", json={"name": "Ila"}, follow_redirects=False)
    assert answer.json()["sheet"]["name"] == "Ila"


def test_the_reference_opens_with_a_trailing_slash(client):
    assert client.get("/docs/").text == client.get("/docs").text


@pytest.mark.parametrize("body", ["", "\r\n", "null"])
def test_no_request_is_an_empty_request(client, body):
    assert client.post("/v1/starfarer/generate", content=body).status_code == 200


def test_null_for_every_optional_field_changes_nothing(client, ruleset):
    rules, root = registry.ruleset(ruleset), f"/v1/{ruleset}"
    nulls = dict.fromkeys(fields_of(rules.request_type))
    options = dict.fromkeys(fields_of(rules.options_type))
    made = client.post(f"{root}/generate", json=nulls | {"seed": "a", "options": options}).json()
    assert made == client.post(f"{root}/generate", json={"seed": "a"}).json()
    build = dict.fromkeys(fields_of(rules.build_type)) | made["build"]
    report = client.post(f"{root}/validate", json=dict.fromkeys(made) | {"build": build}).json()
    assert (report["verdict"], report["sheet"]) == ("legal", made["sheet"])
