"""The mapping between runs and rounds and their columns."""

from ast import literal_eval
from dataclasses import Field, fields
from functools import cache, lru_cache
from typing import Any

from wordarcade.core.names import Player
from wordarcade.core.rounds import STORAGE_KEY, Round, WordEntry
from wordarcade.core.runs import Board, Run, RunKey
from wordarcade.storage.database import QueryResult, Transaction, fetch_dicts
from wordarcade.storage.timestamps import format_utc_timestamp

# The column of `runs` that holds the discriminator of a run's key, by the value of `runs.contest`.
_DISCRIMINATOR_COLUMNS = {
    "daily": "daily_date",
    "duel": "opponent_name",
    "practice": "practice_category",
    "room": "set_number",
}
_SELECT_DISCRIMINATOR = (
    "coalesce(daily_date, opponent_name, practice_category, CAST(set_number AS TEXT), discriminator) AS discriminator"
)

_SELECT_ROUND_RECORDS = f"""
    SELECT id, runs.device, player_name, board, contest, {_SELECT_DISCRIMINATOR}, ranked, once, length, ended, version,
           finished_at,
           room_code, runs.category AS run_category, runs.points - rounds.points AS previous_points,
           number, guesser, secret, hint, rounds.category, guesses, hinted, gave_up, is_review, extra
    FROM runs JOIN rounds ON rounds.run = runs.id"""

# Raised for a row with an unknown mode, game, difficulty or field, or with a malformed `extra`.
DAMAGED_RECORD_ERRORS = LookupError, SyntaxError, TypeError, ValueError

parse_extra = lru_cache(maxsize=256)(literal_eval)  # most rounds have one of a few values, so never change a result


class RoundRecord:
    """A stored run at one of its rounds. The caller derives the round's type from `run_key`, for `to_run`."""

    def __init__(self, row: dict[str, Any]) -> None:
        self._row = row
        self.run_id: str = row["id"]
        self.guesser: str = row["guesser"]
        self.finished_at: str = row["finished_at"] or ""
        self.run_key = RunKey(
            player=Player(row["device"], row["player_name"]),
            board=Board.from_key(row["board"]),
            mode=row["contest"],
            discriminator=row["discriminator"],
            is_ranked=bool(row["ranked"]),
            is_single_attempt=bool(row["once"]),
            room_code=row["room_code"] or "",
        )

    def to_run[R: Round](self, round_type: type[R]) -> Run[R]:
        row = self._row
        extra = dict(parse_extra(row["extra"]))
        alternatives, extra_fields = extra.pop("alternatives", ()), _get_extra_fields(round_type)
        round_ = round_type(
            secret=WordEntry(row["secret"], row["hint"], row["category"], alternatives),
            difficulty=self.run_key.board.difficulty,
            guesses=tuple(row["guesses"].splitlines()),
            hint_used=bool(row["hinted"]),
            gave_up=bool(row["gave_up"]),
            is_review=bool(row["is_review"]),
            **{extra_fields[key].name: value for key, value in extra.items()},
        )
        return Run(
            key=self.run_key,
            round=round_,
            guesser_key=self.guesser,
            category=row["run_category"],
            length=row["length"],
            round_number=row["number"],
            previous_points=row["previous_points"],
            ended=bool(row["ended"]),
            id=row["id"],
            version=row["version"],
        )


def select_round_records(sql: Transaction, where: str, *values: object) -> list[RoundRecord]:
    return fetch_round_records(query_round_records(sql, where, *values))


def query_round_records(sql: Transaction, where: str, *values: object) -> QueryResult:
    """Execute the query without reading its result, so that it can share a round trip."""
    return sql.execute(f"{_SELECT_ROUND_RECORDS} WHERE {where}", values)


def fetch_round_records(result: QueryResult) -> list[RoundRecord]:
    return list(map(RoundRecord, fetch_dicts(result)))


def get_discriminator_column(mode: str) -> str:
    return _DISCRIMINATOR_COLUMNS.get(mode, "discriminator")


def build_run_row(run: Run[Any]) -> dict[str, object]:
    """Return the columns of a run that starts now."""
    started_at = format_utc_timestamp()
    key, player = run.key, run.key.player
    return {
        "id": run.id,
        "device": player.device,
        "player_name": player.name,
        "player_key": player.key,
        "shown_name": player.name,
        "shown_key": player.key,
        "seat": key.storage_key,
        "board": key.board.key,
        "contest": key.mode,
        "room_code": key.room_code or None,
        "discriminator": "",
        get_discriminator_column(key.mode): key.discriminator,
        "ranked": int(key.is_ranked),
        "forfeited": 0,
        "once": int(key.is_single_attempt),
        "category": run.category,
        "length": run.length,
        "started_at": started_at,
        "scored_at": started_at,
    }


def build_round_row(round_: Round) -> dict[str, object]:
    """Return the columns of `rounds` that a move may change."""
    extra_fields = _get_extra_fields(type(round_)).items()
    extra = {key: value for key, field in extra_fields if (value := getattr(round_, field.name)) != field.default}
    if round_.secret.alternatives:
        extra["alternatives"] = round_.secret.alternatives
    return {
        "secret": round_.secret.text,
        "hint": round_.secret.hint,
        "category": round_.secret.category,
        "guesses": "\n".join(round_.guesses),
        "hinted": int(round_.hint_used),
        "gave_up": int(round_.gave_up),
        "is_review": int(round_.is_review),
        "extra": repr(extra),
        "won": int(round_.won) if round_.is_over else None,
        "finished_at": format_utc_timestamp() if round_.is_over else None,
        "cost": round_.cost,
        "points": round_.points,
    }


@cache
def _get_extra_fields(round_type: type[Round]) -> dict[str, Field[object]]:
    """Return the fields that are saved in `rounds.extra`, by their key there."""
    column_fields = {field.name for field in fields(Round) if STORAGE_KEY not in field.metadata}
    extra_fields = (field for field in fields(round_type) if field.name not in column_fields)
    return {field.metadata.get(STORAGE_KEY, field.name): field for field in extra_fields}
