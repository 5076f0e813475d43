"""Requests to Google through gspread, with a timeout, a rate limit and translation of errors."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Literal

import gspread
import requests
from google.auth.exceptions import GoogleAuthError, RefreshError, TransportError
from google.auth.transport.requests import AuthorizedSession, Request
from google.oauth2.service_account import Credentials

from wordarcade.core.text import strip_control_characters
from wordarcade.i18n import gettext_noop
from wordarcade.storage.errors import SheetError

READ_TIMEOUT_SECONDS = 10
MAX_REQUESTS_PER_MINUTE = 12  # reads, and as many writes: a fifth of Google's quota
SHEETS_SCOPE = "https://www.googleapis.com/auth/spreadsheets"
DRIVE_METADATA_SCOPE = "https://www.googleapis.com/auth/drive.metadata.readonly"

type RequestKind = Literal["read", "write"]

_UNREADABLE_KEY_MESSAGE = gettext_noop(
    "The Google key cannot be read: "
    "download a new JSON key for the service account, and put all of it in CREDS or creds.json."
)
_REJECTED_KEY_MESSAGE = gettext_noop(
    "Google refused the key: download a new JSON key for the service account, and put all of it in CREDS or creds.json."
)
_TOKEN_REFRESH_MESSAGE = gettext_noop(
    "Google refused the key: check this computer's clock, or "
    "download a new JSON key for the service account, and put all of it in CREDS or creds.json."
)


class SpreadsheetNotFoundError(SheetError):
    """Google responded with HTTP 404."""


def make_invalid_response_error() -> SheetError:
    message = gettext_noop("The reply was not one of Google's: check whether this network wants a sign-in.")
    return SheetError(message, retryable=True)


class GoogleClient:
    def __init__(self, load_credentials: Callable[[], bytes], scopes: list[str]) -> None:
        try:
            account = json.loads(load_credentials())
            credentials = Credentials.from_service_account_info(account, scopes=scopes)  # type: ignore[no-untyped-call]
            self.email = strip_control_characters(account["client_email"])
        except OSError, ValueError, TypeError, KeyError, AttributeError, GoogleAuthError:
            raise SheetError(_UNREADABLE_KEY_MESSAGE) from None  # the cause may quote the key
        token_session = requests.Session()
        token_session.hooks["response"].append(_check_token_response)
        session = AuthorizedSession(credentials, auth_request=Request(token_session))  # type: ignore[no-untyped-call]
        self._http = gspread.HTTPClient(credentials, session)
        self._http.set_timeout(READ_TIMEOUT_SECONDS)
        self._request_times: dict[RequestKind, deque[float]] = {
            "read": deque(maxlen=MAX_REQUESTS_PER_MINUTE),
            "write": deque(maxlen=MAX_REQUESTS_PER_MINUTE),
        }

    def count_remaining_requests(self, kind: RequestKind) -> int:
        return MAX_REQUESTS_PER_MINUTE - sum(monotonic() - sent_at <= 60 for sent_at in self._request_times[kind])

    @contextmanager
    def track_request(self, kind: RequestKind) -> Iterator[gspread.HTTPClient]:
        """Yield the HTTP client for one request. Raise SheetError if the rate limit is reached or the request fails."""
        if not self.count_remaining_requests(kind):
            message = gettext_noop("This minute's share of Google's quota is used: try again shortly.")
            raise SheetError(message, retryable=True)
        try:
            yield self._http
        except gspread.exceptions.APIError as error:
            raise self._convert_error(error.response, kind) from None
        except RefreshError:
            raise SheetError(_TOKEN_REFRESH_MESSAGE) from None
        except requests.JSONDecodeError:
            raise make_invalid_response_error() from None
        except OSError, TransportError:
            message = gettext_noop("Google Sheets cannot be reached: check the network and try again.")
            raise SheetError(message, retryable=True) from None
        finally:
            self._request_times[kind].append(monotonic())

    def _convert_error(self, response: requests.Response, kind: RequestKind) -> SheetError:
        status, body = response.status_code, response.text
        if _is_busy(response):
            return _make_busy_error(response)
        if status == 403 and re.search("SERVICE_DISABLED|accessNotConfigured|is disabled", body):
            message = gettext_noop("The Google {api} API is disabled: enable it in the key's Google Cloud project.")
            return SheetError(message, api="Drive" if "/drive/" in response.url else "Sheets")
        if "protected" in body:
            message = gettext_noop("The game's tab is protected: let {email} edit it, or remove the protection.")
            return SheetError(message, email=self.email)
        if status == 403 and kind == "write":
            message = gettext_noop("The spreadsheet is read-only: share it with {email} as an Editor.")
            return SheetError(message, email=self.email)
        if status == 403:
            message = gettext_noop("The spreadsheet is not shared: share it with {email} as an Editor.")
            return SheetError(message, email=self.email)
        if status == 404:
            return SpreadsheetNotFoundError(gettext_noop("The spreadsheet was not found."))
        if status == 401:
            return SheetError(_REJECTED_KEY_MESSAGE)
        if "number of cells" in body:
            message = gettext_noop("The spreadsheet is full: delete old rows, or set SHEET to a new spreadsheet.")
            return SheetError(message)
        if "Unable to parse range" in body:
            message = gettext_noop("The game's tab was renamed or deleted just now: try again.")
            return SheetError(message, retryable=True)
        match = re.search(r'"message": "((?:[^"\\]|\\.){1,200})', body)
        reason = strip_control_characters(match[1] if match else str(response.reason))
        message = gettext_noop("Google refused the request (HTTP {status}): {reason}")
        return SheetError(message, status=status, reason=reason)


def _check_token_response(response: requests.Response, **_: object) -> None:
    """Raise SheetError for a gateway error or a captive portal, which google-auth would report as an invalid key."""
    if _is_busy(response):
        raise _make_busy_error(response)
    if "json" not in response.headers.get("Content-Type", ""):
        raise make_invalid_response_error()


def _is_busy(response: requests.Response) -> bool:
    status = response.status_code
    return status in (408, 429) or status >= 500 or "ratelimitexceeded" in response.text.lower()


def _make_busy_error(response: requests.Response) -> SheetError:
    message = gettext_noop("Google is busy (HTTP {status}): try again in a minute.")
    return SheetError(message, retryable=True, status=response.status_code)
