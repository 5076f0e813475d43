"""A no-break space looks like any other space in the full screen."""

from tests.support.drivers import PtyDriver, run_cli


def test_calendar_legend_is_not_underlined(data_directory):
    run_cli(data_directory, stdin_text="1\nAnn\n")
    with PtyDriver(data_directory) as terminal:
        terminal.wait_for_text("Past days")
        terminal.type("p\r")
        terminal.wait_for_text("won late")
        assert not any(cell.underscore for row in terminal.screen.buffer.values() for cell in row.values())
