"""Validation of player names."""

import pytest

from wordarcade.core.errors import ValidationError
from wordarcade.core.names import MAX_NAME_LENGTH, MIN_NAME_LENGTH, NAME_RULE, get_name_key, parse_player_name


@pytest.mark.parametrize(
    "name",
    [
        "\ufe0fAnn❤",
        "\u200dAnn",
        "Ann\u200d🚀",
        "Ａnn１\u200d🚀",
        "Ann🚀\u200d",
        "🚀\u200dAnn",
        "🚀\u200d Ann",
        "Ann \ufe0f",
        "Zoe\u0308\u200dy",
    ],
)
def test_insignificant_invisible_character_is_rejected(name):
    with pytest.raises(ValidationError, match="hidden character"):
        parse_player_name(name)


@pytest.mark.parametrize("name", ["Ann👩\u200d🚀", "Ann👩🏽\u200d🚀", "Ann❤\ufe0f\u200d🔥"])
def test_name_may_end_with_joined_emoji(name):
    assert parse_player_name(name) == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        "   ",
        "Al",
        " Al ",
        "Elevenchars",
        "A\x1bb",
        "a\nbc",
        "a\u202ebc",
        "\u3164" * 3,
        "/help",
        "A\u200dnn",
        "Ann\u200c",
        "An\ufe0fn",
        "A\u034fnn",
        "Ann\u3164",
        "ر\u200cضا",
    ],
)
def test_name_error_states_rule(name):
    with pytest.raises(ValidationError, match=NAME_RULE):
        parse_player_name(name)


@pytest.mark.parametrize("name", ["علی\u200cرضا", "👩\u200d🚀Ann", "Ann❤\ufe0f", "क्\u200dषमा"])
def test_significant_invisible_character_is_accepted(name):
    assert parse_player_name(name) == name


@pytest.mark.parametrize(("name", "advice"), [("Jo", "adding an initial"), ("Christopher", "a short form")])
def test_name_length_error_gives_advice(name, advice):
    with pytest.raises(ValidationError, match=advice):
        parse_player_name(name)


def test_names_are_trimmed_and_case_insensitive():
    assert parse_player_name("  李小龍 ") == "李小龍"
    assert get_name_key("ZOË") == get_name_key("zoe\u0308")


def test_name_rule_states_limits():
    assert f"{MIN_NAME_LENGTH} to {MAX_NAME_LENGTH} characters" in NAME_RULE
