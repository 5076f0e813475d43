"""An error is translated when it is shown, and not when it is raised."""

from copy import copy

import pytest

from wordarcade import i18n
from wordarcade.storage.errors import DatabaseTimeoutError, SheetError, StoreError


@pytest.mark.parametrize("error_type", [StoreError, SheetError])
def test_message_follows_current_locale(monkeypatch, error_type):
    def translate(message, **values):
        return f"{i18n.get_locale()}: {message.format_map(values)}"

    monkeypatch.setattr("wordarcade.storage.errors.gettext", translate)
    error = error_type("{path} is locked.", path="a.db")
    with i18n.use_locale("de"):
        assert str(error) == "de: a.db is locked."
    assert str(error) == "en: a.db is locked."


def test_braces_in_values_are_literal():
    assert str(StoreError("{path} is locked.", path="{a}.db")) == "{a}.db is locked."
    assert str(StoreError("{a}.db is locked.")) == "{a}.db is locked."


def test_copy_keeps_type_values_and_retryable():
    error = copy(DatabaseTimeoutError("{path} is locked.", path="a.db"))
    assert (type(error), str(error)) == (DatabaseTimeoutError, "a.db is locked.")
    assert copy(SheetError("Busy.", retryable=True)).retryable
