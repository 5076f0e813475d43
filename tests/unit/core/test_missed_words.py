from random import Random

import pytest

from wordarcade.core.missed_words import FirstAttempt, list_due_words


def parse_attempts(text):
    """`a-1` is a miss of the word `a` on day 1, and `a+` is a correct attempt without a date."""
    return [FirstAttempt(token[0], token[1] == "+", token[2:]) for token in text.split()]


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ("a+1", ""),
        ("a-1", "a"),
        ("a-1 a+1", "a"),
        ("a-1 a+2 a+2", "a"),
        ("a-1 a+1 a+2", ""),
        ("a+1 a-2 a+3", "a"),
        ("a-1 a+2 a-3 a+4", "a"),
        ("a-1 a+2 a+3 a-4", "a"),
        ("a- a+ a+", "a"),
        ("a- a+ a+1", ""),
        ("b-1 a-1 b-2", "ba"),
        ("b-1 a-1 b+2 b+3 b-4", "ab"),
    ],
)
def test_due_words(history, expected):
    assert list_due_words(parse_attempts(history)) == list(expected)


def test_word_is_due_until_correct_on_two_days_after_its_last_miss():
    rng = Random(1)
    for _ in range(2000):
        days = sorted(rng.choices(["", "1", "2", "3", "4", "5"], k=rng.randrange(25)))
        attempts = [FirstAttempt(rng.choice("abcd"), rng.random() < 0.7, day) for day in days]
        expected = []
        for word in "abcd":
            own = [attempt for attempt in attempts if attempt.word == word]
            miss_indexes = [index for index, attempt in enumerate(own) if not attempt.is_correct]
            if miss_indexes and len({attempt.day for attempt in own[miss_indexes[-1] + 1 :]}) < 2:
                expected.append(word)
        assert sorted(list_due_words(attempts)) == expected
