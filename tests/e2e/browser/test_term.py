"""A class's term in Chromium. Every report must equal a record of what was played, kept by the simulated pupils."""

import asyncio
import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from hashlib import sha256

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.browser import DESKTOP, PHONE, get_room_link, inflate_frame, send_answers, wait_for_text
from tests.support.drivers import WebSocketClient, create_client_session, run_cli
from tests.support.term import create_term
from wordarcade.storage.sqlite import SQLite

GROUP_BY_NAME = {
    "Ann": "Red",
    "Christopher": "Blue",
    "Dev": "Red",
    "Eve": "Blue",
    "Jo": "Red",
    "Maya": "Blue",
    "Zoë": "Red",
}
TABLET_USERS, DECLINING_PUPIL = ("Ann", "Christopher"), "Maya"
ABSENCE, LATE_JOIN = ("Eve", 4), ("Zoë", 3)
TYPO_WEEK, TYPO, CORRECTION = 3, "freind", "friend"
WORD_GROUPS = "", "", "Red", "Blue"
WEEKS = {
    1: ("island", "because", "cat", "necessary"),
    2: ("school", "people", "dog", "separate"),
    3: (TYPO, "answer", "hen", "rhythm"),
    4: ("castle", "believe", "pig", "occasion"),
    5: ("knight", "minute", "fox", "privilege"),
    6: ("doctor", "autumn", "owl", "embarrass"),
}
MISS_COUNTS = {DECLINING_PUPIL: (0, 0, 0, 1, 2, 3), "Ann": (1, 0, 0, 1, 0, 0), "Dev": (0, 1, 1, 0, 1, 0)}  # by week
PAPER_FORMATS = "A4", "Letter"
PRIVATE_PATHS = (
    "results.csv",
    "summary.csv",
    "roster.csv",
    *(f"print/{name}" for name in ("slips", "list", "overview", "reports")),
)
READ_ROWS_SCRIPT = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"


class TermRecord:
    """Plays for the pupils, and records each first attempt. It uses nothing from the server but the clues."""

    def __init__(self):
        self.words = {week: list(words) for week, words in WEEKS.items()}
        self.attempts = {}  # by name, week and word: the misspelling, or "" if the first attempt was correct

    def list_words(self, name, week):
        return [
            word
            for word, group in zip(self.words[week], WORD_GROUPS, strict=True)
            if group in ("", GROUP_BY_NAME[name])
        ]

    def format_list(self, week):
        rows = [f"{word},Number {week}-{index},{WORD_GROUPS[index]}" for index, word in enumerate(self.words[week])]
        return "\n".join(["word,hint,group", *rows])

    def correct_typo(self):
        self.words[TYPO_WEEK][0] = CORRECTION
        self.attempts = {key: text for key, text in self.attempts.items() if key[2] != TYPO}

    def choose_answer(self, name, week, prompt, text):
        """Return None once the pupil has finished. Each misspelling is unique to its pupil."""
        if not prompt.startswith("Spell"):
            return "" if prompt.startswith("Press Enter") else None
        clue_week, index = map(int, re.search(r"Number (\d)-(\d)", text).groups())
        if (key := (name, week, word := self.words[clue_week][index])) in self.attempts:
            return word
        missed_words = self.list_words(name, week)[::-1][: MISS_COUNTS.get(name, [0] * len(WEEKS))[week - 1]]
        is_missed = word in missed_words or word == TYPO or (name == DECLINING_PUPIL and clue_week != week)
        self.attempts[key] = f"{word}{format_marker(name)}" if is_missed else ""
        return self.attempts[key] or word

    def get_score(self, name, week, *, is_review=False):
        """Return the counts of correct and of finished words."""
        texts = [
            text
            for (*key, word), text in self.attempts.items()
            if key == [name, week] and (word not in self.list_words(name, week)) == is_review
        ]
        return texts.count(""), len(texts)

    def get_total(self, name):
        return tuple(map(sum, zip(*(self.get_score(name, week) for week in WEEKS), strict=True)))

    def format_overview_row(self, name):
        correct_count, finished_count = self.get_total(name)
        cells = [
            "abs"
            if (name, week) == ABSENCE
            else "{}/{}".format(*self.get_score(name, week))
            if has_joined(name, week)
            else ""
            for week in WEEKS
        ]
        trend, absences = "↓" if name == DECLINING_PUPIL else "→", "1" if name == ABSENCE[0] else ""
        return [name, f"{correct_count / finished_count:.0%}", trend, absences, *cells]


