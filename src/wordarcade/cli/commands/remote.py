"""The commands that connect to a server: `join`, `host`, `results` and `roster`."""

import codecs
import json
import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from wordarcade.cli import bootstrap
from wordarcade.cli.commands.list_options import reject_unused_encoding
from wordarcade.cli.locales import is_interactive, save_locale_choices
from wordarcade.client.address import RemoteError, load_device_token, parse_address
from wordarcade.client.connection import ServerClient
from wordarcade.client.session import RemoteSession, fetch_response, get_utc_offset_minutes
from wordarcade.core.errors import CommandError, ValidationError
from wordarcade.i18n import gettext
from wordarcade.screens.player_state import apply_local_settings
from wordarcade.terminal import is_full_screen, lines, run_in_terminal
from wordarcade.ui.blocks import Page, Prompt, Text
from wordarcade.ui.flow import Flow, map_prompts
from wordarcade.ui.formatting import describe_saved_game, join_sentences
from wordarcade.ui.serialization import sanitize_text
from wordarcade.words.word_list import get_builtin_list
lazy from wordarcade.words.importer.word_file import read_file_prefix

MAX_ROOM_LIST_BYTES = 1_000_000
MAX_PRINTED_WARNINGS = 50
WORD_SET_OPTIONS = "words", "count", "category", "minutes", "set_title", "date", "ignore_accents"


def run_join_command(options: Namespace) -> None:
    persistence_message = ""  # unknown until the server has sent a prompt

    def record_persistence(prompt: Prompt) -> Prompt:
        nonlocal persistence_message
        if not prompt.is_retry:
            persistence_message = describe_saved_game(is_ephemeral=prompt.is_ephemeral)
        return prompt

    remote_flow = map_prompts(play_on_server(options.url), record_persistence)
    if is_full_screen(plain=options.plain):
        remote_flow = map_prompts(remote_flow, partial(apply_local_settings, bootstrap.load_terminal_settings()))
    with closing(save_locale_choices(remote_flow, options.locale)) as flow:
        final_page = run_in_terminal(flow, plain=options.plain)
    lines.print_page(
        final_page or Page("", [Text(join_sentences(gettext("Thanks for playing!"), persistence_message))])
    )


def play_on_server(url: str) -> Flow[Page]:
    with _open_client(url) as client:
        return (yield from RemoteSession(client, is_piped=not is_interactive()).play())


def run_host_command(options: Namespace) -> None:
    parameters, data = _build_room_request(options)
    with _open_client(options.url) as client:
        changes_roster_only = client.address.host_key and (options.roster or options.title is not None)
        if not options.game and (any(getattr(options, name) for name in WORD_SET_OPTIONS) or not changes_roster_only):
            raise CommandError(gettext("Give --game. Only a host link with --title or --roster needs none."))
        if client.address.room_code and not client.address.host_key:
            raise CommandError(
                gettext(
                    "That is a player's link. Give the server's address, or a host link to give its room new words."
                )
            )
        if _fetch_text(client, "/healthz") != "ok\n":  # waits for start-up, and identifies the server
            raise client.make_invalid_response_error()
        parameters |= {"room": client.address.room_code, "tz": str(get_utc_offset_minutes())}
        request = partial(client.send_request, "POST", "/rooms", parameters, data)
        match _parse_json(_run_to_completion(fetch_response(request, idempotent=False))):
            case {"room": str(code), "link": str(link), "host_link": str(host_link), "notes": list(warnings)}:
                for warning in warnings[:MAX_PRINTED_WARNINGS]:
                    bootstrap.print_to_stderr(sanitize_text(gettext("Note: {warning}", warning=warning)))
                # Scripts parse these documented lines, so they are not translated.
                print(*map(sanitize_text, (f"Room: {code}", f"Link: {link}", f"Host link: {host_link}")), sep="\n")
            case _:
                raise client.make_invalid_response_error()


