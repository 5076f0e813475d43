"""Detection of profane names."""

import pytest

from wordarcade.words.profanity import is_profane


@pytest.mark.parametrize(
    "name",
    [
        "shit",
        "SHIT",
        "sh1t",
        "s.h.i.t",
        "BigShit",
        "shit99",
        "xXfuckXx",
        "a cunt",
        "suckmydick",
        "BigDick",
        "mypenis",
        "ｆｕｃｋ",
        "eatshit",
        "dickhead",
        "b1gd1ck",
        "lickmycunt",
        "niggaboy",
        "xxcuntxx",
        "ucunt",
        "SHITLORD",
        "mrshit",
        "pussyboy",
        "analsex",
        "fuсk",
        "Big Dick",
        "𝐬𝐡𝐢𝐭",
    ],
)
def test_profane_name_is_detected(name):
    assert is_profane(name)


@pytest.mark.parametrize(
    "name",
    [
        "Cassie",
        "Dickson",
        "Titus",
        "Scunthorpe",
        "Yamashita",
        "Lynch",
        "455",
        "McCall",
        "Dick",
        "Dick Lee",
        "Hancock",
        "Cockburn",
        "Penistone",
        "Cummings",
        "Shital",
        "Bigham",
        "Amy",
        "Essex",
        "BigAl",
        "Myall",
        "Assad",
        "Lovelace",
        "Ana L",
        "Pen Isaac",
        "Cumming",
        "McCoon",
    ],
)
def test_ordinary_name_is_not_profane(name):
    assert not is_profane(name)
