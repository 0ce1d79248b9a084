import pytest

from starmuster import RULESET_IDS
from tests.campaigns.databases import fresh_database
from tests.campaigns.helpers import Table, client_of


@pytest.fixture
def database(tmp_path):
    with fresh_database(tmp_path) as made:
        yield made


@pytest.fixture(scope="module")
def shared_database(tmp_path_factory):
    with fresh_database(tmp_path_factory.mktemp("campaigns")) as made:
        yield made


@pytest.fixture(scope="module")
def client(shared_database):
    with client_of(shared_database) as made:
        yield made


@pytest.fixture
def table(client):
    return Table(client)


@pytest.fixture(params=RULESET_IDS)
def any_table(client, request):
    return Table(client, request.param)