def _build_room_request(options: Namespace) -> tuple[dict[str, str], bytes]:
    """Return the query parameters and the body of `POST /rooms`. The body is any roster, and then any custom list."""
    parameters, data = _build_word_set_request(options)
    if options.title is not None:
        parameters["title"] = _replace_surrogates(options.title)
    if options.roster:
        roster_data = _read_list_file(options.roster, MAX_ROOM_LIST_BYTES - len(data))
        parameters["roster_bytes"], data = str(len(roster_data)), roster_data + data
    if not (options.words or options.roster):
        reject_unused_encoding(options.encoding)
    if options.encoding:
        parameters["encoding"] = options.encoding
    return parameters, data


def _build_word_set_request(options: Namespace) -> tuple[dict[str, str], bytes]:
    parameters = {"difficulty": options.difficulty, "category": options.category.strip().lower()}
    if options.game:
        parameters["game"] = options.game
    if options.set_title:
        parameters["set_title"] = _replace_surrogates(options.set_title)
    if options.date:
        parameters["date"] = _replace_surrogates(options.date)
    if options.ignore_accents:
        parameters["ignore_accents"] = ""
    if options.shared_devices:
        parameters["shared_devices"] = ""
    if options.minutes:
        parameters["minutes"] = str(options.minutes)
    if options.language:
        parameters["language"] = options.language.language or "other"
    if not options.words:
        if options.language:
            get_builtin_list(options.language)  # reports a language without built-in words before connecting
        if options.count:
            parameters["count"] = str(options.count)
        return parameters, b""
    if options.count or options.category:
        raise CommandError(gettext("--count and --category are for the arcade's words, and --words for your own."))
    parameters["list"] = _replace_surrogates(options.words.name)  # the default title
    return parameters, _read_list_file(options.words, MAX_ROOM_LIST_BYTES)


def _replace_surrogates(text: str) -> str:
    """Make an argument that is not valid in the locale's encoding safe for a URL."""
    return text.encode(errors="replace").decode()


def _read_list_file(path: Path, max_bytes: int) -> bytes:
    if len(data := read_file_prefix(path, max_bytes)) > max_bytes:
        raise CommandError(gettext("A room's list may be up to 1 MB."))
    return data


def run_results_command(options: Namespace) -> None:
    name, header = ("summary", "name,set,") if options.summary else ("results", "name,word,")
    message = gettext("The results need the room's host link, with its # and key. Put it in quotes.")
    _print_csv(_fetch_csv(options.url, name, header, message))


def run_roster_command(options: Namespace) -> None:
    message = gettext("The roster needs the room's host link, with its # and key. Put it in quotes.")
    _print_csv(text := _fetch_csv(options.url, "roster", "name,group,pin", message))
    if len(text.splitlines()) == 1:
        bootstrap.print_to_stderr(gettext("The room has no pupils yet. Give it some with: host HOSTLINK --roster FILE"))


def _fetch_csv(url: str, name: str, header_prefix: str, missing_key_message: str) -> str:
    with _open_client(url) as client:
        if not client.address.host_key:
            raise CommandError(missing_key_message)
        text = _fetch_text(client, f"/r/{client.address.room_code}/{name}.csv")
        if not text.startswith(header_prefix):
            raise client.make_invalid_response_error()
    return text


def _print_csv(text: str) -> None:
    output_status = os.fstat(sys.stdout.fileno())
    if stat.S_ISREG(output_status.st_mode) and not output_status.st_size:  # Excel needs a BOM to detect UTF-8
        sys.stdout.buffer.write(codecs.BOM_UTF8)
    sys.stdout.buffer.writelines(f"{sanitize_text(line)}\n".encode() for line in text.splitlines())  # always UTF-8


@contextmanager
def _open_client(url: str) -> Iterator[ServerClient]:
    """Report a `RemoteError` as a `ValidationError`, so that the menu can prompt for another link."""
    try:
        address = parse_address(url)
        yield ServerClient(address, load_device_token(address, bootstrap.get_data_directory()))
    except RemoteError as error:
        raise ValidationError(str(error)) from None


def _fetch_text(client: ServerClient, path: str) -> str:
    return _run_to_completion(fetch_response(lambda: client.send_request("GET", path, {})))


def _run_to_completion(flow: Flow[str]) -> str:
    """Return the result of a flow that yields no prompts."""
    try:
        while True:
            next(flow)
    except StopIteration as stop:
        return str(stop.value)


def _parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return None
