"""A roster in Chromium, and from the command line."""

import csv
import io

from playwright.sync_api import expect

from tests.support.browser import PHONE, get_room_link, send_answers, tap_keys, wait_for_text
from tests.support.drivers import run_cli


def load_pins(data_directory, host_link):
    rows = csv.DictReader(io.StringIO(run_cli(data_directory, "roster", host_link).stdout))
    return {row["name"]: row["pin"] for row in rows}


def test_pasted_roster_and_sign_in_by_taps(harness):
    harness.start_server()
    send_answers(teacher := harness.open_page(), "1", "Teacher", "5", "2", "cat, lion", "1")
    link = get_room_link(teacher)
    send_answers(teacher, "Pupils", "Add pupils")
    teacher.locator("textarea").fill("Jo, Red\nChristopher Williams, Blue")
    teacher.get_by_role("button", name="Use these names").click()
    wait_for_text(teacher, "Group Blue: Christopher Williams")
    send_answers(teacher, "y", "PINs", "y")
    pin = teacher.locator("tr", has_text="Christopher").locator("td").last.text_content().strip()

    tablet = harness.open_page(link, PHONE)
    wait_for_text(tablet, "Who is playing?")
    tablet.get_by_role("button", name="Christopher Williams").tap()
    wait_for_text(tablet, "Hello, Christopher Williams!")
    tap_keys(tablet, *pin)
    expect(tablet.locator("#answer")).to_have_css("-webkit-text-security", "disc")
    tap_keys(tablet, "Enter")
    wait_for_text(tablet, "Lives")
    assert pin not in tablet.evaluate("JSON.stringify([sessionStorage, localStorage, location.href])")

    sent_frames = []
    tablet.on("websocket", lambda socket: socket.on("framesent", sent_frames.append))
    harness.restart_server()
    wait_for_text(tablet, "Lives")
    assert sent_frames == []
    send_answers(teacher, "", "Back", "New words", "My words")
    expect(teacher.locator("textarea")).to_have_value("")
    send_answers(teacher, "owl, bat", "Hangman")
    wait_for_text(tablet, "Who is playing?")
    assert pin not in "".join(harness.frames_by_page[tablet]) + harness.server.log.read_text()


def test_host_and_roster_commands(server, data_directory, tmp_path):
    (roster := tmp_path / "class.csv").write_text("name,group\nJo,Red\nZoë,Blue", "cp1252")
    output = run_cli(data_directory, "host", server.url, "--game", "ufo", "--title", "Owls", "--roster", roster).stdout
    host_link = output.split()[-1]
    pins = load_pins(data_directory, host_link)
    assert [*pins] == ["Jo", "Zoë"]
    roster.write_text("Jo\nBen\njo")
    rejected = run_cli(data_directory, "host", host_link, "--roster", roster)
    assert (rejected.returncode, "line 3, 'jo'" in rejected.stderr) == (1, True)
    roster.write_text("Jo\nBen")
    assert "merge them: Zoë" in run_cli(data_directory, "host", host_link, "--roster", roster).stderr
    assert load_pins(data_directory, host_link).items() > pins.items()
    player = run_cli(tmp_path / "pupil", "join", host_link.partition("#")[0], stdin_text=f"Jo\n{pins['Jo']}\n")
    assert ("Owls" in player.stdout, "Guess" in player.stdout, pins["Jo"] in player.stdout) == (True, True, False)
