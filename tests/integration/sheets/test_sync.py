"""The shared leaderboard: the real gspread, over HTTP, against a fake Google."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from multiprocessing import get_context
from random import Random

import pytest

from tests.support.drivers import PipeDriver, get_latest_secret, query_database, run_cli, wait_until
from tests.support.runs import BOARD, find_entry, finish_run, start_run, win_rounds
from tests.support.sheets import count_requests, get_sheet_rows, sync_store
from wordarcade.cli.bootstrap import create_sheet_synchronizer
from wordarcade.sheets import client
from wordarcade.sheets.background_sync import SERVER_POLICY, TERMINAL_POLICY, BackgroundLeaderboardSync
from wordarcade.sheets.cells import HEADER, TAB_TITLE, parse_points
from wordarcade.sheets.legacy_import import parse_legacy_scores
from wordarcade.storage.errors import SheetError
from wordarcade.storage.sqlite import SQLite
from wordarcade.storage.store import Store

TOP_ENTRIES = [(1, "Mira", 100), (2, "Tom", 90), (3, "007", 20)]


@pytest.fixture
def synced_store(google, create_store):
    store = create_store()
    for _, name, points in TOP_ENTRIES:
        finish_run(store, name, points)
    sync_store(store)
    return store


def test_new_database_reads_top_scores(google, synced_store, data_directory):
    assert (get_sheet_rows(google)[0], google.book.tabs[TAB_TITLE].frozen) == (list(HEADER), 1)
    assert get_sheet_rows(google)[3][:5] == ["007", 20, "hangman", "normal", "(built-in)"]
    assert google.book.tabs["Sheet1"].rows == []
    assert google.scopes == {client.SHEETS_SCOPE}
    assert "1. Mira 100\n2. Tom 90\n3. 007 20" in run_cli(data_directory, stdin_text="3\n", **google.env).stdout
    assert sync_store(synced_store) == (0, 3)


def test_names_stay_text(google, connect, create_store):
    names = ["007", "1e3", "nan", "TRUE", "=1+1", "<b>x</b>", "O'Neil", "Zoë"]
    store, new_store = Store(connect()), create_store()
    for name in names:
        finish_run(store, name, 10)
    sync_store(store), sync_store(new_store)
    assert (
        [row[0] for row in get_sheet_rows(google)[1:]]
        == [s.name for s in new_store.leaderboards.list_top_entries(BOARD, 9)]
        == names
    )


@pytest.mark.parametrize(
    "sheet",
    ["word-arcade", " {} ", "https://docs.google.com/spreadsheets/d/{}/edit#gid=0",
     "docs.google.com/spreadsheets/u/1/d/{}", "https://drive.google.com/open?id={}"],
)  # fmt: skip
def test_sheet_is_found_by_title_key_or_url(google, create_store, monkeypatch, sheet):
    monkeypatch.setenv("SHEET", sheet.format(google.key))
    sync_store(create_store())
    assert get_sheet_rows(google) == [list(HEADER)]


EDITS = {
    "sorted, header and all": lambda table: sorted(table, key=lambda row: row[0]),
    "blank rows": lambda table: [row for line in table for row in (line, [])],
    "a title": lambda table: [["Class 4"], [], *table],
    "a title that touches an indented table": lambda table: [["Class 4", "x"], *(["", *row] for row in table)],
    "a title in the corner": lambda table: [["Class 4"], *(["", *row] for row in table)],
    "a note at the left": lambda table: [*(["", *row] for row in table[:-1]), ["well done", *table[-1]]],
    "notes": lambda table: [[*row, "notes"] for row in table],
    "columns moved": lambda table: [[row[1], "team", row[0], *row[2:]] for row in table],
    "capitals": lambda table: [[cell.upper() for cell in table[0]], *([*r[:2], "Hangman ", *r[3:]] for r in table[1:])],
    "numbers as text": lambda table: [table[0], *([row[0], f" {row[1]}.00", *row[2:]] for row in table[1:])],
    "real dates": lambda table: [table[0], *([*row[:5], 46389.5, row[6]] for row in table[1:])],
    "junk": lambda table: [*table, ["total", 210], ["x", "many", "hangman", "normal", "(built-in)", "", "id"]],
    "a row moved to the right": lambda table: [*table[:-1], ["", "", *table[-1]]],
    "a run twice": lambda table: [*table, [table[1][0], 10, *table[1][2:]]],
}


@pytest.mark.parametrize("edit", EDITS)
def test_layout_edits_keep_scores(google, synced_store, create_store, edit):
    get_sheet_rows(google)[:] = EDITS[edit](get_sheet_rows(google))
    finish_run(synced_store, "Eve", 10)
    assert (sync_store(synced_store).sent_count, sync_store(synced_store).sent_count) == (1, 0)
    sync_store(new_store := create_store())
    assert (
        synced_store.leaderboards.list_top_entries(BOARD)
        == new_store.leaderboards.list_top_entries(BOARD)
        == [*TOP_ENTRIES, (4, "Eve", 10)]
    )


@pytest.mark.parametrize(
    ("cell", "points"),
    [*((cell, 1200) for cell in (1200, 1200.0, "1,200", "1.200", "1 200", "1\u202f200", "1'200", "1,200.00")),
     *((cell, None) for cell in ("", "nan", True, 1.005, -10, "1e3", 1e300, "12,34", "9" * 5000))],
    ids=lambda value: str(value)[:10],
)  # fmt: skip
def test_parse_points(cell, points):
    assert parse_points(cell) == points


def test_append_keeps_rows_below_table(google, synced_store):
    get_sheet_rows(google).extend([[], ["Well done, all!"]])
    finish_run(synced_store, "Eve", 10), finish_run(synced_store, "Bob", 10)
    sync_store(synced_store)
    assert get_sheet_rows(google)[-1] == ["Well done, all!"]


def test_missing_header_prevents_writes(google, synced_store):
    get_sheet_rows(google)[0][1] = "stars"
    finish_run(synced_store, "Eve", 10)
    with pytest.raises(SheetError, match="header"):
        sync_store(synced_store)
    assert (len(get_sheet_rows(google)), len(synced_store.leaderboards.list_top_entries(BOARD))) == (4, 4)


def test_replaced_and_cleared_tabs(google, synced_store, monkeypatch):
    del google.book.tabs[TAB_TITLE]
    sync_store(synced_store)
    assert len(get_sheet_rows(google)) == 4
    monkeypatch.setenv("SHEET", (book := google.add_book("Spring")).key)
    sync_store(synced_store)
    assert len(book.tabs[TAB_TITLE].rows) == 4
    book.tabs[TAB_TITLE].rows.clear()
    finish_run(synced_store, "Eve", 10)
    sync_store(synced_store), sync_store(synced_store)
    assert synced_store.leaderboards.list_top_entries(BOARD) == [(1, "Eve", 10)]


def test_lost_response_adds_no_duplicate_row(google, synced_store):
    finish_run(synced_store, "Eve", 10)
    google.fault = lambda kind: "lost" if kind == "write" else None
    with pytest.raises(SheetError):
        sync_store(synced_store)
    assert (sync_store(synced_store).sent_count, len(get_sheet_rows(google))) == (0, 5)


def test_concurrent_tab_creation(google, create_store):
    def wait_for_both_writes(kind):
        wait_until(lambda: kind != "write" or count_requests(google, "write") >= 2)

    stores, google.fault = [create_store(), create_store()], wait_for_both_writes
    finish_run(stores[0], "Ann", 10), finish_run(stores[1], "Bob", 10)
    with ThreadPoolExecutor() as pool:
        assert [summary.sent_count for summary in pool.map(sync_store, stores)] == [1, 1]
    assert sorted(row[0] for row in get_sheet_rows(google)) == ["Ann", "Bob", "name"]


def play_and_sync_runs(path, player):
    client.READ_TIMEOUT_SECONDS = 0.5
    with closing(SQLite(path)) as database:
        store = Store(database)
        for number in range(50):
            if not find_entry(store.leaderboards, f"{player}{number:02}"):
                finish_run(store, f"{player}{number:02}", 10)
            if number % 5 == 0:
                with suppress(SheetError):
                    sync_store(store)
        while create_sheet_synchronizer(database).list_unsent_scores():
            with suppress(SheetError):
                sync_store(store)


def test_concurrent_processes_with_random_faults(google, tmp_path, create_store):
    def start(player, file):
        process = get_context("spawn").Process(target=play_and_sync_runs, args=(tmp_path / file, player), daemon=True)
        process.start()
        return process

    rng, google.quota = Random(1), 10_000
    google.fault = lambda kind: (
        None if kind == "token" else rng.choice(["429", "503", "hang", "lost", "junk", *[None] * 15])
    )
    players = [("a", "shared.db"), ("b", "shared.db"), ("c", "c.db"), ("d", "d.db")]
    processes = [start(*player) for player in players]
    wait_until(lambda: any(row[0].startswith("d") for row in get_sheet_rows(google)), 60)
    processes[3].kill()
    processes[3].join()
    processes[3] = start(*players[3])
    for process in processes:
        process.join(60)
        assert process.exitcode == 0
    google.fault = None
    sync_store(new_store := create_store())
    assert len(new_store.leaderboards.list_top_entries(BOARD, 500)) == 200
    assert len(get_sheet_rows(google)) == 201


def test_busy_process_stays_within_quota(google, create_store):
    store = create_store()
    leaderboard_sync = BackgroundLeaderboardSync(create_sheet_synchronizer(store.database), SERVER_POLICY)
    for number in range(60):
        leaderboard_sync.notify_run_suspended(win_rounds(store, start_run(store, f"Kid{number}")).id)
        leaderboard_sync.refresh()
        time.sleep(0.02)
    leaderboard_sync.close()
    assert len(get_sheet_rows(google)) == 61
    assert max(count_requests(google, "read"), count_requests(google, "write")) <= 8


@pytest.mark.parametrize("policy", [TERMINAL_POLICY, SERVER_POLICY], ids=["terminal", "server"])
def test_idle_process_makes_no_requests(google, synced_store, monkeypatch, policy):
    """Advance the clock by a day in doubling steps, and wake the background thread after each."""
    clock_offset = 0
    monkeypatch.setattr("wordarcade.sheets.background_sync.monotonic", lambda: time.monotonic() + clock_offset)
    google.calls.clear()
    with closing(
        BackgroundLeaderboardSync(
            create_sheet_synchronizer(synced_store.database), policy._replace(min_interval_seconds=0)
        )
    ) as leaderboard_sync:
        wait_until(lambda: count_requests(google, "read") == 2)
        while clock_offset < 86_400:
            time.sleep(0.05)
            clock_offset = clock_offset * 2 + 1
            with leaderboard_sync._condition:
                leaderboard_sync._condition.notify_all()
    assert [kind for _, kind in google.calls] == ["token", "read", "read"]


def test_eager_shutdown_skips_read_at_quota(google, synced_store):
    synchronizer = create_sheet_synchronizer(synced_store.database)
    for _ in range(6):
        synchronizer.sync()
    finish_run(synced_store, "Eve", 10)
    BackgroundLeaderboardSync(synchronizer, SERVER_POLICY._replace(is_eager=True)).close()
    assert get_sheet_rows(google)[-1][0] == "Eve"


def test_shutdown_does_not_retry_read_only_sheet(google, synced_store):
    google.book.access, reported_errors = "viewer", []
    finish_run(synced_store, "Eve", 10)
    google.calls.clear()
    BackgroundLeaderboardSync(
        create_sheet_synchronizer(synced_store.database), SERVER_POLICY._replace(report_error=reported_errors.append)
    ).close()
    assert (count_requests(google, "write"), reported_errors) == (1, ["Runs not sent to the sheet: 1."])


def test_min_interval_applies_across_processes(google, synced_store):
    assert create_sheet_synchronizer(synced_store.database).sync(min_interval_seconds=8) is None


def test_first_read_waits_for_slow_response(google, synced_store, data_directory):
    google.fault = lambda kind: time.sleep(1)
    assert "1. Mira 100" in run_cli(data_directory, "scores", **google.env).stdout


def test_title_search_ignores_trash(google, create_store, monkeypatch):
    google.book.trashed, book = True, google.add_book("word-arcade")
    monkeypatch.setenv("SHEET", "word-arcade")
    sync_store(create_store())
    assert (TAB_TITLE in book.tabs, TAB_TITLE in google.book.tabs) == (True, False)


def test_title_search_follows_pagination(google, create_store, monkeypatch):
    google.empty_pages = 2
    monkeypatch.setenv("SHEET", "word-arcade")
    sync_store(create_store())
    assert TAB_TITLE in google.book.tabs
    google.add_book("word-arcade")
    with pytest.raises(SheetError, match="Several"):
        sync_store(create_store())


def test_internal_error_is_not_reported_as_network_failure(google, synced_store, monkeypatch):
    monkeypatch.setattr("wordarcade.sheets.google.absolute_range_name", None)
    with pytest.raises(TypeError):
        sync_store(synced_store)
    reported_errors = []
    with closing(
        BackgroundLeaderboardSync(
            create_sheet_synchronizer(synced_store.database),
            SERVER_POLICY._replace(min_interval_seconds=0, report_error=reported_errors.append),
        )
    ):
        assert "fault in Word Arcade" in wait_until(lambda: reported_errors)[0]


def test_quota_is_enforced(google, create_store):
    synchronizer = create_sheet_synchronizer(create_store().database)
    with pytest.raises(SheetError, match="quota"):
        for _ in range(10):
            synchronizer.sync()
    assert count_requests(google, "read") == 12


@pytest.mark.parametrize(("failing_kind", "fault"), [("write", "503"), ("token", "502")])
def test_failed_send_is_retried(google, synced_store, failing_kind, fault):
    failures = [fault]
    google.fault = lambda kind: failures.pop() if kind == failing_kind and failures else None
    finish_run(synced_store, "Eve", 10)
    with closing(BackgroundLeaderboardSync(create_sheet_synchronizer(synced_store.database))):
        assert wait_until(lambda: get_sheet_rows(google)[4:])[0][0] == "Eve"
    assert not failures


@pytest.mark.parametrize("dyno", ["", "web.1"])
def test_run_is_sent_on_suspension_or_eagerly(google, data_directory, dyno):
    with PipeDriver(data_directory, "play", "ufo", "--name", "Ann", DYNO=dyno, **google.env) as game:
        wait_until(lambda: query_database(data_directory, "SELECT 1 FROM sheet WHERE read_at > 0"))  # the first sync
        game.send_answers(get_latest_secret(data_directory))
        time.sleep(1)
        assert len(get_sheet_rows(google)) == (2 if dyno else 1)
        game.process.stdin.close()
        assert game.process.wait() == 0
    assert [row[:2] for row in get_sheet_rows(google)[1:]] == [["Ann", 10]]


def test_hanging_request_does_not_block_play(google, synced_store, data_directory):
    assert (
        run_cli(data_directory, "sheet", "sync", **google.env).stdout
        == "Sent 0 runs to the sheet, and read 3 from it.\n"
    )
    google.fault = lambda kind: "hang"
    with PipeDriver(data_directory, **google.env) as game:
        game.send_answers("1", "Ann", "1")
        game.send_answers(get_latest_secret(data_directory), "n", "3")
        assert "Shared scores are from less than a minute ago." in game.text
        assert "3. 007 20\n4. Ann 10" in game.text
        game.send_answers("n")
        assert game.process.wait(8) == 0  # sooner than the request would time out
    google.fault = None
    assert run_cli(data_directory, "sheet", "sync", **google.env).stdout.startswith("Sent 1 run ")


@pytest.mark.parametrize(
    ("inject_fault", "expected_message"),
    [
        (lambda g: {"CREDS": g.env["CREDS"][:-40]}, "key cannot be read"),
        (lambda g: {"CREDS": "[]"}, "key cannot be read"),
        (lambda g: {"CREDS": json.dumps({**json.loads(g.env["CREDS"]), "private_key": "x"})}, "key cannot be read"),
        (lambda g: {"CREDS": g.stranger_creds}, "refused the key"),
        (lambda g: setattr(g.book, "access", None), "not shared: share it with {}"),
        (lambda g: setattr(g.book, "access", "viewer"), "read-only: share it with {}"),
        (lambda g: setattr(g.book.tabs[TAB_TITLE], "protected", True), "tab is protected: let {} edit it"),
        (lambda g: setattr(g, "fault", lambda kind: "502" if kind == "token" else None), "busy (HTTP 502)"),
        (lambda g: setattr(g, "fault", lambda kind: "junk"), "sign-in"),
        (lambda g: g.disabled.add("sheets"), "Sheets API is disabled"),
        (lambda g: g.disabled.add("drive") or {"SHEET": ""}, "Drive API is disabled"),
        (lambda g: {"SHEET": "x" * 44}, "not found"),
        (lambda g: {"SHEET": "Another title"}, "not found"),
        (lambda g: setattr(g, "fault", lambda kind: "lost"), "network"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_sync_errors_are_reported_without_blocking_play(
    google, synced_store, data_directory, inject_fault, expected_message
):
    environment = {**google.env, **(inject_fault(google) or {})}
    result = run_cli(data_directory, "sheet", "sync", **environment)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert expected_message.format(google.email) in result.stderr
    play_result = run_cli(data_directory, stdin_text="3\ny\nAnn\n1\n", **environment)
    assert (play_result.returncode, play_result.stderr, "Lives: 6" in play_result.stdout) == (0, "", True)
    assert "PRIVATE KEY" not in result.stderr + play_result.stdout


def test_credentials_file_in_working_directory(google, data_directory):
    (data_directory.parent / "creds.json").write_text(google.env["CREDS"], "utf-8-sig")
    assert run_cli(data_directory, "sheet", "sync", **{**google.env, "CREDS": ""}).returncode == 0


@pytest.mark.parametrize(
    "tab",
    [
        [["NAME", "SCORE", "DATE", "CITY"], ["Tom", 90, "03/04/2023", "Leeds"], ["Mira", 100, "", "Cork"], ["007", 20]],
        [["Tom", "90"], ["Mira", "30"], ["007", "20"], ["Mira", "100"]],
        [["", "Name", "score"], ["", "Mira", 100], ["", "Tom", 90], ["", "007", 20]],
        [["Hangman high scores"], [], ["user name", "user score"], ["Mira", 100], [], ["Tom", 90], ["007", 20]],
        [["Rank", "High Score", "Player"], [1, 100, "Mira"], [2, 90, "Tom"], [3, 20, "007"]],
        [[1, "Mira", 100, "03/04/2023"], [2, "Tom", 90, "04/04/2023"], [3, "007", 20, "05/04/2023"]],
        [["Nombre", "Puntos"], ["Mira", 100], ["Tom", 90], ["007", 20]],
    ],
)
def test_legacy_import_is_idempotent(google, create_store, tab):
    google.book.add_tab("Old scores", [list(row) for row in tab])
    one, two = create_store(), create_store()
    summaries = [create_sheet_synchronizer(store.database).import_tab("old scores") for store in (one, one, two)]
    assert [summary.added_count > 0 for summary in summaries] == [True, False, False]
    assert one.leaderboards.list_top_entries(BOARD) == two.leaderboards.list_top_entries(BOARD) == TOP_ENTRIES
    assert google.book.tabs["Old scores"].rows == tab


@pytest.mark.parametrize(
    ("tab", "expected_message"),
    [
        ([["Tom", 90, 3], ["Mira", 100, 4]], "Columns B and C could each hold the scores"),
        ([["Tom", 90, "Leeds"], ["Mira", 100, "Cork"]], "Columns A and C could each hold the names"),
        ([["name", "score", "best score"], ["Tom", 1, 2]], "Columns B and C"),
        (
            [["Name", "Easy", "Medium", "Hard"], ["Tom", 9, " ", " "], ["Eve", 8, " ", " "], ["Mira", " ", " ", 100]],
            "B and D",
        ),
        ([[1, "Tom", 90, " ", " "], [2, "Eve", " ", 80, " "], [3, "Mira", " ", " ", 70]], "Columns C and D and E"),
        ([["apple"], ["pear"]], "No column"),
    ],
)
def test_ambiguous_legacy_tab_is_rejected(tab, expected_message):
    with pytest.raises(SheetError, match=expected_message):
        parse_legacy_scores(tab)
