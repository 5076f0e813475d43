"""Room codes."""

import re
from random import Random

import pytest

from wordarcade.rooms.codes import generate_room_code, parse_room_code


def test_codes_are_unambiguous_and_spell_nothing():
    codes = [generate_room_code(Random(seed)) for seed in range(2000)]
    assert len(set(codes)) == 2000
    assert not [code for code in codes if len(code) != 6 or re.search("[AEIOUYLSBGZ0134]|[A-Z]{3}", code)]


@pytest.mark.parametrize("text", ["k7m2qx", " K7M 2QX ", "k7m-2qx", "https://a.example/r/K7M2QX/"])
def test_parse_room_code(text):
    assert parse_room_code(text) == "K7M2QX"
