"""Fuzz the parsers of word lists and of the sheet."""

from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

from tests.support.chaos.generators import generate_text, generate_word_list
from wordarcade.core.errors import ValidationError
from wordarcade.core.text import strip_control_characters
from wordarcade.sheets.cache import SheetCache
from wordarcade.sheets.cells import HEADER, detect_layout, parse_scores
from wordarcade.sheets.legacy_import import parse_legacy_scores
from wordarcade.storage.errors import SheetError
from wordarcade.words.importer.word_file import load_word_list


def fuzz_importers(database, directory, should_continue, seed):
    """Assert that each random list and sheet parses or raises its documented error. Return the counts parsed."""
    rng, success_counts = Random(seed), Counter()
    replacement_cells = [
        *HEADER,
        "hangman",
        "normal",
        "(built-in)",
        "score",
        "2026-01-01",
        "1,000",
        10,
        0,
        -1,
        1e300,
        10**30,
        0.5,
        True,
    ]
    for trial in count():
        if not should_continue(trial):
            return success_counts
        (directory / "list.csv").write_bytes(generate_word_list(rng))
        with suppress(ValidationError):
            words, _ = load_word_list(directory / "list.csv")
            for secret in words.entries:
                text = "".join([secret.text, secret.hint, secret.category, *secret.alternatives])
                assert strip_control_characters(text) == text
            assert all(key == words.alphabet.fold(secret.text) for key, secret in words.iter_normalized_entries())
            success_counts["lists"] += 1

        def corrupt_cell(original):
            return original if rng.random() < 0.8 else rng.choice([*replacement_cells, generate_text(rng)[:300]])

        row = ["Ann", 10, "hangman", "normal", "(built-in)", "2026-01-01", f"r{trial % 5}"]
        rows = [
            list(map(corrupt_cell, original))[: rng.choice([0, 2, 7, 7, 7])] for original in [HEADER] * 3 + [row] * 6
        ]
        for reader in (
            lambda rows: parse_scores(rows, detect_layout(rows)).values(),
            lambda rows: parse_legacy_scores(rows)[0],
        ):
            with suppress(SheetError):
                scores = reader(rows)
                assert all(strip_control_characters(score.name) == score.name and score.points > 0 for score in scores)
                SheetCache(database).merge("tab", scores)
                success_counts["sheets"] += 1
