"""A prompt of every kind, recorded from flows in this process, and a window in which the real page renders them."""

from contextlib import closing
from datetime import date

from tests.support.daily import finish_daily_round, open_session, win_daily_rounds
from tests.support.drivers import (
    create_app_context,
    create_word_list,
    extract_room_code,
    start_browser_flow,
    wait_until,
)
from tests.support.rooms import advance_room_time, play_all_words
from wordarcade.core.rounds import WordEntry
from wordarcade.i18n import SOURCE_LOCALE, get_locale, gettext
from wordarcade.server.messages import PageEncoder
from wordarcade.storage.sqlite import SQLite
from wordarcade.ui.flow import ROOM_UPDATED

NAME = "Wilhelmina"
HINT = "As long as the longest hint that is among the arcade's words."
SEVEN_LETTER_WORDS = "morning kitchen picture library weather holiday chicken brother example country monster dolphin"
EIGHT_LETTER_WORDS = (
    "mountain elephant birthday computer dinosaur football hospital language sandwich umbrella question shoulder"
)


class ScreenRecorder:
    """Plays the flows, and records in `screens` the prompt of each named screen."""

    def __init__(self, database):
        self.context, self.screens = create_app_context(database), {}

    def record(self, name, driver, text, *answers):
        driver.send_answers(*answers)
        assert text in driver.text or get_locale() != SOURCE_LOCALE
        self.screens[name] = driver.prompt

    def start_game(self, word, *answers, name=NAME, board=None):
        driver = start_browser_flow(
            self.context, create_word_list(WordEntry(word, HINT, "vegetables"), name=board or word[:7]), device=word
        )
        driver.send_answers("1", name, *answers)
        return driver

    def deliver_update(self, driver, code):
        self.context.rooms.snapshots.poll_versions([code])
        driver.send_answers(ROOM_UPDATED)
        return driver

    def record_letter_games(self):
        for number in range(5):
            self.start_game("cat", "1", "cat", name=f"Leader {number}", board="full")
        self.record("hangman", driver := self.start_game("photosynthesis", "1", board="full"), "Lives: 6")
        self.record("hangman miss", driver, "Lives: 5", "o", "z")
        self.record("hangman hint", driver, "Hint:", *"qxjk?")
        self.record("hangman lost", driver, "Leader 4", "v")
        self.record("highscores", driver, "Leader 4", "3")
        self.record("ufo", driver := self.start_game("planet", "2"), "Midnight")
        self.record("ufo words", driver, "page 1 of", "e", "z", "a")
        self.record("ufo hint", driver, "Hint:", "?")
        self.record("ufo won", driver, "Top 5", "planet")
        self.record("statistics", driver, "Best run", "/menu", "5")
        self.record("phrase", driver := self.start_game("the quick brown fox jumps over", "1"), "Hint:", "o", "?")
        self.record("phrase lost", driver, "The word was", "/giveup")
        self.record("russian", self.start_game("достопримечательность", "1"), "Hint:", "я", "?")
        self.record(
            "evil", start_browser_flow(self.context, device="evil"), "dodges", "7", "1", "evil", "1", NAME, "2", *"eaio"
        )
        self.record("hebrew", self.start_game("שלום", "1"), "Hint:", "מ", "?")

    def record_word_games(self):
        self.record("challenge", driver := self.start_game("blanket", "3", "1", ""), "Guesses left: 15")
        self.record("few clues", driver, "Guesses left: 13", *SEVEN_LETTER_WORDS.split()[:2])
        self.record("challenge clues", driver, "Guesses left: 3", *SEVEN_LETTER_WORDS.split()[2:])
        self.record("challenge marks", driver, "Marked in", "-mo +a t7")
        self.record("challenge hint", driver, "Hint:", "?")
        self.record(
            "hint unmarked", self.start_game("bracket", "3", "1", ""), "Hint:", *SEVEN_LETTER_WORDS.split(), "?"
        )
        self.record("challenge lost", driver, "Top 5", "/giveup")
        self.record("review", driver, "Verdict", "/review")
        driver = start_browser_flow(self.context, device="keen")
        self.record("evil clues", driver, "dodges", "7", "1", "evil", "1", NAME, "3", "1", "5", "house", "plant")
        self.record("secret", driver := self.start_game("those", "3", "3", "5"), "your secret")
        self.record("computer", driver, "Computer found it", "jazzy")
        self.record("duel", driver, "To beat", "", "crane", "moist")
        self.record(
            "swap", self.start_game("these", "3", "2", "Maximilian", "5"), "look away", "jazzy", "crane", "jazzy"
        )
        self.record(
            "look", start_browser_flow(self.context, create_word_list("rhythm"), device="look"), "Look:", "1", NAME, "4"
        )
        self.record("practice", driver := self.start_game("because", "4"), "Clue:")
        self.record("practice missed", driver, "Typed:", "becuase")

    def record_menus(self):
        self.record("menu", driver := start_browser_flow(self.context), "Welcome")
        self.record("name", driver, "your name", "1")
        self.record("games", driver, "Which game", NAME)
        self.record("difficulty", driver, "How hard", "/menu", "7", "1")
        self.record("categories", driver, "Vegetables", "/menu", "7", "2")
        self.record("rules", driver, "Scoring", "/menu", "2")
        self.record("today", driver, "One attempt", "/menu", "4", "")
        self.record("daily lost", driver, "Par is", "", "/giveup")
        self.record("card", driver, "over par", "", "/giveup", "", "/giveup", "")

    def record_history(self):
        win_daily_rounds(self.context, today := date.today(), 9, device="regular", game_keys=["hangman", "ufo"])
        finish_daily_round(open_session(self.context, today, "Bob"), "hangman", today, miss_count=3)
        driver = start_browser_flow(self.context, device="regular")
        self.record("personal menu", driver, "Past days", "1", "Ann", "1", "z", "/menu")
        self.record("options", driver, "High contrast", "7")
        self.record("calendar", driver, "Choose a day", "/menu", "p")
        self.record("charts", driver, "including you", "/menu", "4", "Ann", "3", "/giveup", "/menu", "4", "Ann")
        self.record("past rounds", driver, "UFO", "/menu", "6", "/rounds")

    def record_timed_race(self):
        host = start_browser_flow(self.context, device="starter")
        host.send_answers("1", "Host", "5", "My words", "cat, lion", "/minutes", "3", "Hangman")
        code = extract_room_code(host)
        racers = [start_browser_flow(self.context, device=name, resume_token=f"room:{code}") for name in "abc"]
        for racer, name in zip(racers, (NAME, "Maximilian", "Ann"), strict=True):
            racer.send_answers(name)
        self.record("lobby", self.deliver_update(racers[0], code), "3 players")
        self.record("start", self.deliver_update(host, code), "Starts in", "Start")
        advance_room_time(self.context.store.database, seconds=10)
        self.record("timed round", self.deliver_update(racers[0], code), "Time left", "z")
        for racer in racers:
            play_all_words(self.deliver_update(racer, code))
        advance_room_time(self.context.store.database, minutes=4)
        self.record("podium", self.deliver_update(host, code), "Ann")
        self.record("race result", self.deliver_update(racers[0], code), "Ann")

    def record_rally(self):
        ann = start_browser_flow(self.context, device="server")
        self.record("rally word", ann, "Rally", "1", NAME, "5", "Rally")
        self.record("rally invitation", ann, "Room:", "otter", "", "Hangman")
        bob = start_browser_flow(self.context, device="receiver", resume_token=f"room:{extract_room_code(ann)}")
        self.record("rally", bob, "Turn: 1", "Maximilian", "otter", "")

    def record_lesson(self):
        self.record("together", host := start_browser_flow(self.context, device="host"), "My words", "1", "Host", "5")
        self.record("upload", host, "give a list", "My words")
        self.context.rooms.uploads.save(
            "host", "\n".join(f"{word} - {HINT}" for word in EIGHT_LETTER_WORDS.split()).encode()
        )
        self.record("list", host, "12 words", "/upload")
        self.record("empty overview", host, "Room:", "UFO")
        code = extract_room_code(host)
        for number in range(35):
            pupil = start_browser_flow(self.context, device=str(number), resume_token=f"room:{code}")
            pupil.send_answers(f"{NAME[:8]}{number}", *EIGHT_LETTER_WORDS.split()[:6], "/giveup", "")
        self.record("overview", self.deliver_update(host, code), f"{NAME[:8]}34")
        self.record("results", host, "Hardest words", "Results")
        self.record("hardest", host, "played by", "Hardest words")
        self.record("guesses", host, "Guesses of", "", f"{NAME[:8]}1")
        self.record("member menu", host, "another device", "", "Back", f"{NAME[:8]}1")
        self.record("host link", host, "Whoever has", "Back", "Host link")
        self.record("race", self.deliver_update(pupil, code), "Hint:", "e", "a", "?")
        self.record("race lost", pupil, "The word was", "/giveup")
        while pupil.prompt.prompt_id != "room.standings":
            pupil.send_answers("/giveup" if pupil.prompt.text == gettext("Guess") else "")
        self.record("standings", pupil, "of 35")

    def record_one_word_room(self):
        ann = start_browser_flow(self.context, device="ann")
        self.record("one word", ann, f"lion - {HINT}", "1", NAME, "5", "My words", "lion", HINT)
        ann.send_answers("Hangman")
        self.record(
            "join",
            bob := start_browser_flow(self.context, device="bob", resume_token=f"room:{extract_room_code(ann)}"),
            "your name",
        )
        self.record("send back", bob, "Send one back", "Maximilian", "lion", "")

    def record_room_duel(self):
        ann = start_browser_flow(self.context, device="duellist")
        self.record("invitation", ann, "locked", "1", NAME, "5", "Duel", "8", "absolute")
        code = extract_room_code(ann)
        (bob := start_browser_flow(self.context, device="rival", resume_token=f"room:{code}")).send_answers(
            "Maximilian", "calendar"
        )
        self.record("room duel begun", self.deliver_update(ann, code), "no guesses yet")
        bob.send_answers("treasure", "absolute")
        self.record("room duel", self.deliver_update(ann, code), "Guesses: 12", *EIGHT_LETTER_WORDS.split())
        self.record("room duel over", ann, "Rematch", "calendar")


