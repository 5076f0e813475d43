"""A stateful loopback fake of Google's token endpoint, Drive file search and Sheets v4.

It is an HTTPS proxy that terminates TLS itself and forwards nothing, so an unmodified process started with
`FakeGoogle.env` reaches it through the real gspread. Cell formats are ignored and formulas are never evaluated.
"""

import base64
import copy
import json
import re
import secrets
import socket
import socketserver
import ssl
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from http.server import BaseHTTPRequestHandler
from itertools import zip_longest
from urllib.parse import parse_qsl, unquote, urlsplit

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

TOKEN_URI = "https://oauth2.googleapis.com/token"
SCOPE = "https://www.googleapis.com/auth/"
SCOPES = {
    "drive": {"drive", "drive.readonly", "drive.metadata", "drive.metadata.readonly"},
    "read": {"spreadsheets", "spreadsheets.readonly", "drive", "drive.readonly"},
    "write": {"spreadsheets", "drive"},
}
STATUS = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
}
INVALID_RESPONSES = {
    "502": (502, "<html><h1>502 Bad Gateway</h1></html>"),
    "503": (503, "<html><h1>503 Service Unavailable</h1></html>"),
    "junk": (200, "<html>Please sign in</html>"),
    "blank": (200, "{}"),
}
MAX_CELLS = 10_000_000
EMPTY = ("", None)


class ApiError(Exception):
    def __init__(self, code, message, reason=None):
        self.code, self.body = code, {"error": {"code": code, "message": message, "status": STATUS[code]}}
        if reason:
            self.body["error"]["details"] = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": reason}]


def make_quota_error(kind):
    return ApiError(429, f"Quota exceeded for quota metric '{kind.title()} requests'.", "RATE_LIMIT_EXCEEDED")


@cache
def get_private_key(name):
    return rsa.generate_private_key(65537, 2048)


@cache
def get_private_key_pem(name):
    return get_private_key(name).private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


@cache
def get_certificate_pem():
    key, now = get_private_key("tls"), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Fake Google")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(7))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("*.googleapis.com")]), critical=False)
    return builder.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM).decode()


@dataclass(frozen=True)
class Formula:
    """A live formula. It equals no string, so a test notices when text was stored as one."""

    text: str


def parse_input_value(value, option):
    """Return what a cell holds after `value` is written with this valueInputOption."""
    if isinstance(value, list | dict):
        raise ApiError(400, "Invalid values: a cell holds a string, a number or a boolean.")
    if isinstance(value, str) and len(value) > 50_000:
        raise ApiError(400, "Your input contains more than the maximum of 50000 characters in a single cell.")
    if isinstance(value, str) and option == "USER_ENTERED":
        if value.startswith("'"):
            return value[1:]
        if value.upper() in ("TRUE", "FALSE"):
            return value.upper() == "TRUE"
        if re.fullmatch(r"[-+]?(\d+(,\d{3})*\.?\d*|\.\d+)([eE][-+]?\d\d?)?", value.strip()):
            return parse_input_value(float(value.replace(",", "")), "RAW")
        if value.startswith(("=", "+")):
            return Formula(value)
        if match := re.fullmatch(r"(\d\d?)/(\d\d?)(?:/(\d{4}))?", value):
            with suppress(ValueError):
                return date(int(match[3] or datetime.now(UTC).year), int(match[1]), int(match[2]))
        if re.fullmatch(r"\d{4}-\d\d-\d\d([ T][\d:]+)?", value):
            with suppress(ValueError):
                return (datetime if value[10:] else date).fromisoformat(value)
    if type(value) in (int, float):  # Every number is a double.
        return int(float(value)) if float(value).is_integer() else value
    return value


def render_value(value, option):
    if isinstance(value, str) or value is None:
        return value or ""
    if isinstance(value, Formula):
        return value.text if option == "FORMULA" else "#ERROR!"
    if option == "FORMATTED_VALUE":
        return (f"{value:.15g}" if type(value) in (int, float) else str(value)).upper()
    if isinstance(value, date):  # Days since 30 December 1899.
        seconds = value.hour * 3600 + value.minute * 60 + value.second if isinstance(value, datetime) else 0
        value = value.toordinal() - date(1899, 12, 30).toordinal() + seconds / 86400
    return int(value) if isinstance(value, float) and value.is_integer() else value