def format_marker(name):
    return f"qq{name[:2].lower()}"


def has_joined(name, week):
    return name != LATE_JOIN[0] or week >= LATE_JOIN[1]


def assert_private(text, name, pins):
    """`text` is all that was sent to the pupil `name`."""
    assert not re.search("|".join(rf"\b{pin}\b" for pin in pins.values()), text)
    assert set(re.findall("qq..", text)) <= {format_marker(name)}
    assert not re.search("Place:|Top:|Falling|Absent", text)


class RecordingClient(WebSocketClient):
    received_text = ""

    async def receive_message(self):
        text = await super().receive_message()
        self.received_text += json.dumps(self.message)
        return text


def play_by_sockets(link, record, names, week, pins):
    """Each pupil has a new device. This needs a thread, since Playwright occupies this thread's event loop."""
    url, code = link.split("/r/")

    async def play(session, name):
        await (client := RecordingClient(session)).connect(url, f"?room={code}")
        await client.send_answers(name, pins[name])
        while (answer := record.choose_answer(name, week, client.message["prompt"], client.text)) is not None:
            await client.send_answers(answer)
        assert "{} of {} right first time".format(*record.get_score(name, week)) in client.text
        assert_private(client.received_text, name, pins)

    async def play_all():
        async with create_client_session() as session:
            await asyncio.gather(*(play(session, name) for name in names))

    with ThreadPoolExecutor(1) as executor:
        executor.submit(asyncio.run, play_all()).result()


def play_on_tablet(tablet, frames, record, name, week, pins):
    """The tablet has stayed open since another pupil used it."""
    expect(tablet.locator("main")).to_contain_text("Who is playing?")
    frames.clear()
    tablet.get_by_role("button", name=name).tap()
    expect(tablet.locator("main")).to_contain_text(f"Hello, {name}!")
    tablet.locator("#answer").focus()
    answer = pins[name]
    while answer is not None:
        send_answers(tablet, answer)
        answer = record.choose_answer(
            name, week, tablet.locator("#prompt").text_content(), tablet.locator("#page").text_content()
        )
    assert_private("".join(frames), name, pins)


def paste_list(page, text):
    page.locator("textarea").fill(text)
    page.locator(".upload-submit").press("Enter")  # a second click there would be ignored as a double tap
    expect(page.locator("textarea")).to_have_count(0)
    page.locator("#answer").focus()


def print_link(page, label):
    """Follow a link, and return the text of each sheet, which must be the same on A4 and on Letter."""
    with page.context.expect_page() as event:
        page.get_by_role("link", name=label, exact=True).press("Enter")
    with closing(event.value) as printout:
        printout.wait_for_load_state()
        assert re.fullmatch(r"http://[\d.:]+/r/\w{6}/print/[a-z]+(\?(set=\d|pupil=\w{12}))?", printout.url)
        a4, letter = (
            [
                " ".join(sheet.extract_text().split())
                for sheet in PdfReader(io.BytesIO(printout.pdf(format=paper))).pages
            ]
            for paper in PAPER_FORMATS
        )
    page.locator("#answer").focus()
    assert a4 == letter
    assert not re.search("Print|projector|Choose|/back", "".join(a4))
    return a4


def download_csv(page, label):
    with page.expect_download() as event:
        page.get_by_role("link", name=label).press("Enter")
    page.locator("#answer").focus()
    return list(csv.DictReader(io.StringIO(event.value.path().read_text("utf-8-sig"))))


def add_pupils(teacher, names, link):
    """Return the PINs on the printed slips."""
    send_answers(teacher, "Pupils", "Add pupils")
    paste_list(teacher, "\n".join(["name,group", *(f"{name},{GROUP_BY_NAME[name]}" for name in names)]))
    send_answers(teacher, "y", "PINs", "y")
    [slips] = print_link(teacher, "Print the slips")
    send_answers(teacher, "", "Back")
    pins = dict(re.findall(r"(\w+) PIN (\d{6})", slips))
    assert slips.replace(" ", "").count(link) == len(pins)
    return pins


