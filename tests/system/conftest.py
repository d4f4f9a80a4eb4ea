import pytest

from tests.system import sites
from tests.system.programs import need, serving
from tools.stack import services


@pytest.fixture(scope="session")
def personal(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("personal")) as server:
        yield server


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    with services.redis(need("redis-server"), tmp_path_factory.mktemp("redis")) as server:
        yield server.url


@pytest.fixture(scope="module")
def postgres_url(tmp_path_factory):
    initdb = need("initdb", *services.POSTGRES_FOLDERS)
    with services.postgres(initdb, tmp_path_factory.mktemp("postgres")) as server:
        yield server.url


@pytest.fixture(scope="session")
def _one_machine(tmp_path_factory):
    with sites.personal(tmp_path_factory.mktemp("one-machine"), **sites.QUICK_RECOVERY) as site:
        yield site


@pytest.fixture(scope="session")
def _many_machines(tmp_path_factory):
    with sites.team(tmp_path_factory.mktemp("many-machines"), **sites.QUICK_RECOVERY) as site:
        yield site


@pytest.fixture
def one_machine(_one_machine):
    with _one_machine.checked() as site:
        yield site


@pytest.fixture
def many_machines(_many_machines):
    with _many_machines.checked() as site:
        yield site


@pytest.fixture(params=["one_machine", "many_machines"])
def site(request):
    return request.getfixturevalue(request.param)
