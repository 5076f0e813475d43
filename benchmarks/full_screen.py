"""The full screen: from a key to the first frame of its guess, and the processor share while idle (Linux)."""

from pathlib import Path
from time import perf_counter

from benchmarks.measure import format_latencies, report
from tests.support.drivers import PtyDriver, ServerProcess, get_latest_secret
from tests.support.terminals import END_OF_FRAME, TRUE_COLOR
from wordarcade.core.text import ENGLISH_LETTERS
from wordarcade.words.word_list import BUILTIN_WORDS

SIZES = (80, 24), (200, 55)
ROUND_COUNT = 4
IDLE_SECONDS = 5


def wait_for_silence(terminal):
    """Wait for the end of an animation, whose frames need not all differ."""
    while terminal.receive(0.15):
        pass


def time_first_frame(terminal, guess):
    terminal.type(guess)
    wait_for_silence(terminal)
    start = perf_counter()
    terminal.type("\r")
    output = b""
    while END_OF_FRAME not in output:
        output += terminal.receive(5)
    milliseconds = (perf_counter() - start) * 1000
    wait_for_silence(terminal)
    return milliseconds


def list_guesses(game, secret):
    """Return hits and misses that do not end the round."""
    if game == "challenge":
        return [word for word in BUILTIN_WORDS.get_lexicon(len(secret)).words[:6] if word != secret][:5]
    return [*sorted(set(secret))[:2], *[letter for letter in ENGLISH_LETTERS if letter not in secret][:3]]


def read_processor_seconds(process):
    threads = Path(f"/proc/{process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def measure_idle_share(terminal):
    wait_for_silence(terminal)
    start_seconds = read_processor_seconds(terminal.process)
    terminal.receive(IDLE_SECONDS)
    return f"{(read_processor_seconds(terminal.process) - start_seconds) / IDLE_SECONDS:.2%} of a core"


def run(directory):
    for size in SIZES:
        for game in ("hangman", "ufo", "challenge"):
            times = []
            for number in range(ROUND_COUNT):
                arguments = "play", game, "--name", f"p{size[0]}n{number}"
                with PtyDriver(directory / "local", *arguments, size=size, **TRUE_COLOR) as terminal:
                    terminal.wait_for_text("Guess >")
                    guesses = list_guesses(game, get_latest_secret(directory / "local"))
                    times += (time_first_frame(terminal, guess) for guess in guesses)
            report(f"first frame, {game}, {size[0]}x{size[1]}", format_latencies(times))
    with ServerProcess(directory / "server") as server:
        for label, arguments in (("idle after a guess", ()), ("idle after a guess, join", ("join", server.url))):
            with PtyDriver(directory / "idle", *arguments, size=SIZES[-1], **TRUE_COLOR) as terminal:
                terminal.wait_for_text("Start Game")
                terminal.type("1\rAnn\r1\r")
                terminal.wait_for_text("Guess >")
                time_first_frame(terminal, "e")
                report(label, measure_idle_share(terminal))
