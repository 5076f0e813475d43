"""Each error of Google's API has its own message, and only transient ones are retryable."""

import json
from io import BytesIO

import pytest
from gspread.exceptions import APIError
from requests import Response

from tests.support.fake_google import TOKEN_URI, get_private_key_pem
from wordarcade.sheets.client import SHEETS_SCOPE, GoogleClient
from wordarcade.storage.errors import SheetError


@pytest.fixture(scope="module")
def key():
    return json.dumps(
        {"client_email": "game@example.test", "token_uri": TOKEN_URI, "private_key": get_private_key_pem("game")}
    )


def make_api_error(status, message):
    response = Response()
    response.status_code, response.url = status, ""
    response.raw = BytesIO(json.dumps({"error": {"code": status, "message": message}}).encode())
    return APIError(response)


@pytest.mark.parametrize(
    ("kind", "status", "message", "expected", "retryable"),
    [
        ("read", 403, "", "not shared", False),
        ("write", 403, "", "read-only", False),
        ("read", 403, "SERVICE_DISABLED", "Sheets API is disabled", False),
        ("write", 404, "", "not found", False),
        ("write", 401, "", "refused the key", False),
        ("write", 400, "the number of cells", "is full", False),
        ("read", 400, "Unable to parse range", "renamed or deleted", True),
        ("read", 409, "No such luck", "No such luck", False),
        ("read", 403, "rateLimitExceeded", "busy", True),
        *(("write", status, "", "busy", True) for status in (408, 429, 500, 503)),
    ],
)
def test_api_error_conversion(key, kind, status, message, expected, retryable):
    with (
        pytest.raises(SheetError, match=expected) as raised,
        GoogleClient(key.encode, [SHEETS_SCOPE]).track_request(kind),
    ):
        raise make_api_error(status, message)
    assert raised.value.retryable == retryable
