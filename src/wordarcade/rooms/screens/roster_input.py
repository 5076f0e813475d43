"""A host's roster: typed, pasted or uploaded, and then reviewed."""

from collections.abc import Sequence

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext, gettext_noop, ngettext
from wordarcade.rooms.labels import describe_kept_members, format_name_list
from wordarcade.rooms.models import RosterEntry
from wordarcade.rooms.repository.roster import RosterChanges, compare_roster
from wordarcade.rooms.screens.custom_words import UPLOAD_COMMAND_NAME, prompt_for_encoding
from wordarcade.rooms.screens.preview import ENCODING_COMMAND
from wordarcade.rooms.service import HostedRoom, RoomService
from wordarcade.ui.blocks import BLANK_LINE, Block, Page, Prompt, Text, Upload
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.prompts import confirm, prompt_for_value
from wordarcade.words.importer.encoding import EncodingError
from wordarcade.words.importer.warnings import ListWarning
lazy from wordarcade.rooms.roster_file import parse_roster

TITLE = gettext_noop("Add pupils")
MAX_PREVIEW_NAMES = 40


def run_roster_import(service: RoomService, room: HostedRoom, device: str) -> Flow[Text]:
    """Prompt for a roster until the host accepts one. Import it, and return the notice."""
    notice = BLANK_LINE
    while True:
        data = yield from _prompt_for_roster(service, device, notice)
        try:
            if entries := (yield from _review_roster(service, room.code, data)):
                yield BLOCKING_STEP
                return _describe_import(room.roster.import_entries(entries))
            notice = BLANK_LINE
        except ValidationError as error:
            notice = Text(str(error), "bad")


def _prompt_for_roster(service: RoomService, device: str, notice: Text) -> Flow[bytes]:
    def parse_answer(answer: str) -> bytes:
        if answer.split()[:1] == [UPLOAD_COMMAND_NAME] and (data := service.load_upload(device)) is not None:
            return data
        if answer.strip().startswith("/") or not any(map(str.isalpha, answer)):
            raise ValidationError(gettext("Type a name, or a few with commas between them."))
        return answer.encode(errors="replace")

    instruction = Text(gettext("Type a name or a few, or give your class list."), "strong", centered=True)
    blocks: list[Block] = [BLANK_LINE, instruction, BLANK_LINE, Upload(UPLOAD_COMMAND_NAME, is_roster=True)]
    prompt = Prompt(Page(gettext(TITLE), blocks, notice=notice), gettext("Names"), prompt_id="roster.list")
    return prompt_for_value(prompt, parse_answer)


def _review_roster(service: RoomService, code: str, data: bytes) -> Flow[list[RosterEntry] | None]:
    """Return the entries if the host accepts their preview. Raise `ValidationError` if `data` is unusable."""
    encoding = None
    while True:
        yield BLOCKING_STEP
        try:
            entries, warnings = parse_roster(data, encoding)
        except EncodingError as error:
            encoding = yield from prompt_for_encoding(Text(error.screen_text, "bad"))
            continue
        changes = compare_roster(service.require_snapshot(code, force_refresh=True).members, entries)
        page = Page(gettext(TITLE), _build_preview_blocks(changes, len(entries), warnings))
        commands = [ENCODING_COMMAND] if encoding or any(warning.suggests_encoding for warning in warnings) else []
        answer = yield from confirm(page, gettext("Is that right?"), *commands, prompt_id="roster.review")
        if isinstance(answer, bool):
            return entries if answer else None
        encoding = yield from prompt_for_encoding(BLANK_LINE)


def _build_preview_blocks(changes: RosterChanges, entry_count: int, warnings: Sequence[ListWarning]) -> list[Block]:
    blocks: list[Block] = []
    if changes.added:
        blocks.append(Text(ngettext("{count} new pupil:", "{count} new pupils:", len(changes.added)), "strong"))
    for group in dict.fromkeys(entry.group or "" for entry in changes.added):
        names = [entry.name for entry in changes.added if (entry.group or "") == group]
        text = format_name_list(names, MAX_PREVIEW_NAMES)
        blocks.append(Text(gettext("Group {group}: {names}", group=group, names=text) if group else text))
    if known_count := entry_count - len(changes.added):
        text = ngettext(
            "{count} is already in the room, and keeps any PIN and results.",
            "{count} are already in the room, and keep any PINs and results.",
            known_count,
        )
        blocks.append(Text(text, "strong"))
    blocks += (Text(sentence, "accent") for sentence in describe_kept_members(changes))
    blocks += (Text(gettext("Note: {warning}", warning=warning.screen_text), "accent") for warning in warnings)
    return blocks


def _describe_import(changes: RosterChanges) -> Text:
    if not changes.added:
        return Text(gettext("The roster is up to date."), "good")
    text = ngettext(
        "Added {count} pupil. Choose PINs for their slip.",
        "Added {count} pupils. Choose PINs for their slips.",
        len(changes.added),
    )
    return Text(text, "good")
