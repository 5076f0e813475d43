"""A daily player's history, saved through the daily mode's recorder without its screens."""

from dataclasses import replace
from datetime import timedelta

from wordarcade.core.runs import Run
from wordarcade.games import GAMES, get_scored_games
from wordarcade.modes.calendar import get_daily_secret
from wordarcade.modes.daily import DailyMode
from wordarcade.session import PlayerSession
from wordarcade.words.word_list import BUILTIN_WORDS

PAR = 2  # instead of the solver's, which takes milliseconds


def get_daily_word(game_key, day):
    return get_daily_secret(GAMES[game_key], day).text


def list_wrong_letters(game_key, day):
    return [letter for letter in "zqxjvkwfbgphmdu" if letter not in get_daily_word(game_key, day).lower()]


def open_session(context, today, name="Ann", device="tab"):
    session = PlayerSession(context, BUILTIN_WORDS, device, lambda: today)
    session.set_player_name(name)
    return session


def begin_daily_round(session, game_key, day):
    mode = DailyMode.create_for_day(session, GAMES[game_key], day)
    round_ = replace(mode.create_round(get_daily_secret(mode.game, day)), par=PAR)
    return mode.recorder.create_run(Run(mode.run_key, round_, session.player.key))


def finish_daily_round(session, game_key, day, *, won=True, miss_count=0):
    """Finish the round, after beginning it if necessary. `miss_count` applies to Hangman and UFO."""
    recorder = DailyMode.create_for_day(session, GAMES[game_key], day).recorder
    run = recorder.find_run() or begin_daily_round(session, game_key, day)
    round_ = replace(run.round, guesses=tuple(list_wrong_letters(game_key, day)[:miss_count]))
    round_ = round_.with_guess(round_.normalized_secret) if won else round_.give_up()
    return recorder.save_run(run.with_round(round_).end_run())


def win_daily_rounds(context, last_day, day_count, device="tab", game_keys=None, name="Ann"):
    """Win the words of `day_count` days, each on its day."""
    for offset in reversed(range(day_count)):
        session = open_session(context, day := last_day - timedelta(offset), name, device)
        for game_key in game_keys or get_scored_games():
            finish_daily_round(session, game_key, day)
