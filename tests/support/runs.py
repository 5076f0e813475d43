"""Create and save runs directly through the store."""

from wordarcade.core.hangman import LetterRound
from wordarcade.core.names import Player
from wordarcade.core.periods import Period
from wordarcade.core.rounds import WordEntry
from wordarcade.core.runs import Board, Run, RunKey

BOARD = Board("hangman")
CAT = WordEntry("cat", "It purrs.", "pets")


def start_run(store, name="Ann", device="terminal"):
    player = Player(device, name)
    return store.create_run(Run(RunKey(player, BOARD, "solo", is_ranked=True), LetterRound(CAT), player.key))


def save_guess(store, run, answer):
    return store.save_run(run.with_round(run.round.apply_guess(answer)))


def win_rounds(store, run, words=1):
    for _ in range(words):
        run = save_guess(
            store, store.save_run(run.start_next_round(LetterRound(CAT))) if run.round.is_over else run, "cat"
        )
    return run


def finish_run(store, name, points, device="terminal"):
    return store.save_run(win_rounds(store, start_run(store, name, device), points // 10).end_run())


def find_entry(leaderboards, name_key, period=Period.ALL):
    """Return the name's entry on `BOARD`, or None."""
    return leaderboards.find_entries([(BOARD, period)], name_key).get((BOARD, period))
