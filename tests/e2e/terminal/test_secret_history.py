"""No editing history of the full screen holds a duel's secret."""

import pytest

from tests.support.drivers import PtyDriver

UNDO, KILL_LINE, YANK = "\x1f", "\x15", "\x19"
RECORD_MACRO, END_MACRO, RUN_MACRO = "\x18(", "\x18)", "\x18e"


@pytest.mark.parametrize(
    ("secret_keys", "recall_keys"),
    [("jazz", UNDO * 3), (f"jazz{KILL_LINE}{YANK}", YANK), (f"{RECORD_MACRO}jazz{END_MACRO}", RUN_MACRO)],
    ids=["undo", "kill ring", "macro"],
)
def test_secret_cannot_be_recalled(data_directory, secret_keys, recall_keys):
    with PtyDriver(data_directory) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type("1\rAnn\r3\r2\rBob\r4\r")
        terminal.wait_for_text("your secret >")
        terminal.type(f"{secret_keys}\r")
        terminal.wait_for_text("Guess >")
        terminal.type(f"{recall_keys}end")
        assert "jazz" not in terminal.wait_for_text("end")
