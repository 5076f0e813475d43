import pytest

from tests.support.terminals import MouseTerminal


@pytest.fixture
def start_game(data_directory, tmp_path):
    """Return a function that starts a game whose secret is PLANET, or the menu, in a terminal."""
    (tmp_path / "list.txt").write_text("planet\n")

    def start(game=None, **settings):
        arguments = ["play", game, "--name", "Ann"] if game else []
        return MouseTerminal(data_directory, *arguments, "--words", tmp_path / "list.txt", **settings)

    return start
