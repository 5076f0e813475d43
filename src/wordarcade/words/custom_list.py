"""Word lists that users supply, in any alphabet."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from wordarcade.core.alphabets import ALPHABETS, Alphabet
from wordarcade.core.rounds import WordEntry
from wordarcade.words import builtin_data
from wordarcade.words.languages import DEFAULT_LANGUAGE, LANGUAGES
from wordarcade.words.lexicon import Lexicon
from wordarcade.words.word_list import WordList

SCRIPT_ALPHABETS = [ALPHABETS[language].letters for language in ("en", "el", "ru", "he", "ar")]
_KNOWN_SCRIPTS_PATTERN = re.compile("[\0-\u052f\u0590-\u06ff\u1e00-\u1fff]*")  # the Unicode blocks of those
LANGUAGE_SAMPLE_SIZE = 40  # words
MIN_LANGUAGE_SAMPLE_SIZE = 5  # fewer may all be names or slang


class CustomWordList(WordList):
    """Its lexicons have its own words, and those of the dictionary of its language, if there is one."""

    def __init__(self, name: str, entries: Sequence[WordEntry], alphabet: Alphabet) -> None:
        super().__init__()
        self.name, self._entries, self.alphabet = name, entries, alphabet
        text = alphabet.to_lowercase("\n".join([entry.text for entry in entries]))
        characters = set(text)
        self._normalized_words = alphabet.fold_long_text(text).split("\n")
        self.keyboard_letters = _select_keyboard_letters(alphabet.fold("".join(characters)), alphabet)
        other_characters = "".join(sorted(characters.difference(self.keyboard_letters, alphabet.variants, "\n")))
        self.extra_characters = alphabet.variants + other_characters if self.keyboard_letters else ""
        self._lexicons: dict[int, Lexicon] = {}
        self._adversary_masks: dict[int, int] = {}
        self._lists_by_language = {alphabet.language: self}

    @property
    def entries(self) -> Sequence[WordEntry]:
        return self._entries

    @cached_property
    def categories(self) -> list[str]:
        return sorted({entry.category for entry in self.entries} - {""})

    def __contains__(self, word: str) -> bool:
        """Without a dictionary, any word of `keyboard_letters` is accepted, except in the default alphabet."""
        if (language := self.alphabet.language) == DEFAULT_LANGUAGE or self.dictionary_language:
            return word in self.get_lexicon(len(word)) or builtin_data.is_in_dictionary(word, language)
        return not self.keyboard_letters or set(word) <= set(self.keyboard_letters)

    def with_language(self, language: str) -> WordList:
        if language not in self._lists_by_language:
            self._lists_by_language[language] = CustomWordList(self.name, self.entries, ALPHABETS[language])
        return self._lists_by_language[language]

    @cached_property
    def dictionary_language(self) -> str:
        """That of the alphabet, unless most words are not in its dictionary: other languages may share the alphabet."""
        if (language := self.alphabet.language) not in LANGUAGES:
            return ""
        sample = self.entries[:: 1 + len(self.entries) // LANGUAGE_SAMPLE_SIZE]
        if len(sample) < MIN_LANGUAGE_SAMPLE_SIZE:
            return language
        words = [word for entry in sample for word in self.alphabet.fold(entry.text).split()]
        known_count = sum(builtin_data.is_in_dictionary(word, language) for word in words)
        return language if known_count * 2 >= len(words) else ""

    def iter_normalized_entries(self) -> Iterable[tuple[str, WordEntry]]:
        return zip(self._normalized_words, self.entries, strict=True)

    @cached_property
    def _texts(self) -> set[str]:
        return {entry.text for entry in self.entries}

    def is_missing_any(self, texts: Collection[str]) -> bool:
        return not self._texts.issuperset(texts)

    def get_lexicon(self, word_length: int) -> Lexicon:
        if word_length not in self._lexicons:
            language = self.dictionary_language
            base = builtin_data.load_dictionary(word_length, language) if language else Lexicon(word_length, {})
            words = (word for word in self._normalized_words if len(word) == word_length)
            self._lexicons[word_length] = base.with_words(words, self._collect_spellings(word_length))
        return self._lexicons[word_length]

    def _collect_spellings(self, word_length: int) -> dict[str, str]:
        """Map the words of one length to their spellings where those differ, in the case of the dictionary's words."""
        keeps_case = bool(self.dictionary_language) and LANGUAGES[self.dictionary_language].capitalizes_nouns
        spellings = {}
        for word, entry in self.iter_normalized_entries():
            if len(word) == word_length and word != entry.text and len(entry.text) <= word_length:
                text = entry.text
                spellings[word] = text if keeps_case and not text.isupper() else self.alphabet.to_lowercase(text)
        return spellings

    def get_adversary_mask(self, word_length: int, game_key: str = "") -> int:
        if word_length not in self._adversary_masks:
            words = {word for word in self._normalized_words if word.isalpha()}
            self._adversary_masks[word_length] = self.get_lexicon(word_length).match_words(words)
        return self._adversary_masks[word_length]

    def get_entry_text(self, word: str) -> str:
        return self.entries[self._normalized_words.index(word)].text


class RoomWordList(CustomWordList):
    """A room's list, which only its host may see."""

    displays_secret = False

    def get_display_lexicon(self, secret: str) -> Lexicon | None:
        """Return the plain dictionary, which reveals nothing about the list and may lack `secret`."""
        language = self.dictionary_language
        return builtin_data.load_dictionary(len(secret), language) if language and secret.isalpha() else None


def _select_keyboard_letters(characters: str, alphabet: Alphabet) -> str:
    """Return whole alphabets that cover `characters`, or "" for an unknown script: a subset would reveal the words."""
    foreign_letters = {char for char in characters if char.isalpha() and char not in alphabet.letters}
    if not _KNOWN_SCRIPTS_PATTERN.fullmatch("".join(foreign_letters)):
        return ""
    other_alphabets = "".join(letters for letters in SCRIPT_ALPHABETS if not foreign_letters.isdisjoint(letters))
    return "".join(dict.fromkeys([*alphabet.letters, *alphabet.fold(other_alphabets), *sorted(foreign_letters)]))
