from datetime import date

import pytest

from wordarcade.core.errors import ValidationError
from wordarcade.core.groups import ALL_GROUPS, is_for_group, split_groups
from wordarcade.core.rounds import WordEntry
from wordarcade.rooms.set_labels import derive_set_title, parse_set_date
from wordarcade.words.importer.word_file import parse_word_list


@pytest.mark.parametrize(
    ("cell", "group", "expected"),
    [
        *((cell, "", True) for cell in ("", "all", "Everyone", "-", "n/a", "Red, all")),
        *((cell, "blue", True) for cell in ("BLUE", "Blue.", "Red, Blue", "red/blue", "Red and Blue", "red;blue")),
        *((cell, "2", True) for cell in ("2.0", "Group 2", "1 & 2")),
        ("Élite", "elite", True),
        ("Blue", "Red, Blue", True),
        ("Blue", ALL_GROUPS, True),
        ("Blue", "Red", False),
        ("Blue", "", False),
        ("Dark blue", "blue", False),
        ("20", "2", False),
    ],
)
def test_group_matching(cell, group, expected):
    assert is_for_group(WordEntry("cat", groups=split_groups(cell)), group) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("word,group\ncat,Red\ndog,", [("cat", "", "", ("Red",)), ("dog", "", "", ())]),
        ("Group;Word;Hint\n1;cat;a pet\n2;dog;barks", [("cat", "a pet", "", ("1",)), ("dog", "barks", "", ("2",))]),
        ('word,hint,category,group\ncat,pet,zoo,"a, b"', [("cat", "pet", "zoo", ("a", "b"))]),
        ("word,group\ncat,Red\ncat,blue\ncat,RED", [("cat", "", "", ("Red", "blue"))]),
        ("word,group\ncat,Red\ncat,", [("cat", "", "", ())]),
        ("word,food group\nfig,fruit\nleek,veg", [("fig", "fruit", "", ()), ("leek", "veg", "", ())]),
        ("Group 1,cat\nGroup 2,owl", [("cat", "", "group 1", ()), ("owl", "", "group 2", ())]),
        ("group\nteam", [("group", "", "", ()), ("team", "", "", ())]),
    ],
)
def test_group_column(text, expected):
    words, _ = parse_word_list(text.encode(), "")
    assert [(entry.text, entry.hint, entry.category, entry.groups) for entry in words.entries] == expected


@pytest.mark.parametrize(
    ("text", "file_name", "expected"),
    [
        ("Week 3: homophones\n\nword,hint\ncat,a pet", "x.csv", "Week 3: homophones"),
        ("Name: ____\nAnimals:\ncat\ndog", "", "Animals"),
        ("# Silent letters\r\nknee\r\nlamb", "", "Silent letters"),
        ("cat\ndog", "autumn_week 2.xlsx", "autumn week 2"),
        ("cat\ndog", "", ""),
        ("cat\ndog", "x" * 50, "x" * 39 + "…"),
    ],
)
def test_default_title(text, file_name, expected):
    assert derive_set_title(parse_word_list(text.encode(), "")[0].title, file_name) == expected


@pytest.mark.parametrize("text", ["01/02/2027", "2027-02-30", "0001-01-01", "soon", ""])
def test_invalid_date_is_rejected(text):
    with pytest.raises(ValidationError, match="YYYY-MM-DD, such as 2027-01-08"):
        parse_set_date(text, date(2027, 1, 8))
