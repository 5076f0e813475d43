"""The clock, and the stored form of a point in time."""

from datetime import UTC, datetime, timedelta

SECONDS_PER_DAY = 86_400


def get_utc_time() -> datetime:
    return datetime.now(UTC)


def format_utc_timestamp(seconds_ago: float = 0) -> str:
    """Return a time as `YYYY-MM-DD HH:MM:SS.ffffff` in UTC, which sorts as text and is precise enough to break ties."""
    timestamp = get_utc_time() - timedelta(seconds=seconds_ago)
    return timestamp.isoformat(" ", "microseconds").removesuffix("+00:00")
