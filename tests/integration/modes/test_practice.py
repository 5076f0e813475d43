"""Practice mode."""

import pytest

from tests.support.drivers import PtyDriver, get_latest_secret, run_cli
from tests.support.flows import PRACTICE, PRACTICE_ENTRIES, assert_lines_shown, get_prompted_word
from wordarcade.core.rounds import WordEntry
from wordarcade.core.spelling import SpellingRound
from wordarcade.words import builtin_data


def spell_all_words(player, miss_indexes=()):
    """Finish the run, misspelling the attempts at `miss_indexes`. Return the word of each attempt."""
    prompted_words = []
    while player.prompt.text == "Spell":
        prompted_words.append(get_prompted_word(player))
        player.send_answers(*(("wrong", "") if len(prompted_words) - 1 in miss_indexes else [prompted_words[-1]]))
    return prompted_words


@pytest.mark.parametrize(
    ("word", "language", "correct", "incorrect"),
    [
        ("año", "es", "AÑO", "ano"),
        ("café", "en", " Cafe\u0301 ", "cafe"),
        ("Straße", "de", "STRASSE", "strasse"),
        ("ılık", "tr", "ILIK", "ilik"),
        ("λόγος", "el", "ΛΌΓΟΣ", "λογος"),
        ("οδός", "el", "ΟΔΟΣ", "οδος"),
        ("cœur", "fr", "coeur", "cour"),
        ("don't", "en", "don’t", "dont"),
        ("¿Dónde estás?", "es", "dónde  estás", "donde estas"),
        ("שָׁלוֹם", "he", "שלום", "שלומ"),
        ("पानी", "", "पानी", "पानि"),
    ],
)
def test_accents_matter_and_case_does_not(word, language, correct, incorrect):
    round_ = SpellingRound(WordEntry(word), language=language)
    assert (
        round_.apply_guess(correct).won,
        round_.apply_guess(incorrect).won,
        round_.apply_guess(incorrect).is_over,
    ) == (
        True,
        False,
        True,
    )


def test_miss_shows_diff_and_retries(start_session):
    player = start_session(WordEntry("necessary", "Needed."))
    assert_lines_shown(player.send_answers(*PRACTICE), "Clue: Needed.", "Done: 0 of 1")
    for invalid_answer in ("", "?", "7", "/oops", "x" * 100):
        assert_lines_shown(player.send_answers(invalid_answer), "Clue: Needed.")
    assert_lines_shown(
        player.send_answers("Nesesary"), "The word was NECESSARY.", "Typed: ne[s]es[_]ary", "Right: ne[c]es[s]ary"
    )
    assert_lines_shown(player.lines, "Clue: Needed.")
    assert "necessary" not in "".join(player.send_answers("")).lower()
    assert_lines_shown(player.send_answers("/giveup"), "The word was NECESSARY.")
    assert_lines_shown(
        player.send_answers("", "necessary"), "Done: 1 of 1", "0 of 1 right first time.", "To work on: necessary"
    )


def test_next_run_starts_with_missed_words(start_session):
    (player := start_session(*PRACTICE_ENTRIES)).send_answers(*PRACTICE)
    prompted_words = spell_all_words(player, miss_indexes={1, 5, 21})
    assert len(set(prompted_words)) == 20
    assert [index for index, word in enumerate(prompted_words) if word == prompted_words[1]] == [1, 5, 9]
    assert_lines_shown(
        player.lines,
        "Done: 20 of 20",
        "18 of 20 right first time.",
        f"To work on: {prompted_words[1]}, {prompted_words[21]}",
    )
    player.send_answers(*PRACTICE)
    second = spell_all_words(player)
    assert set(second[:2]) == {prompted_words[1], prompted_words[21]}
    assert set(second[2:7]) == {secret.text for secret in PRACTICE_ENTRIES} - set(prompted_words)
    assert_lines_shown(player.lines, "Nothing to work on.")


def test_run_is_saved_but_unscored(start_session):
    (player := start_session(*PRACTICE_ENTRIES[:3])).send_answers(*PRACTICE)
    player.send_answers(get_prompted_word(player), "wrong", "")
    assert_lines_shown((resumed := start_session(*PRACTICE_ENTRIES[:3])).send_answers(*PRACTICE), "Done: 1 of 3")
    assert get_prompted_word(resumed) == get_prompted_word(player)
    spell_all_words(resumed)
    assert "/review" not in resumed.text
    assert "Ann" not in "".join(resumed.send_answers("3"))
    assert "No statistics" in "".join(resumed.send_answers("/menu", "5"))
    assert "no round to review" in "".join(resumed.send_answers("", "6"))
    assert "Practice" not in "".join(resumed.send_answers("4", ""))


