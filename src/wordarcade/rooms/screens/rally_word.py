"""Choosing a rally's word: the word, a check of its spelling, a hint and the game."""

from functools import partial

from wordarcade.core.alphabets import Alphabet
from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import WordEntry
from wordarcade.games import get_scored_games
from wordarcade.i18n import gettext
from wordarcade.rooms.models import WordSet
from wordarcade.rooms.screens.custom_words import prompt_for_hint
from wordarcade.rooms.screens.preview import LANGUAGE_COMMAND, RESTART_COMMAND, prompt_for_language
from wordarcade.rooms.word_sets import filter_playable_words, parse_room_word_list
from wordarcade.ui.blocks import BLANK_LINE, Block, Command, Page, Prompt, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import join_sentences
from wordarcade.ui.prompts import (
    Option,
    build_prompt_page,
    choose_option,
    number_options,
    parse_option,
    prompt_for_value,
    prompt_with_commands,
)
from wordarcade.words.custom_list import CustomWordList
from wordarcade.words.importer.spell_check import find_misspelling
from wordarcade.words.profanity import is_profane
from wordarcade.words.word_list import BUILTIN_WORDS, WordList

MAX_SUGGESTIONS = 3


def prompt_for_rally_word(request: str, preferred_words: WordList) -> Flow[WordSet]:
    """Show `request`, and prompt until the player has accepted a word, its hint and its game.

    A word is taken to be in the language of `preferred_words`, unless it is evidently in another.
    """
    notice = BLANK_LINE
    while True:
        advice = Text(gettext("A name or a short phrase will do, in any language."), "quiet", centered=True)
        page = Page(gettext("Rally"), [BLANK_LINE, Text(request, "strong", centered=True), BLANK_LINE, advice])
        prompt = Prompt(page, gettext("Your word"), prompt_id="rally.word").with_notice(notice)
        answer = yield from prompt_for_value(prompt, partial(_check_answer, preferred_words))
        yield BLOCKING_STEP
        try:
            entry, alphabet = _parse_word(answer, preferred_words)
        except ValidationError as error:
            notice = Text(str(error), "bad")
            continue
        notice = BLANK_LINE
        if text := (yield from _check_spelling(entry.text, alphabet)):
            hint = entry.hint or (
                yield from prompt_for_hint(gettext("Rally"), partial(_check_suitability, preferred_words))
            )
            if word_set := (yield from _prompt_for_game(WordEntry(text, hint), alphabet)):
                return word_set


def _check_answer(words: WordList, answer: str) -> str:
    if answer.strip().startswith("/") or not any(map(str.isalpha, answer)):
        raise ValidationError(gettext("Type a word for your friend to guess."))
    return _check_suitability(words, answer)


def _check_suitability(words: WordList, text: str) -> str:
    """Return `text`, or raise `ValidationError` if one of its words is profane, or unsuitable in `words`."""

    def is_rejected(word: str) -> bool:
        if words is not BUILTIN_WORDS and (folded_word := words.alphabet.fold(word)) in words:
            return words.is_unsuitable(folded_word)  # French `râpe` is innocent, though it folds to an English word
        return is_profane(word)

    if any(is_rejected(word.strip(".,!?¡¿").lower()) for word in text.split()):
        raise ValidationError(gettext("Please choose friendlier words."))
    return text


def _parse_word(answer: str, preferred_words: WordList) -> tuple[WordEntry, Alphabet]:
    """Parse `answer` as a list, so that it may have a hint. Raise `ValidationError` unless it has one playable word."""
    words, _ = parse_room_word_list(answer.encode(errors="replace"), None, None, preferred_words.alphabet.language)
    if len(words.entries) > 1:
        raise ValidationError(gettext("One word at a time, please."))
    entry, alphabet = words.entries[0], words.alphabet
    if not _list_games(entry, alphabet):
        raise ValidationError(gettext("None of the games can play that word. Please choose another."))
    return entry, alphabet


def _list_games(entry: WordEntry, alphabet: Alphabet) -> list[Option[str]]:
    words = CustomWordList("", [entry], alphabet)
    games = get_scored_games().values()
    return [Option(game.key, game.title) for game in games if filter_playable_words(words, game, "normal")]


def _check_spelling(text: str, alphabet: Alphabet) -> Flow[str | None]:
    """Return `text` or the correction that the player chooses, or None if they want to type it again."""
    if not (misspelling := find_misspelling(text, alphabet.language)):
        return text
    options: list[Option[str | None]] = [
        Option(None, gettext("Type it again")),
        Option(text, gettext("Keep it"), gettext("A name, or another language")),
    ]
    options += (Option(correction, correction) for correction in misspelling.suggest_texts(MAX_SUGGESTIONS))
    question = gettext("{word} is not in the dictionary. Is it a typo?", word=alphabet.to_uppercase(misspelling.word))
    return (yield from choose_option(build_prompt_page(gettext("Rally"), question), options, prompt_id="rally.typo"))


def _prompt_for_game(entry: WordEntry, alphabet: Alphabet) -> Flow[WordSet | None]:
    """Show the word and its hint for a last check. Return None at /again."""
    while options := _list_games(entry, alphabet):
        blocks: list[Block] = [BLANK_LINE, Text(alphabet.to_uppercase(entry.text), "accent", centered=True)]
        if entry.hint:
            blocks.append(Text(gettext("Hint: {hint}", hint=entry.hint), centered=True))
        letters = gettext("In the letters of {language}.", language=alphabet.display_name)
        question = gettext("In which game will your friend guess it?")
        blocks += Text(letters, "quiet", centered=True), BLANK_LINE, Text(question, "strong", centered=True), BLANK_LINE
        prompt = Prompt(
            Page(gettext("Rally"), blocks, notice=_explain_missing_games(options)),
            gettext("Choose"),
            number_options(options),
            "1",
            [LANGUAGE_COMMAND, RESTART_COMMAND],
            prompt_id="rally.game",
        )
        selected = yield from prompt_with_commands(prompt, partial(parse_option, options))
        if not isinstance(selected, Command):
            return WordSet(selected, secrets=[entry], language=alphabet.language, is_custom=True)
        if selected is RESTART_COMMAND:
            break
        alphabet = yield from prompt_for_language(gettext("Rally"), alphabet)
    return None


def _explain_missing_games(options: list[Option[str]]) -> Text:
    sentences = [
        gettext(
            "{game} takes single words of {shortest} to {longest} letters.",
            game=game.title,
            shortest=min(game.word_lengths),
            longest=max(game.word_lengths),
        )
        for key, game in get_scored_games().items()
        if game.word_lengths and all(option.value != key for option in options)
    ]
    return Text(join_sentences(*sentences), "quiet")