def record_all_screens(directory):
    with closing(SQLite(directory / "screens.db")) as database:
        recorder = ScreenRecorder(database)
        for record_screens in (
            recorder.record_letter_games,
            recorder.record_word_games,
            recorder.record_menus,
            recorder.record_history,
            recorder.record_timed_race,
            recorder.record_rally,
            recorder.record_lesson,
            recorder.record_one_word_room,
            recorder.record_room_duel,
        ):
            record_screens()
        return recorder.screens


class InterceptedWindow:
    """The page, with its WebSocket intercepted so that a test supplies the messages."""

    def __init__(self, page, url, screens):
        self.page, self.screens, sockets = page, screens, []
        page.route_web_socket("**/play*", lambda socket: sockets.append(socket))
        page.goto(url)
        [self.socket] = wait_until(lambda: page.title() and sockets)  # Playwright dispatches events only during a call

    def show(self, name):
        self.show_prompt(self.screens[name].without_events())

    def show_prompt(self, prompt):
        encoder = PageEncoder("huge" if "huge" in self.socket.url else "large")
        self.send(encoder.encode_reply(prompt).decode())

    def send(self, message):
        self.page.evaluate(WATCH_TITLE_SCRIPT)
        self.socket.send(message)
        self.page.evaluate("window.rendered")

    def iter_screens(self):
        for name in self.screens:
            self.show(name)
            yield name

    def list_clipped(self, selector):
        return self.page.locator(selector).evaluate_all(LIST_CLIPPED_SCRIPT)

    def get_boxes(self, selector):
        return self.page.locator(selector).evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")

    def measure_min_size(self, selector):
        return round(min(min(box["width"], box["height"]) for box in self.get_boxes(selector) if box["width"]))


# Sets `window.rendered` to a promise that resolves once the next message has been laid out.
WATCH_TITLE_SCRIPT = """() => {
    const title = document.getElementById("title");
    title.textContent = "";
    window.rendered = new Promise((resolve, reject) => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(resolve));
        });
        observer.observe(title, {childList: true});
        setTimeout(() => reject(new Error("The page did not render the message within 30 s")), 30000);
    });
}"""
# Returns the text of the elements that are hidden, or clipped by the viewport, a scroll container or its indicator.
LIST_CLIPPED_SCRIPT = """all => all.filter(element => {
    const box = element.getBoundingClientRect();
    const cuts = frame => {
        const {top, right, bottom, left} = frame.getBoundingClientRect();
        const heightOf = sign => parseFloat(getComputedStyle(frame, sign).height) || 0;
        const [above, below] = [heightOf("::before"), heightOf("::after")];
        return Math.max(top + above - box.top, box.right - right, box.bottom - bottom + below, left - box.left) > 1.5;
    };
    const frames = [...document.querySelectorAll("body, #screen, #page > .list")];
    return !box.height || frames.some(frame => frame.contains(element) && cuts(frame));
}).map(element => element.textContent)"""