def test_synonym_is_not_miss(start_session, data_directory):
    (player := start_session(WordEntry("big", "grand"), WordEntry("large", "Grand"))).send_answers(*PRACTICE)
    asked, other = ("big", "large") if get_latest_secret(data_directory) == "big" else ("large", "big")
    assert f"the other word for it, which begins with {asked[0].upper()}." in "".join(player.send_answers(other))
    assert_lines_shown(player.send_answers(asked, other), "2 of 2 right first time.")


def test_missed_words_survive_outdated_run(start_session):
    (player := start_session(*PRACTICE_ENTRIES)).send_answers(*PRACTICE)
    prompted_words = spell_all_words(player, miss_indexes={0, 1})
    player.send_answers(*PRACTICE)
    (remaining_word,) = {prompted_words[0], prompted_words[1]} - {get_prompted_word(player)}
    shorter = [secret for secret in PRACTICE_ENTRIES if secret.text != get_prompted_word(player)]
    resumed = start_session(*shorter)
    assert "list has changed" in "".join(resumed.send_answers(*PRACTICE))
    resumed.send_answers(*PRACTICE)
    assert get_prompted_word(resumed) == remaining_word


def test_retry_clears_screen(start_session):
    (player := start_session(PRACTICE_ENTRIES[0])).send_answers(*PRACTICE, "wrong", "")
    assert player.prompt.clears_screen


def test_hint_masks_word(start_session):
    assert_lines_shown(
        start_session(WordEntry("cat", "The Cat likes cats.")).send_answers(*PRACTICE), "Clue: The ____ likes ____."
    )


def test_word_without_hint_is_previewed(start_session):
    assert_lines_shown((player := start_session("rhythm")).send_answers(*PRACTICE), "Look: rhythm")
    player.send_answers("")
    assert "rhythm" not in str(player.prompt).lower()
    assert_lines_shown(start_session("rhythm").send_answers(*PRACTICE), "Look: rhythm")
    assert_lines_shown(player.send_answers("rhythm"), "1 of 1 right first time.")


def test_builtin_category(start_session, data_directory):
    (player := start_session()).send_answers("7", "2", "bugs", *PRACTICE)
    bugs = (builtin_data.DATA_DIRECTORY / "en" / "packs" / "bugs.tsv").read_text()
    for done in range(20):
        assert_lines_shown(player.lines, "Practice (Ann, Bugs)", f"Done: {done} of 20")
        assert f"{get_latest_secret(data_directory)}\t" in bugs
        player.send_answers(get_latest_secret(data_directory))
    assert_lines_shown(player.lines, "20 of 20 right first time.")


def test_changed_list_ends_run(start_session):
    start_session(WordEntry("freind", "A pal.")).send_answers(*PRACTICE)
    assert_lines_shown(
        start_session(WordEntry("friend", "A pal.")).send_answers(*PRACTICE),
        "The word list has changed, so this sitting ends here.",
    )
    assert_lines_shown(
        start_session(WordEntry("friend", "A pal.")).send_answers(*PRACTICE, "friend"), "1 of 1 right first time."
    )


def test_play_practice_command(data_directory, tmp_path):
    (tmp_path / "list.txt").write_text("cake - A treat")
    result = run_cli(
        data_directory,
        "play",
        "practice",
        "--name",
        "Ann",
        "--words",
        tmp_path / "list.txt",
        stdin_text="kake\n\ncake\n",
    )
    assert_lines_shown(result.stdout.splitlines(), "Clue: A treat", "The word was CAKE.", "To work on: cake")


@pytest.mark.parametrize(("arguments", "term"), [((), "xterm"), (("--plain",), "xterm"), ((), "dumb")])
def test_preview_is_erased_from_terminal(data_directory, tmp_path, arguments, term):
    (tmp_path / "list.txt").write_text("rhythm")
    with PtyDriver(
        data_directory, "play", "practice", "--name", "Ann", "--words", tmp_path / "list.txt", *arguments, TERM=term
    ) as terminal:
        terminal.wait_for_text("Look: rhythm", "cover it")
        terminal.type("\r")
        assert "rhythm" not in terminal.wait_for_text("Spell >").lower().replace(" ", "").replace("│", "")


@pytest.mark.parametrize(("word_count", "expected_line"), [(10, "Clue: noun"), (11, "Look: word")])
def test_widely_shared_hint_is_ignored(data_directory, tmp_path, word_count, expected_line):
    (words := tmp_path / "list.csv").write_text(
        "".join(f"{secret.text},noun\n" for secret in PRACTICE_ENTRIES[:word_count])
    )
    assert expected_line in run_cli(data_directory, "play", "practice", "--name", "Ann", "--words", words).stdout
