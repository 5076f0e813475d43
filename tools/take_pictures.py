"""Play the game in a pseudo-terminal and in Chromium, and take the README's recording and pictures: `make pictures`."""

import shutil
import tempfile
from base64 import b64encode
from itertools import pairwise
from pathlib import Path
from time import monotonic

import pyte
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.drivers import ROOT, ServerProcess
from tests.support.terminals import END_OF_FRAME, TRUE_COLOR, EmulatedScreen, MouseTerminal
from tools.screen_images import render_screen

ROOM_WORDS = {4: "moon", 5: "comet", 6: "rocket", 7: "eclipse", 8: "asteroid"}
RECORDING_SIZE = 120, 36
MIN_FRAME_MILLISECONDS = 60
GIF_COLOR_COUNT = 96


def list_keystrokes(word, pause_seconds):
    return [*((letter, 0.12) for letter in word), ("\r", pause_seconds)]


# The line of the word list, the keys that are typed before the recording, and the keys with the seconds after each.
SCENES = [
    (
        "crater,A bowl left by a meteorite.,space",
        "7\rOne-key guesses\rPlayer\r/menu\r",
        [("", 1.2), ("\r\r", 0.5), ("\x1b[B", 0.4), ("\r", 1), *((letter, 0.75) for letter in "esoanrit"), ("c", 2.6)],
    ),
    (
        "comet,It has a tail of dust and ice.,space",
        "1\r\r3\r1\r\r",
        [
            ("", 0.5),
            *(key for word in ("stair", "mount", "cover") for key in list_keystrokes(word, 0.9)),
            *list_keystrokes("comet", 2.6),
        ],
    ),
]


def write_word_list(directory, line):
    (path := directory / "space.csv").write_text(f"{line}\n")
    return path


def record_scene(directory, line, setup_keys, keystrokes):
    """Play in real time, and return each chunk of output with the seconds at which it arrived."""
    arguments = "--words", write_word_list(directory, line)
    with MouseTerminal(directory / "player", *arguments, size=RECORDING_SIZE, **TRUE_COLOR) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type(setup_keys)
        while terminal.receive(1):
            pass
        chunks, start = [(0, terminal.output)], monotonic()
        for keys, seconds in keystrokes:
            terminal.type(keys)
            deadline = monotonic() + seconds
            while (remaining_seconds := deadline - monotonic()) > 0:
                if data := terminal.receive(remaining_seconds):
                    chunks.append((monotonic() - start, data))
        return [*chunks, (monotonic() - start, b"")]


def render_frames(chunks):
    """Yield the image and the duration in milliseconds of each complete frame that is visible for long enough."""
    stream, start_seconds = pyte.ByteStream(screen := EmulatedScreen(*RECORDING_SIZE)), 0
    for (_, data), (end_seconds, _) in pairwise(chunks):
        stream.feed(data)
        milliseconds = round(1000 * (end_seconds - start_seconds), -1)
        if data.endswith(END_OF_FRAME) and milliseconds >= MIN_FRAME_MILLISECONDS:
            yield render_screen(screen), milliseconds
            start_seconds = end_seconds


def save_recording(directory, path):
    images, durations = zip(
        *(frame for scene in SCENES for frame in render_frames(record_scene(directory, *scene))), strict=True
    )
    samples = images[:: len(images) // 12]
    sheet = Image.new("RGB", (images[0].width, images[0].height * len(samples)))
    for index, image in enumerate(samples):
        sheet.paste(image, (0, index * image.height))
    palette = sheet.quantize(
        GIF_COLOR_COUNT, Image.Quantize.FASTOCTREE
    )  # one for all frames, so that only changes are stored
    first, *others = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(path, save_all=True, append_images=others, duration=durations, loop=0)


def save_still(directory, path):
    arguments = "play", "hangman", "--name", "Player", "--words", write_word_list(directory, SCENES[0][0])
    with MouseTerminal(directory / "home", *arguments, **TRUE_COLOR) as terminal:
        terminal.wait_for_text("Guess >")
        terminal.type("e\rs\ro\ri\rn\ra\r")
        while data := terminal.receive(1):
            terminal.stream.feed(data)
        render_screen(terminal.screen).save(path, optimize=True)


def render_room_html(browser):
    def open_page(width, path, *answers):
        page = browser.new_context(color_scheme="dark", viewport={"width": width, "height": 600}).new_page()
        page.goto(f"http://arcade.example{path}")
        page.locator("#commands").wait_for(state="attached")
        send_answers(page, *answers)
        return page

    def send_answers(page, *answers):
        for answer in answers:
            page.wait_for_timeout(300)
            page.keyboard.type(f"{answer}\n")
        page.wait_for_timeout(500)

    host = open_page(900, "/", "1", "Teacher", "5", "2", ", ".join(ROOM_WORDS.values()), "1")
    path = "/r/" + host.locator(".code").text_content()
    for number, word_count in enumerate((5, 4, 4, 3, 2, 2, 1, 3), 1):
        pupil = open_page(340, path, f"Pupil {number}")
        for turn in range(word_count):
            word = ROOM_WORDS[pupil.locator(".word b").count()]
            send_answers(pupil, "/giveup" if (number + turn) % 5 == 0 else word, "")
    send_answers(pupil, *"eso")
    pupil.wait_for_timeout(1500)
    images = (b64encode(page.screenshot()).decode() for page in (host, pupil))
    tags = "".join(f'<img style="border-radius:10px" src="data:image/png;base64,{image}">' for image in images)
    return f'<div style="display:flex; gap:12px; width:max-content">{tags}</div>'


def main(directory):
    save_recording(directory, ROOT / "docs" / "play.gif")
    save_still(directory, ROOT / "docs" / "terminal.png")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(color_scheme="dark", viewport={"width": 1000, "height": 690})
        with ServerProcess(directory / "home") as server:
            resolver_argument = (
                f"--host-resolver-rules=MAP arcade.example 127.0.0.1:{server.port}"  # for a link like a real one
            )
            with playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=[resolver_argument, "--no-proxy-server"]
            ) as room_browser:
                page.set_content(render_room_html(room_browser))
        page.locator("div").screenshot(path=ROOT / "docs" / "room.png", omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        main(Path(directory))
