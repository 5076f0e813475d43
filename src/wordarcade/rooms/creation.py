"""`POST /rooms`, which the `host` command sends: creating a room, or giving one new words, without prompts."""

from collections.abc import Mapping
from datetime import date
from random import Random
from typing import Any

from wordarcade.core.difficulties import FIXED_SECRET_DIFFICULTIES, get_difficulty_name
from wordarcade.core.errors import ValidationError
from wordarcade.games import GAMES
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.codes import parse_room_code
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.errors import DuelWordSetError
from wordarcade.rooms.group_warnings import list_group_warnings, list_pupils
from wordarcade.rooms.models import WordSet
from wordarcade.rooms.roster_request import RosterRequest
from wordarcade.rooms.service import RoomService
from wordarcade.rooms.set_labels import derive_set_title, parse_set_date, parse_set_title
from wordarcade.rooms.word_sets import (
    DEFAULT_WORD_COUNT,
    build_race_word_set,
    filter_playable_words,
    parse_minutes,
    parse_room_word_list,
    parse_word_count,
)
from wordarcade.ui.connection_info import ConnectionInfo
from wordarcade.words.importer.encoding import parse_encoding
from wordarcade.words.importer.language import parse_language
from wordarcade.words.importer.spell_check import list_spelling_warnings
from wordarcade.words.word_list import BuiltinWordList, get_builtin_list

type _WordSetWithWarnings = tuple[WordSet, list[str]]


def handle_room_request(
    service: RoomService,
    connection: ConnectionInfo,
    parameters: Mapping[str, str],
    data: bytes,
    key: str,
    default_language: str,
) -> dict[str, object]:
    """Create a room or, if there is a `key`, add a word set to `parameters["room"]`. Return the response's JSON.

    `data` is any roster, and then the word list if `parameters` has `list`, which is its file's name. Built-in words
    are in `parameters["language"]`, or else in `default_language`. With a `key` and no `game`, the words stay.
    Raise `ValidationError` if the request is rejected.
    """
    context = RoomContext.from_connection(service, connection)
    allows_shared_devices = "shared_devices" in parameters
    if key:
        room = service.authorize_key(parse_room_code(parameters.get("room", "")), key)
        if (snapshot := service.require_snapshot(room.code)).room.is_duel:
            raise DuelWordSetError
        roster, warnings = RosterRequest.from_request(parameters, data), list[str]()
        roster.check_capacity(snapshot.members)
        if "game" in parameters or (roster.title is None and not roster.entries):
            word_set, warnings = _build_word_set(parameters, roster.list_data, connection.today(), default_language)
            room.add_word_set(word_set, context.rate_limiter)
        if allows_shared_devices:  # without the parameter, the setting is unchanged
            room.set_shared_devices(enabled=True)
        context.rate_limiter.record_code_attempt(room.code, found=True)
    else:
        roster = RosterRequest.from_request(parameters, data)
        word_set, warnings = _build_word_set(parameters, roster.list_data, connection.today(), default_language)
        room = service.create_room(
            word_set, connection.device, context.rate_limiter, allows_shared_devices=allows_shared_devices
        )
        key = room.create_key()
    warnings += roster.apply_to_room(room)
    snapshot = service.require_snapshot(room.code, force_refresh=True)
    warnings += list_group_warnings(snapshot.room.word_set.secrets, list_pupils(snapshot))
    return {
        "room": room.code,
        "link": context.build_room_link(room.code),
        "host_link": context.build_host_link(room.code, key),
        "notes": warnings,
    }


def _build_word_set(
    parameters: Mapping[str, str], data: bytes, today: date, default_language: str
) -> _WordSetWithWarnings:
    game, difficulty = GAMES.get(parameters.get("game", "")), parameters.get("difficulty", "normal")
    if not game or difficulty not in FIXED_SECRET_DIFFICULTIES:
        raise ValidationError(gettext("This server has no rooms for that game at that difficulty."))
    if not game.is_scored and difficulty != "normal":
        raise ValidationError(gettext("{game} has no --difficulty.", game=game.title))
    minutes = parse_minutes(parameters.get("minutes", "0"))
    if (ignores_accents := "ignore_accents" in parameters) and game.is_scored:
        raise ValidationError(gettext("--ignore-accents is for Practice: in the other games, accents never count."))
    title = parse_set_title(parameters.get("set_title", ""))
    set_date = parse_set_date(parameters["date"], today) if "date" in parameters else today
    if "list" in parameters:
        word_set, warnings = _build_custom_word_set(game, difficulty, parameters, data)
    else:
        words = get_builtin_list(parse_language(parameters.get("language", default_language)))
        word_set, warnings = _build_builtin_word_set(words, game, difficulty, parameters, today)
    if minutes:
        warnings.insert(0, gettext("players wait until you open the host link and choose Start."))
    return word_set._replace(
        minutes=minutes, title=title or word_set.title, date=set_date, ignores_accents=ignores_accents
    ), warnings


def _build_builtin_word_set(
    words: BuiltinWordList, game: Game[Any], difficulty: str, parameters: Mapping[str, str], today: date
) -> _WordSetWithWarnings:
    word_count = parse_word_count(parameters.get("count", str(DEFAULT_WORD_COUNT)))
    category = parameters.get("category", "")
    if category and category not in words.categories:
        categories = ", ".join(words.categories)
        raise ValidationError(gettext("The categories are {categories}.", categories=categories))
    word_set = build_race_word_set(words, game, word_count, category, difficulty, today, Random())
    match_count = sum(category in ("", entry.category) for entry in word_set.secrets)
    if match_count >= word_count:
        return word_set, []
    if category:
        warning = ngettext(
            "{game} has only {count} word in the category {category}.",
            "{game} has only {count} words in the category {category}.",
            match_count,
            game=game.title,
            category=category,
        )
    else:
        warning = ngettext(
            "{game} has only {count} word.", "{game} has only {count} words.", match_count, game=game.title
        )
    return word_set, [warning]


def _build_custom_word_set(
    game: Game[Any], difficulty: str, parameters: Mapping[str, str], data: bytes
) -> _WordSetWithWarnings:
    alphabet = parse_language(parameters["language"]) if "language" in parameters else None
    encoding = parse_encoding(parameters["encoding"]) if "encoding" in parameters else None
    words, list_warnings = parse_room_word_list(data, alphabet, encoding)
    warnings = [warning.text for warning in list_warnings]
    settings = {"game": game.title, "difficulty": get_difficulty_name(difficulty)}
    if not (secrets := filter_playable_words(words, game, difficulty)):
        raise ValidationError(gettext("{game} on {difficulty} can play none of those words.", **settings))
    if len(secrets) < len(words.entries):
        warnings.append(
            ngettext(
                "{game} on {difficulty} can play {playable_count} of the {count} word.",
                "{game} on {difficulty} can play {playable_count} of the {count} words.",
                len(words.entries),
                playable_count=len(secrets),
                **settings,
            )
        )
    if words.alphabet.language != "en":
        warnings.append(gettext("the letters are those of {language}.", language=words.alphabet.display_name))
    warnings += list_spelling_warnings(secrets, words.alphabet.language)
    title = derive_set_title(words.title, parameters["list"])
    return WordSet(game.key, difficulty, secrets, words.alphabet.language, is_custom=True, title=title), warnings
