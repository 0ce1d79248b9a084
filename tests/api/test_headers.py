import pytest

BATCH = "/v1/tyconian/generate/batch"


@pytest.mark.parametrize(
    ("accept", "answered"),
    [
        ("application/jsonl, text/csv;q=0", "application/jsonl"),
        ("text/csv;q=0", "application/jsonl"),
        ("text/csv;q=0.4, application/jsonl;q=0.5", "application/jsonl"),
        ("text/csv;q=0.5, */*", "application/jsonl"),
        ("application/json, text/plain, */*", "application/jsonl"),
        ("text/csv;q=much", "application/jsonl"),
        ("TEXT/CSV", "text/csv"),
        ("text/csv, */*", "text/csv"),
        ("text/*", "text/csv"),
        ("application/jsonl;q=0.1, text/csv; charset=utf-8; q=0.2", "text/csv"),
    ],
)
def test_a_batch_comes_in_the_type_that_accept_rates_highest(client, accept, answered):
    response = client.post(BATCH, json={"count": 1}, headers={"Accept": accept})
    assert response.headers["content-type"].partition(";")[0] == answered


@pytest.mark.parametrize("export", ["", "&export=text"])
def test_only_a_character_with_a_seed_may_be_cached(client, export):
    url = f"/v1/tyconian/generate?role=pilot{export}"
    assert client.get(url).headers["cache-control"] == "no-store"
    assert "cache-control" not in client.get(f"{url}&seed=a").headers


@pytest.mark.parametrize("path", ["catalog/races", "catalog/races/human", "content", "rules"])
def test_if_none_match_takes_a_star_a_list_and_a_weak_tag(client, path):
    url = f"/v1/frontiers/{path}"
    tag = client.get(url).headers["etag"]
    for held, status in [("*", 304), (f'"x", W/{tag}', 304), (f'"x{tag}x"', 200)]:
        assert client.get(url, headers={"If-None-Match": held}).status_code == status


def test_a_405_names_every_method_of_the_path(client):
    assert client.put("/v1/frontiers/generate").headers["allow"] == "GET, HEAD, POST"