def trim_trailing(items, empty=EMPTY):
    while items and items[-1] in empty:
        items.pop()
    return items


def format_column(column):
    return (format_column(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def parse_column(name):
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(name.upper())))


def format_a1_range(title, top, left, bottom, right):
    """Format a box in A1 notation. Boxes are zero-based and exclude `bottom` and `right`."""
    name = title if re.fullmatch(r"\w+", title) else "'" + title.replace("'", "''") + "'"
    first, last = f"{format_column(left)}{top + 1}", f"{format_column(right - 1)}{bottom}"
    return f"{name}!{first}" + ("" if first == last else f":{last}")


class FakeTab:
    """The grid is `rows` plus `blank_row_count` blank rows, so its size follows a test's edits of `rows`."""

    def __init__(self, id, rows=(), height=1000, columns=26, frozen=0):
        self.id, self.rows, self.columns, self.frozen = id, [list(row) for row in rows], columns, frozen
        self.blank_row_count = max(0, height - len(self.rows))
        self.protected = False
        self.drift = 0  # columns by which appended rows land to the right of their table

    def get_size(self):
        return max(1, len(self.rows) + self.blank_row_count), max(self.columns, max(map(len, self.rows), default=0))

    def find_last_cell(self, top, left, bottom, right):
        for y in reversed(range(top, min(bottom, len(self.rows)))):
            if cells := trim_trailing(list(self.rows[y][left:right])):
                return y, left + len(cells) - 1
        return None

    def find_table(self, *box):
        """Return the last table that intersects `box`: its last filled cell, extended until blanks surround it."""
        if not (cell := self.find_last_cell(*box)):
            return None
        (top, left), bottom, right = cell, cell[0] + 1, cell[1] + 1
        while True:
            while top and self.find_last_cell(top - 1, left, top, right):
                top -= 1
            while self.find_last_cell(bottom, left, bottom + 1, right):
                bottom += 1
            width = right - left
            while left and self.find_last_cell(top, left - 1, bottom, left):
                left -= 1
            while self.find_last_cell(top, right, bottom, right + 1):
                right += 1
            if right - left == width:
                return top, left, bottom, right

    def write(self, top, left, values, insert=False):
        """Write `values`, skipping None. Rows are replaced, never mutated, so a shallow copy is a safe draft."""
        missing = max(0, top + (0 if insert else len(values)) - len(self.rows))
        self.rows.extend([] for _ in range(missing))
        self.blank_row_count = max(0, self.blank_row_count - missing)
        if insert:
            self.rows[top:top] = [[] for _ in values]
        for y, cells in enumerate(values, top):
            row = list(self.rows[y]) + [""] * (left + len(cells) - len(self.rows[y]))
            for x, value in enumerate(cells, left):
                row[x] = row[x] if value is None else value
            self.rows[y] = trim_trailing(row)


