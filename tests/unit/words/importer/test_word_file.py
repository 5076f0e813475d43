"""Loading `--words FILE`."""

import pytest

from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import WordEntry
from wordarcade.words.importer.word_file import load_word_list


def test_list_name_and_deduplication(tmp_path):
    (tmp_path / "Week 3.csv").write_text("cat\nx\nCAT\ndog\n")
    words, warnings = load_word_list(tmp_path / "Week 3.csv")
    assert (words.name, words.entries) == ("week 3", [WordEntry("cat"), WordEntry("dog")])
    assert warnings == ["Week 3.csv: line 2 is left out: a word has at least 2 letters."]


def test_error_names_file(tmp_path):
    with pytest.raises(ValidationError, match=r"Cannot read .*list\.txt: No such file"):
        load_word_list(tmp_path / "list.txt")
    (tmp_path / "list.txt").touch()
    with pytest.raises(ValidationError, match=r"Cannot use .*list\.txt: it has no words"):
        load_word_list(tmp_path / "list.txt")
