"""A host's custom words for a room: typed, pasted or uploaded, and then previewed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date

from wordarcade.core.alphabets import Alphabet
from wordarcade.core.errors import ValidationError
from wordarcade.core.text import strip_control_characters
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.rooms.models import Member, WordSet
from wordarcade.rooms.screens.preview import TITLE, ListPreview, ParsedWords
from wordarcade.rooms.service import RoomService
from wordarcade.rooms.set_labels import derive_set_title
from wordarcade.rooms.word_sets import parse_room_word_list
from wordarcade.ui.blocks import BLANK_LINE, MAX_ANSWER_LENGTH, Page, Prompt, Text, Upload
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.prompts import Option, build_prompt_page, number_options, parse_option, prompt_for_value
from wordarcade.words.importer.encoding import EncodingError, parse_encoding
from wordarcade.words.languages import DEFAULT_LANGUAGE

UPLOAD_COMMAND_NAME = "/upload"  # the page appends the name of a file
LABEL_BY_ENCODING = {
    "cp1252": gettext_noop("Western"),
    "cp1250": gettext_noop("Central European"),
    "cp1251": gettext_noop("Cyrillic"),
    "cp1253": gettext_noop("Greek"),
    "cp1254": gettext_noop("Turkish"),
    "cp1255": gettext_noop("Hebrew"),
    "cp1256": gettext_noop("Arabic"),
    "cp1257": gettext_noop("Baltic"),
    "cp932": gettext_noop("Japanese"),
    "gb18030": gettext_noop("Simplified Chinese"),
    "cp950": gettext_noop("Traditional Chinese"),
    "cp949": gettext_noop("Korean"),
    "mac-roman": gettext_noop("Mac Western"),
}


class _ListSource:
    """A list's bytes, with the alphabet and the encoding that the host has chosen for them."""

    def __init__(self, data: bytes, preferred_language: str) -> None:
        self._data, self._preferred_language = data, preferred_language
        self._alphabet: Alphabet | None = None
        self._encoding: str | None = None
        self.title = ""  # the list's own
        self.hint = ""  # for words that have none

    def parse(self) -> Flow[ParsedWords]:
        """Prompt for another encoding for as long as decoding fails. Raise `ValidationError` for other problems."""
        while True:
            yield BLOCKING_STEP
            try:
                words, warnings = parse_room_word_list(
                    self._data, self._alphabet, self._encoding, self._preferred_language
                )
                break
            except EncodingError as error:
                notice = Text(error.screen_text, "bad")
            self._encoding = yield from prompt_for_encoding(notice)
        self.title = words.title
        entries = [entry._replace(hint=entry.hint or self.hint) for entry in words.entries]
        offers_encoding = bool(self._encoding) or any(warning.suggests_encoding for warning in warnings)
        return ParsedWords(entries, words.alphabet.language, warnings, offers_encoding)

    def reparse(self, alphabet: Alphabet | None) -> Flow[ParsedWords]:
        if alphabet:
            self._alphabet = alphabet
        else:
            self._encoding = yield from prompt_for_encoding(BLANK_LINE)
        return (yield from self.parse())


def prompt_for_custom_words(
    service: RoomService,
    device: str,
    today: date,
    previous: WordSet | None = None,
    pupils: Sequence[Member] = (),
    *,
    preferred_language: str = DEFAULT_LANGUAGE,
) -> Flow[WordSet]:
    """Prompt for a list until the host accepts one, and return its word set.

    The game, the time limit and the rule for accents default to those of the room's `previous` set.
    """
    draft = WordSet("", is_custom=True, date=today)
    if previous:
        draft = draft._replace(game=previous.game, minutes=previous.minutes, ignores_accents=previous.ignores_accents)
    notice = BLANK_LINE
    while True:
        data, file_name = yield from _prompt_for_list(service, device, notice)
        source, notice = _ListSource(data, preferred_language), BLANK_LINE
        try:
            parsed = yield from source.parse()
            if len(parsed.entries) == 1 and not parsed.entries[0].hint:
                source.hint = yield from prompt_for_hint(gettext(TITLE))
                parsed = yield from source.parse()
            title = derive_set_title(source.title, file_name)
            preview = ListPreview(draft._replace(title=title), pupils, today)
            preview.set_source(parsed, source.reparse)
            if word_set := (yield from preview.run()):
                return word_set
        except ValidationError as error:
            notice = Text(str(error), "bad")


def _prompt_for_list(service: RoomService, device: str, notice: Text) -> Flow[tuple[bytes, str]]:
    """Return the list, and the name of its file or ""."""

    def parse_answer(answer: str) -> tuple[bytes, str]:
        command, _, file_name = answer.strip().partition(" ")
        if command == UPLOAD_COMMAND_NAME and (data := service.load_upload(device)) is not None:
            return data, file_name
        if command.startswith("/") or not any(map(str.isalpha, answer)):
            raise ValidationError(gettext("Type a word, or a few with commas between them."))
        return answer.encode(errors="replace"), ""

    instruction = Text(gettext("Type a word or a few, or give a list."), "strong", centered=True)
    page = Page(gettext(TITLE), [BLANK_LINE, instruction, BLANK_LINE, Upload(UPLOAD_COMMAND_NAME)], notice=notice)
    return prompt_for_value(Prompt(page, gettext("Word"), prompt_id="custom_words.list"), parse_answer)


def prompt_for_encoding(notice: Text) -> Flow[str]:
    """Return a listed encoding, or any other that the host names."""
    options = [Option(encoding, gettext(label), encoding) for encoding, label in LABEL_BY_ENCODING.items()]

    def parse_answer(answer: str) -> str:
        with suppress(ValidationError):
            return parse_encoding(answer.strip())
        return parse_option(options, answer)

    page = build_prompt_page(gettext(TITLE), gettext("Which encoding was the file saved in?"))
    prompt = Prompt(
        page, gettext("Encoding"), number_options(options), "1", accepts_text=True, prompt_id="custom_words.encoding"
    )
    return prompt_for_value(prompt.with_notice(notice), parse_answer)


def prompt_for_hint(title: str, validate: Callable[[str], str] = str) -> Flow[str]:
    def parse_answer(answer: str) -> str:
        if answer.strip().startswith("/") or len(answer) >= MAX_ANSWER_LENGTH:
            raise ValidationError(gettext("Type a short hint, or just press Enter."))
        return validate(" ".join(strip_control_characters(answer).split()))

    page = build_prompt_page(title, gettext("A hint for it? Press Enter for none."))
    return prompt_for_value(Prompt(page, gettext("Hint"), prompt_id="custom_words.hint"), parse_answer)