class FakeSpreadsheet:
    def __init__(self, title):
        self.key, self.title, self.access, self.trashed = "1" + secrets.token_urlsafe(32), title, "editor", False
        self.tabs = {"Sheet1": FakeTab(0)}

    def add_tab(self, title, rows=()):
        self.tabs[title] = FakeTab(self._find_free_id(), rows)
        return self.tabs[title]

    def rename_tab(self, old, new):
        self.tabs[new] = self.tabs.pop(old)

    def _find_free_id(self):
        return min(set(range(1000, 1001 + len(self.tabs))) - {tab.id for tab in self.tabs.values()})

    def _find_title(self, title):
        return next((name for name in self.tabs if name.lower() == title.lower()), None)

    def _get_properties(self, title):
        tab, index = self.tabs[title], list(self.tabs).index(title)
        grid = dict(zip(("rowCount", "columnCount"), tab.get_size(), strict=True))
        grid |= {"frozenRowCount": tab.frozen} if tab.frozen else {}
        properties = {"sheetId": tab.id, "title": title, "index": index, "sheetType": "GRID", "gridProperties": grid}
        return {"properties": properties}

    def _locate(self, text):
        """Parse an A1 range into a tab title and a box clipped to the grid."""
        name, cells = text.rsplit("!", 1) if "!" in text and not text.endswith("'") else (text, "")
        title = self._find_title(name[1:-1].replace("''", "'") if re.fullmatch("'.+'", name) else name)
        if title is None and not cells:
            title, cells = next(iter(self.tabs)), text
        match = re.fullmatch(r"([A-Za-z]{0,3})([1-9]\d*)?(?::([A-Za-z]{0,3})([1-9]\d*)?)?", cells)
        if title is None or not match or (cells and ":" not in cells and not (match[1] and match[2])):
            raise ApiError(400, f"Unable to parse range: {text}")
        height, width = self.tabs[title].get_size()
        column, row = match.group(3, 4) if ":" in cells else match.group(1, 2)
        top, left = int(match[2] or 1) - 1, parse_column(match[1] or "A") - 1
        if top >= height or left >= width:
            raise ApiError(400, f"Range ({text}) exceeds grid limits. Max rows: {height}, max columns: {width}")
        return title, (top, left, min(int(row or height), height), min(parse_column(column) or width, width))

    def get_metadata(self):
        sheets = [self._get_properties(title) for title in list(self.tabs)]
        return {"spreadsheetId": self.key, "properties": {"title": self.title, "locale": "en_US"}, "sheets": sheets}

    def get(self, text, query):
        title, (top, left, bottom, right) = self._locate(text)
        option, major = query.get("valueRenderOption", "FORMATTED_VALUE"), query.get("majorDimension", "ROWS")
        if option not in ("FORMATTED_VALUE", "UNFORMATTED_VALUE", "FORMULA"):
            raise ApiError(400, f"Invalid value at 'value_render_option', \"{option}\"")
        rows = [row[left:right] for row in self.tabs[title].rows[top:bottom]]
        lines = zip_longest(*rows) if major == "COLUMNS" else rows
        values = trim_trailing(
            [trim_trailing([render_value(value, option) for value in line]) for line in lines], ([],)
        )
        reply = {"range": format_a1_range(title, top, left, bottom, right), "majorDimension": major}
        return reply | ({"values": values} if values else {})

    def append(self, text, query, body):
        title, box = self._locate(text)
        option, mode = query.get("valueInputOption"), query.get("insertDataOption", "OVERWRITE")
        if option not in ("RAW", "USER_ENTERED") or mode not in ("OVERWRITE", "INSERT_ROWS"):
            raise ApiError(400, "Invalid or missing 'valueInputOption' or 'insertDataOption'")
        if not all(isinstance(row, list) for row in body.get("values", [])):
            raise ApiError(400, "Invalid value at 'data.values'")
        values = [[parse_input_value(value, option) for value in row] for row in body.get("values", [])]
        table = self.tabs[title].find_table(*box)
        top, left = (table[2], table[1] + self.tabs[title].drift) if table else box[:2]
        if self.tabs[title].protected:
            raise ApiError(400, "You are trying to edit a protected cell or object.")
        self._apply_atomically(lambda book: book.tabs[title].write(top, left, values, mode == "INSERT_ROWS"))
        height, width = len(values), max(map(len, values), default=0)
        updates = {"updatedRange": format_a1_range(title, top, left, top + (height or 1), left + (width or 1))}
        updates |= {"updatedRows": height, "updatedColumns": width, "updatedCells": sum(map(len, values))}
        return {"spreadsheetId": self.key, "updates": updates} | (
            {"tableRange": format_a1_range(title, *table)} if table else {}
        )

    def batch_update(self, body):
        if not body.get("requests"):
            raise ApiError(400, "Must specify at least one request.")
        replies = self._apply_atomically(lambda book: [book._apply(*item) for item in enumerate(body["requests"])])
        return {"spreadsheetId": self.key, "replies": replies}

    def _apply_atomically(self, change):
        """Apply `change` to a copy first, so that an `ApiError` leaves the spreadsheet unchanged."""
        draft = copy.copy(self)
        draft.tabs = {title: copy.copy(tab) for title, tab in self.tabs.items()}
        for tab in draft.tabs.values():
            tab.rows = list(tab.rows)
        change(draft)
        if sum(height * width for height, width in map(FakeTab.get_size, draft.tabs.values())) > MAX_CELLS:
            message = "This action would increase the number of cells in the workbook above the limit of"
            raise ApiError(400, f"{message} {MAX_CELLS} cells.")
        return change(self)

    def _apply(self, index, request):
        ((name, spec),) = request.items()

        def require(condition, message):
            if not condition:
                raise ApiError(400, f"Invalid requests[{index}].{name}: {message}")

        supported_requests = "addSheet", "deleteSheet", "updateSheetProperties", "updateCells", "appendCells"
        require(name in supported_requests, "Unknown request.")
        by_id = {tab.id: tab for tab in self.tabs.values()}
        if name in ("deleteSheet", "updateSheetProperties"):
            properties = spec.get("properties", spec)
            require(properties["sheetId"] in by_id, f"No grid with id: {properties['sheetId']}")
            tab = self.tabs.pop(next(title for title, tab in self.tabs.items() if tab.id == properties["sheetId"]))
            if name == "updateSheetProperties":
                self.tabs[properties["title"]] = tab
            return {}
        if name == "addSheet":
            properties = spec.get("properties", {})
            title, grid = properties.get("title") or f"Sheet{len(self.tabs) + 1}", properties.get("gridProperties", {})
            id, frozen = int(properties.get("sheetId", self._find_free_id())), int(grid.get("frozenRowCount", 0))
            height, width = int(grid.get("rowCount") or 1000), int(grid.get("columnCount") or 26)
            duplicate_message = f'A sheet with the name "{title}" already exists. Please enter another name.'
            require(not self._find_title(title), duplicate_message)
            require(id not in by_id, f"A sheet with the id {id} already exists.")
            require(0 <= id < 2**31, "The sheet id must be a non-negative 32-bit integer.")
            require(frozen < height, "You can't freeze all visible rows on the sheet.")
            self.tabs[title] = FakeTab(id, (), height, width, frozen)
            return {"addSheet": self._get_properties(title)}
        start = spec["start"] if name == "updateCells" else spec
        tab = by_id.get(start.get("sheetId", 0))
        require(tab, f"No grid with id: {start.get('sheetId', 0)}")
        require(spec.get("fields"), "At least one field must be listed in 'fields'.")
        values = [[self._parse_cell(cell) for cell in row.get("values", [])] for row in spec.get("rows", [])]
        (height, width), top, left = tab.get_size(), start.get("rowIndex", 0), start.get("columnIndex", 0)
        if name == "appendCells":
            top = (tab.find_last_cell(0, 0, height, width) or (-1,))[0] + 1
        else:
            require(0 <= top <= height - len(values), "Attempting to write beyond the last row of the grid.")
        require(all(0 <= left <= width - len(row) for row in values), "Attempting to write beyond the last column.")
        if spec["fields"] == "*" or "userEnteredValue" in spec["fields"]:
            tab.write(top, left, values)
        return {}

    @staticmethod
    def _parse_cell(cell):
        ((kind, value),) = (cell.get("userEnteredValue") or {"stringValue": ""}).items()
        types = {"stringValue": [str], "formulaValue": [str], "numberValue": [int, float], "boolValue": [bool]}
        if type(value) not in types[kind]:
            raise ApiError(400, f"Invalid value at '{kind}': {value!r}")
        return Formula(value) if kind == "formulaValue" else parse_input_value(value, "RAW")


