import pytest

from tests.support.admin import Installation


@pytest.fixture(params=["sqlite", "postgres"])
def installation(request, data_directory):
    """An `Installation` without a database yet. The test runs once on each engine."""
    url = request.getfixturevalue("cluster").create_database() if request.param == "postgres" else ""
    return Installation(data_directory, url)


@pytest.fixture
def backup_path(tmp_path):
    return tmp_path / "arcade.backup"
