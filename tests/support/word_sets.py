"""A class that plays several word sets, on dates that the test controls."""

import re
from datetime import date, timedelta

from tests.support.drivers import extract_room_code, start_browser_flow
from tests.support.rooms import PLAY_TOGETHER, RoomFixture
from wordarcade.rooms.models import RosterEntry
from wordarcade.rooms.service import RoomService

WORD_BY_HINT = {
    **{"It purrs.": "cat", "It roars.": "lion", "It has stripes.": "tiger", "It hoots.": "owl", "It barks.": "dog"},
    **{"It moos.": "cow", "It neighs.": "horse", "It quacks.": "duck", "A pal.": "friend", "For coffee.": "café"},
}
HINT_BY_WORD = {word: hint for hint, word in WORD_BY_HINT.items()} | {"freind": "A pal."}


def build_list(words):
    """Return a CSV of `words`, such as `cat owl:Red`, where a colon precedes a word's groups."""
    rows = (token.partition(":") for token in words.split())
    return "word,hint,group\n" + "\n".join(f"{word},{HINT_BY_WORD[word]},{groups}" for word, _, groups in rows)


class ClassFixture(RoomFixture):
    today = date(2027, 1, 8)

    def start_flow(self, device, resume_token=""):
        return start_browser_flow(self.context, device=device, today=lambda: self.today, resume_token=resume_token)

    def open(self, words, game="Practice", *answers):
        self.host = self.start_flow("host")
        self.host.send_answers(*PLAY_TOGETHER)
        self.upload_list(words, *answers, game)
        self.code = extract_room_code(self.host)
        self.hosted_room = RoomService(self.context.rooms).find_hosted_room(self.code, "host")
        return self.host

    def upload_list(self, words, *answers):
        self.context.rooms.uploads.save("host", build_list(words).encode())
        self.host.send_answers("My words", "/upload", *answers)

    def give_words(self, words, game="Practice", days_later=7):
        self.today += timedelta(days_later)
        self.return_to_host_menu().send_answers("New words")
        self.upload_list(words, game)

    def return_to_host_menu(self):
        self.host = self.start_flow("host", f"host:{self.code}")
        return self.host

    def edit_set(self, *answers, position="1"):
        """Send `answers` to the editor of the set at `position`, counted from the latest."""
        self.return_to_host_menu().send_answers("Sets", position, "Edit words", *answers)

    def set_roster(self, **group_by_name):
        self.hosted_room.roster.import_entries([RosterEntry(name, group) for name, group in group_by_name.items()])

    def join(self, name):
        member = self.start_flow(name, f"room:{self.code}")
        if member.prompt.text == "Name":
            member.send_answers(name)
        if member.prompt.text == "PIN":
            member.send_answers(self.get_pin(name))
        return member

    def load_scores(self):
        members = self.context.rooms.snapshots.load(self.code, force_refresh=True).members
        return {member.name: (member.finished_count, member.points, member.wrong_guess_count) for member in members}


def get_clued_word(member):
    return WORD_BY_HINT[re.search("Clue: (.*)", member.text)[1]]


def spell_words(member, misses=(), until=None):
    """Spell the words up to `until`, missing each of `misses` once. Return them in the order first asked."""
    words = []
    while member.prompt.prompt_id in ("practice.spell", "practice.correction"):
        if member.prompt.prompt_id == "practice.correction":
            member.send_answers("")
        elif (word := get_clued_word(member)) == until:
            break
        else:
            member.send_answers("wrong" if word in misses and word not in words else word)
            words += [] if word in words else [word]
    return words