class FakeGoogle:
    """`with FakeGoogle(directory) as google:` serves until the block ends; the CA file is written to `directory`.

    `fault(kind)` sees each request ("token", "drive", "read" or "write") and returns None, "429", one of
    `INVALID_RESPONSES`, "hang" or "lost". Only a lost request takes effect. Quotas refill each minute, counted
    from the start.
    """

    email = "arcade@word-arcade.iam.gserviceaccount.com"

    def __init__(self, directory):
        self.books, self.scopes, self.disabled, self.calls = {}, set(), set(), []
        self.quota, self.fault = 60, None
        self.max_body_bytes = 0  # of the largest request so far
        self.empty_pages = 0  # returned by a Drive search before its files, which come one to a page
        self.book = self.add_book("word-arcade")
        self.key = self.book.key
        self._directory, self._tokens, self._request_counts, self._sockets = directory, {}, Counter(), set()
        self._lock, self._stopped = threading.Lock(), False

    def add_book(self, title):
        book = FakeSpreadsheet(title)
        self.books[book.key] = book
        return book

    def _build_credentials(self, name):
        account = {"type": "service_account", "project_id": "word-arcade", "client_email": self.email}
        return json.dumps(
            account | {"private_key_id": name, "private_key": get_private_key_pem(name), "token_uri": TOKEN_URI}
        )

    @property
    def stranger_creds(self):
        return self._build_credentials("stranger")

    def __enter__(self):
        self._directory.mkdir(parents=True, exist_ok=True)
        bundle, key = self._directory.absolute() / "google-ca.pem", self._directory / "google-key.pem"
        bundle.write_text(get_certificate_pem())
        key.write_text(get_private_key_pem("tls"))
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(bundle, key)
        key.unlink()
        self._server = GoogleProxyServer(("127.0.0.1", 0), GoogleRequestHandler)
        self._server.google, self._started = self, time.monotonic()
        proxy = f"http://127.0.0.1:{self._server.server_address[1]}"
        self.env = {"CREDS": self._build_credentials("account"), "SHEET": self.key, "REQUESTS_CA_BUNDLE": str(bundle)}
        self.env |= {"HTTPS_PROXY": proxy, "https_proxy": proxy, "NO_PROXY": "", "no_proxy": ""}
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._stopped = True
        self._server.shutdown()
        self._server.server_close()
        for connection in list(self._sockets):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _issue_token(self, form):
        try:
            parts = form["assertion"].split(".")
            _, claims, signature = (base64.urlsafe_b64decode(part + "==") for part in parts)
            signed, claims = ".".join(parts[:2]).encode(), json.loads(claims)
            self.scopes = set(claims.get("scope", "").split())
            get_private_key("account").public_key().verify(signature, signed, padding.PKCS1v15(), hashes.SHA256())
            valid = (claims["iss"], claims["aud"]) == (self.email, TOKEN_URI) and claims["exp"] > time.time()
        except KeyError, ValueError, InvalidSignature:
            return 400, {"error": "invalid_grant", "error_description": "Invalid JWT Signature."}
        if not valid:
            return 400, {"error": "invalid_grant", "error_description": "Invalid JWT: bad account, audience or time."}
        token = secrets.token_urlsafe()
        self._tokens[f"Bearer {token}"] = {scope.removeprefix(SCOPE) for scope in self.scopes}
        return 200, {"access_token": token, "expires_in": 3599, "token_type": "Bearer"}

    def _authorize(self, kind, authorization):
        api = "drive" if kind == "drive" else "sheets"
        if authorization not in self._tokens:
            raise ApiError(401, "Request had invalid authentication credentials.")
        if api in self.disabled:
            message = f"Google {api.title()} API has not been used in project 1234567890 before or it is disabled."
            raise ApiError(403, message, "SERVICE_DISABLED")
        if not self._tokens[authorization] & SCOPES[kind]:
            raise ApiError(403, "Request had insufficient authentication scopes.", "ACCESS_TOKEN_SCOPE_INSUFFICIENT")
        window = kind, (time.monotonic() - self._started) // 60
        if api == "sheets" and self._request_counts[window] >= self.quota:
            raise make_quota_error(kind)
        self._request_counts[window] += 1

    def _search(self, query):
        books = [book for book in self.books.values() if book.access]
        term = r"""(name|mimeType|trashed)\s*=\s*("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|true|false)"""
        if re.sub(rf"{term}|\band\b|\s", "", query.get("q", "")):
            raise ApiError(400, "Invalid Value")
        for field, value in re.findall(term, query.get("q", "")):
            if field == "name":
                books = [book for book in books if book.title == re.sub(r"\\(.)", r"\1", value[1:-1])]
            elif field == "trashed":
                books = [book for book in books if book.trashed == (value == "true")]
        pages = [[]] * self.empty_pages + ([[{"id": book.key, "name": book.title}] for book in books] or [[]])
        number = int(query.get("pageToken", 0))
        more = {"nextPageToken": str(number + 1)} if number + 1 < len(pages) else {}
        return {"kind": "drive#fileList", "files": pages[number], **more}

    def _dispatch(self, kind, host, url, authorization, body):
        query = dict(parse_qsl(url.query))
        if kind == "token":
            return self._issue_token(dict(parse_qsl(body.decode())))
        self._authorize(kind, authorization)
        if kind == "drive":
            return 200, self._search(query)
        match = re.fullmatch(r"/v4/spreadsheets/([^/:]+)(?:/values/(.+?))?(:append|:batchUpdate)?", url.path)
        if host != "sheets.googleapis.com" or not match:
            raise ApiError(400, f"Unknown request: {url.path}")
        if not (book := self.books.get(match[1])):
            raise ApiError(404, "Requested entity was not found.")
        if not book.access or (kind == "write" and book.access != "editor"):
            raise ApiError(403, "The caller does not have permission")
        if kind == "read" and not match[3]:
            return 200, book.get(unquote(match[2]), query) if match[2] else book.get_metadata()
        if kind == "write" and match[3] == (":append" if match[2] else ":batchUpdate"):
            try:
                data = json.loads(body)
                return 200, book.append(unquote(match[2]), query, data) if match[2] else book.batch_update(data)
            except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
                raise ApiError(400, f"Invalid JSON payload received. {error!r}") from error
        raise ApiError(400, f"Unknown request: {url.path}")


class GoogleProxyServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128


class GoogleRequestHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    host = None  # Set once the tunnel is up.

    def log_message(self, *args):
        pass

    def handle(self):
        google = self.server.google
        with self.request.dup() as duplicate, suppress(OSError):  # TLS detaches the original socket.
            google._sockets.add(duplicate)
            try:
                if not google._stopped:
                    super().handle()
            finally:
                google._sockets.discard(duplicate)
                self.connection.close()

    def do_CONNECT(self):
        if self.host or not re.fullmatch(r"[a-z0-9-]+\.googleapis\.com:443", self.path):
            return self.send_error(403)
        self.wfile.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
        self.finish()
        self.request = self.server.google._tls.wrap_socket(self.request, server_side=True)
        self.setup()
        self.host, self.close_connection = self.path.removesuffix(":443"), False

    def serve(self):
        if not self.host:
            return self.send_error(403)
        google, url = self.server.google, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        kind = {
            ("POST", "oauth2.googleapis.com", "/token"): "token",
            ("GET", "www.googleapis.com", "/drive/v3/files"): "drive",
        }.get((self.command, self.host, url.path), "read" if self.command == "GET" else "write")
        google.max_body_bytes = max(google.max_body_bytes, len(body))
        google.calls.append((time.monotonic(), kind))
        fault = (google.fault or (lambda kind: None))(kind)
        if fault in INVALID_RESPONSES:
            return self.send_text(*INVALID_RESPONSES[fault], "text/html")
        if fault == "hang":
            self.close_connection = True
            self.connection.settimeout(60)
            return self.connection.recv(1)  # Returns when either side closes the connection.
        try:
            if fault == "429":
                raise make_quota_error(kind)
            with google._lock:
                code, data = google._dispatch(kind, self.host, url, self.headers["Authorization"], body)
        except ApiError as error:
            code, data = error.code, error.body
        if fault == "lost":
            self.close_connection = True
        else:
            self.send_text(code, json.dumps(data), "application/json")

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve

    def send_text(self, code, text, content_type):
        body = text.encode()
        self.send_response(code)
        self.send_header("Content-Type", f"{content_type}; charset=UTF-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