def give_words(teacher, record, week):
    paste_list(teacher, record.format_list(week))
    send_answers(teacher, "/title", f"Week {week}", "/date", f"2027-02-{week:02}", "Practice")


def test_reports_equal_what_was_played(harness):
    record, started_at = TermRecord(), datetime.now(UTC).replace(microsecond=0)
    teacher = harness.start_server().open_page()
    send_answers(teacher, "1", "Teacher", "Play Together", "My words")
    give_words(teacher, record, 1)
    link = get_room_link(teacher)
    pins = add_pupils(teacher, [name for name in GROUP_BY_NAME if has_joined(name, 1)], link)
    projector, projected_frames = teacher.context.new_page(), []
    projector.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda frame: projected_frames.append(inflate_frame(frame))),
    )
    projector.goto(link)
    tablets = [harness.open_page(link, PHONE) for _ in TABLET_USERS]

    for week in WEEKS:
        if week == LATE_JOIN[1]:
            pins = add_pupils(teacher, [LATE_JOIN[0]], link)
        if week > 1:
            send_answers(teacher, "New words", "My words")
            give_words(teacher, record, week)
        if week == TYPO_WEEK:
            play_by_sockets(link, record, ["Dev", "Maya"], week, pins)
            send_answers(teacher, "Sets", "Week 3", "Edit words", TYPO, f"Make it {CORRECTION}", "y", *["/back"] * 3)
            record.correct_typo()
        names = [name for name in pins if name not in TABLET_USERS and (name, week) != ABSENCE]
        send_answers(teacher, "Results")
        play_by_sockets(link, record, names, week, pins)
        tablets.reverse()
        for tablet, name in zip(tablets, TABLET_USERS, strict=True):
            play_on_tablet(tablet, harness.frames_by_page[tablet], record, name, week, pins)
        for name in (*names, *TABLET_USERS):  # the open screen has followed them
            total = teacher.get_by_role("row").filter(has_text=name).locator("td").first
            expect(total).to_have_text("{}/{}".format(*record.get_score(name, week)))
        send_answers(teacher, "Back")

    check_results(teacher, record, started_at)
    send_answers(teacher, "Host link")
    host_link = teacher.locator(".copyable-text pre").text_content()
    send_answers(teacher, "")
    summary = run_cli(harness.data_directory.parent / "laptop", "results", host_link, "--summary").stdout
    check_progress(teacher, record, summary)
    for path in PRIVATE_PATHS:
        assert tablets[0].request.get(f"{link}/{path}").status == 403
        assert teacher.request.get(f"{link}/{path}").headers["cache-control"] == "no-store"
    assert teacher.request.get(f"{link}/print/list?set=7").status == 404
    expect(projector.locator("main")).to_contain_text("Week 6")
    secrets = [*pins.values(), *(word for words in record.words.values() for word in words if word != "answer")]
    assert not re.findall(
        rf"\b(?:{'|'.join(secrets)})\b|qq", "".join(projected_frames) + harness.server.log.read_text()
    )


def check_results(teacher, record, started_at):
    send_answers(teacher, "Results")
    wait_for_text(teacher, "Week 6")
    red_sheet, blue_sheet = print_link(teacher, "Print the list")
    assert red_sheet.endswith("Red, 6 Feb 2027 # Word Hint 1 doctor Number 6-0 2 autumn Number 6-1 3 owl Number 6-2")
    assert blue_sheet.endswith("2 autumn Number 6-1 3 embarrass Number 6-3")
    rows = download_csv(teacher, "All results as CSV")
    assert len(rows) == len(record.attempts)
    assert {(row["name"], int(row["set"]), row["word"]): row["wrong"] for row in rows} == record.attempts
    for row in rows:
        is_review = row["word"] not in record.list_words(row["name"], int(row["set"]))
        assert (row["review"], row["points"]) == (
            "yes" if is_review else "no",
            "0" if is_review or row["wrong"] else "10",
        )
        assert started_at <= datetime.fromisoformat(row["finished_at"]) <= datetime.now(UTC)
    send_answers(teacher, "Back")


