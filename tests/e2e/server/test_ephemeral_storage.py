"""Messages on a dyno without PostgreSQL, whose daily restart erases all data."""

import pytest

from tests.support.drivers import ServerProcess, create_app_context, get_latest_secret, run_cli, start_browser_flow

EPHEMERAL_MESSAGE = "Your game lasts only until the arcade next restarts."


@pytest.mark.parametrize("is_ephemeral", [False, True])
def test_screens_reflect_storage_durability(database, data_directory, is_ephemeral):
    player = start_browser_flow(create_app_context(database)._replace(is_ephemeral=is_ephemeral))
    assert player.prompt.is_ephemeral == is_ephemeral  # for the server's idle and overload messages
    assert ("every guess is saved" in "".join(player.send_answers("2"))) != is_ephemeral
    player.send_answers("/menu", "4", "Ann", "1")
    player.send_answers(get_latest_secret(data_directory), "/menu", "4", "")
    assert "Word Arcade, " in player.text
    assert ("Streak" in player.text) != is_ephemeral
    player.send_answers("/menu", "5")
    assert ("Daily: 1, best 1" in player.text) != is_ephemeral
    assert ("until the arcade restarts" in player.text) == is_ephemeral


def test_lost_run_is_explained_after_restart(database):
    player = start_browser_flow(create_app_context(database)._replace(is_ephemeral=True), resume_token="run:r0123:4")
    assert "The arcade has restarted" in player.text
    assert "Start Game" in player.text


def test_terminal_exit_message_on_dyno(google, data_directory):
    result = run_cli(data_directory, "play", "ufo", "--name", "Ann", stdin_text="e\n", DYNO="web.1", **google.env)
    assert result.stdout.splitlines()[-1].endswith(EPHEMERAL_MESSAGE)


@pytest.mark.parametrize("last_answers", ["", "/menu\n8\n"], ids=["end of input", "quit"])
def test_join_exit_message_from_dyno(google, data_directory, tmp_path, last_answers):
    with ServerProcess(data_directory, DYNO="web.1", **google.env) as server:
        result = run_cli(tmp_path / "client", "join", server.url, stdin_text=f"1\nAnn\n1\ne\n{last_answers}")
    assert result.stdout.splitlines()[-1].endswith(EPHEMERAL_MESSAGE)
