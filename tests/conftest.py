import signal

import pytest
from hypothesis import settings

from tests.support import services
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A script's background job starts with Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def redis():
    server = services.Redis()
    yield server
    server.stop()


@pytest.fixture
def new_site(tmp_path, request):
    """Makes sites that are stopped afterwards. `team` ones are on PostgreSQL and Redis."""
    made = []

    def make(team=services.TEAM, home=None):
        servers = {}
        if team:
            servers = {
                "DATABASE_URL": services.new_database(),
                "REDIS_URL": request.getfixturevalue("redis").url,
            }
        made.append(Site(home or tmp_path / f"home-{len(made)}", **servers))
        return made[-1]

    yield make
    for site in made:
        site.close()


@pytest.fixture
def site(new_site):
    return new_site()
