"""Export and import."""

import json
import tracemalloc

import pytest

from starmuster import RULESET_IDS
from starmuster_api.campaigns.models import CampaignRow
from starmuster_api.members.keys import hash_of
from starmuster_api.transfer.reading import ArchiveReader
from starmuster_api.transfer.writing import archive_of
from tests.campaigns.helpers import Caller, Table, at, client_of, sheet
from tests.campaigns.played import all_that_shows, played_campaign
from tests.serving import OWNER_KEY

IMPORT = "/v1/campaigns/import"


def exported(table):
    response = table.gm.send("GET", f"{table.path}/export")
    assert response.status_code == 200
    return response.content


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_campaign_moves_whole_with_its_ids_and_without_its_keys(client, database, ruleset):
    table = played_campaign(client, ruleset)
    file = exported(table)
    assert not any(text.encode() in file for text in (table.gm.key, hash_of(table.gm.key)))
    with client_of(database) as elsewhere:
        owner = Caller(elsewhere, OWNER_KEY)
        owner.post(IMPORT, b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n\r\n"))
        assert all_that_shows(owner, table.id) == all_that_shows(table.owner, table.id)
        again = owner.send("GET", f"{table.path}/export").content
        assert [*map(json.loads, again.splitlines())] == [*map(json.loads, file.splitlines())]
        Caller(elsewhere, table.player.key).get(table.path, 401)
        key = owner.post(f"{table.path}/keys/{table.player.member}/replace", None, 200)["key"]
        (hero,) = Caller(elsewhere, key).everything(table.characters)
        assert Caller(elsewhere, key).record(hero, "credits", amount=-1)["verdict"] == "legal"


def test_importing_beside_the_original_makes_a_separate_copy_once_per_idempotency_key(client):
    table = played_campaign(client, "frontiers")
    file = exported(table)
    first, again = (
        table.owner.call("POST", IMPORT, file, 201, headers={"Idempotency-Key": "k"}) for _ in "12"
    )
    assert first == again
    (copy,) = table.owner.everything(f"/v1/campaigns/{first['id']}/characters", name="hero")
    assert sheet(table.owner.record(copy, "credits", amount=1))["credits"] == 326
    table.gm.get(at(copy), 404)
    assert exported(table) == file


def changed(lines, index, change):
    line = json.loads(lines[index])
    change(line)
    return [*lines[:index], json.dumps(line).encode(), *lines[index:][1:]]


FAULTS = {
    "empty": lambda lines: [],
    "cut short": lambda lines: lines[:-1],
    "cut inside a line": lambda lines: [*lines[:-2], lines[-2][:100]],
    "a line lost": lambda lines: [*lines[:-2], lines[-1]],
    "no header": lambda lines: lines[1:],
    "twice": lambda lines: lines + lines,
    "out of order": lambda lines: [lines[0], *lines[1:-1][::-1], lines[-1]],
    "a character twice": lambda lines: [
        *lines[:-1],
        lines[-2],
        b'{"kind":"end","lines":%d}' % len(lines),
    ],
    "newer": lambda lines: changed(lines, 0, lambda line: line.update(format=3)),
    "content edited": lambda lines: changed(lines, 1, lambda line: line["data"].update(x=[])),
    "no document": lambda lines: changed(lines, -2, lambda x: x["detail"].update(character=1)),
    "a bad build": lambda lines: changed(
        lines, -2, lambda line: line["detail"]["character"]["build"].update(skills=3)
    ),
}


@pytest.fixture(scope="module")
def original(client):
    table = played_campaign(client, "frontiers")
    return table, exported(table).splitlines()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_file_is_refused_and_leaves_nothing(shared_database, original, monkeypatch, fault):
    monkeypatch.setattr("starmuster_api.transfer.reading._PART_BYTES", 1)
    table, lines = original
    before = shared_database.contents()
    response = table.owner.send("POST", IMPORT, b"\n".join(FAULTS[fault](lines)))
    assert response.status_code in (400, 422)
    assert response.json()["detail"].startswith(("Line ", "The file holds an id twice"))
    assert shared_database.contents() == before


def test_an_import_that_died_shows_nowhere_and_the_next_clears_it(shared_database, original):
    table, lines = original
    dead = table.owner.post(IMPORT, b"\n".join(lines))["id"]
    stalled = "status = 'importing', updated_at = '2000-01-01T00:00:00.000Z'"
    shared_database.sql(f"UPDATE campaigns SET {stalled} WHERE id = '{dead}'")
    table.owner.get(f"/v1/campaigns/{dead}", 404)
    table.owner.post(IMPORT, b"\n".join(lines))
    assert dead not in repr(shared_database.contents())


def test_export_and_import_hold_no_more_memory_for_a_larger_campaign(client, tmp_path):
    table, engine = Table(client, "tyconian"), client.app.state.services.database.engine

    def peak_after_adding(count):
        table.gm.post(f"{table.path}/generate", {"seed": "a", "count": count})
        with (tmp_path / "export").open("w+b") as file:
            tracemalloc.start()
            with engine.reading() as session:
                file.writelines(archive_of(session, session.get(CampaignRow, table.id)))
            file.seek(0)
            reader = ArchiveReader(file)
            while not reader.ended:
                reader.next_part()
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return peak

    small, large = peak_after_adding(150), peak_after_adding(450)
    assert large < 1.5 * small
    copy = table.owner.post(IMPORT, exported(table))
    assert len(table.owner.everything(f"/v1/campaigns/{copy['id']}/characters", limit=200)) == 600
