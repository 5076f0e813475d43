"""The bytes that the server sends to the page: for its first load, and for each guess."""

import re
from collections import defaultdict
from random import Random

from tests.support.drivers import create_app_context, start_browser_flow
from wordarcade.server.messages import PageEncoder
from wordarcade.ui.blocks import RoundLost, RoundWon

ANSWERS_BY_GAME = {"Hangman": ("1",), "UFO": ("2",), "Word Challenge": ("3", "1", "7")}
COMMON_LETTERS = "etaoinshrdlcumwfgypbvkjxqz"
SEVEN_LETTER_WORDS = (
    "morning kitchen picture library weather holiday chicken brother example country monster dolphin "
    "blanket pumpkin giraffe"
)


async def measure_first_load(session, url):
    """Return the compressed size of the page and of each file that it or its manifest links to, by path."""
    response = await session.get(url)
    sizes = {"/": response.content_length}
    paths = re.findall(r'<(?:link|script) [^>]*(?:href|src)="([^"]+)"', await response.text())
    paths += [icon["src"] for icon in (await (await session.get(f"{url}/manifest.webmanifest")).json())["icons"]]
    for path in paths:
        async with session.get(url + path, raise_for_status=True) as response:
            sizes[path] = response.content_length
    return sizes


def iter_guess_prompts(database, game, round_count):
    """Play first rounds of `game`, winning every second one if it lasts. Yield the prompts around each guess."""
    context, rng = create_app_context(database), Random(1)
    for number in range(round_count):
        driver = start_browser_flow(context, device=f"{game} {number}")
        driver.send_answers("1", f"Player {number}", *ANSWERS_BY_GAME[game])
        with database.transaction() as sql:
            [secret] = sql.execute("SELECT secret FROM rounds WHERE device = ?", (f"{game} {number}",)).fetchone()
        guesses = SEVEN_LETTER_WORDS.split() if game == "Word Challenge" else list(COMMON_LETTERS)
        guesses = rng.sample(guesses, len(guesses))
        if number % 2:
            guesses.insert(rng.randrange(len(guesses) if game == "Word Challenge" else 8), secret)
        round_id = driver.prompt.round_id
        while driver.prompt.round_id == round_id:
            previous = driver.prompt
            driver.send_answers(guesses.pop(0))
            yield previous, driver.prompt


def measure_guess_sizes(prompt_pairs, picture_size):
    """Return the sizes of the replies in bytes, under "guess", "win" and "loss"."""
    sizes = defaultdict(list)
    for previous, prompt in prompt_pairs:
        (encoder := PageEncoder(picture_size, accepts_deflate=True)).encode_reply(previous)
        event_types = set(map(type, prompt.page.events))
        outcome = "win" if RoundWon in event_types else "loss" if RoundLost in event_types else "guess"
        sizes[outcome].append(len(encoder.encode_reply(prompt)))
    return sizes