def check_progress(teacher, record, command_output):
    send_answers(teacher, "Progress")
    wait_for_text(teacher, "2 may need help")
    expected_rows = [
        record.format_overview_row("Maya"),
        ["Falling: from 100% to 33% in the last 3 sets."],
        record.format_overview_row("Eve"),
        ["Absent for Week 4."],
        *(record.format_overview_row(name) for name in GROUP_BY_NAME if name not in ("Maya", "Eve")),
    ]
    assert teacher.locator("tbody tr:not(.totals)").evaluate_all(READ_ROWS_SCRIPT) == expected_rows
    [overview] = print_link(teacher, "Print this")
    assert " ".join(cell for row in expected_rows for cell in row if cell) in overview

    columns = "name", "set", "title", "date", "words", "finished", "correct_first_try"
    rows = download_csv(teacher, "Summary as CSV")
    assert tuple(rows[0])[: len(columns)] == columns
    assert [[row[column] for column in (*columns, "review_words", "review_correct_first_try")] for row in rows] == [
        [name, str(week), f"Week {week}", f"2027-02-{week:02}", "3", *map(str, counts)]
        for name in GROUP_BY_NAME
        for week in WEEKS
        for counts in [(*record.get_score(name, week)[::-1], *record.get_score(name, week, is_review=True)[::-1])]
    ]
    assert [(row["name"], int(row["set"])) for row in rows if row["status"] == "absent"] == [ABSENCE]
    assert any(row["review_words"] != "0" for row in rows)
    assert rows == list(csv.DictReader(io.StringIO(command_output)))

    reports = dict(zip(GROUP_BY_NAME, print_link(teacher, "Print reports"), strict=True))
    for name, report in reports.items():
        assert report.startswith(name)
        assert "In all: {} of {} right first time".format(*record.get_total(name)) in report
        for week in WEEKS:
            score = "absent" if (name, week) == ABSENCE else "{} of {}".format(*record.get_score(name, week))
            assert (f"Week {week} {week} Feb {score}" in report) == has_joined(name, week)
        assert set(re.findall(r"\w+qq..", report)) == {
            text for key, text in record.attempts.items() if key[0] == name and text
        }
    teacher.get_by_role("button", name="Maya").press("Enter")
    wait_for_text(teacher, "occasion: missed 3 times. Typed: occasionqqma ×3.")
    assert print_link(teacher, "Print this") == [reports["Maya"]]


@pytest.mark.parametrize("word_format", ["wordofsize{}", "the quick brown fox jumps over lazy dog {}"])
def test_class_of_35_fits_screen_and_paper(harness, data_directory, word_format):
    cookie, names = "a" * 32, [f"Alexandria White {number:03}" for number in range(35)]
    word_lists = [
        [word_format.format(f"{'abcdefghijkl'[week]}{letter}") for letter in "abcdefghijklmnopqrst"]
        for week in range(12)
    ]
    with closing(SQLite(data_directory / "word-arcade.db")) as database:
        code = create_term(database, names, word_lists, sha256(cookie.encode()).hexdigest()[:32]).code
    teacher = harness.start_server().open_page(profile=DESKTOP)
    teacher.context.add_cookies([{"name": "word_arcade", "value": cookie, "url": harness.server.url}])
    teacher.goto(f"{harness.server.url}/r/{code}")
    expect(teacher.locator("main")).to_contain_text("Progress")
    send_answers(teacher, "Results")
    expect(teacher.locator("tbody button")).to_have_count(len(names))
    script = "all => all.map(e => Math.max(e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth))"
    assert teacher.locator("#screen, .results-matrix").evaluate_all(script) == [0, 0]
    send_answers(teacher, "Back", "Pupils", "Title", "Year 4 Owls and Kestrels, Ms Okafor 2027", "PINs", "y")
    assert [sheet.count("Long PIN") for sheet in print_link(teacher, "Print the slips")] == [10, 10, 10, 5]
    send_answers(teacher, "", "Back", "Progress")
    assert len(print_link(teacher, "Print this")) == 2
    assert len(print_link(teacher, "Print reports")) == len(names)
