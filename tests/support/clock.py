"""A clock for the leaderboards that only the test advances."""

from datetime import UTC, datetime, timedelta


class FakeClock:
    """Replaces the time that `storage.timestamps` reads. It starts on Friday, 8 January 2027."""

    def __init__(self, monkeypatch):
        clock, self.time = self, datetime(2027, 1, 8, 14, 0, tzinfo=UTC)

        class FakeDatetime(datetime):
            @classmethod
            def now(cls, tz=None):
                clock.advance_time(microseconds=1)  # so that no two wins are simultaneous
                return clock.time

        monkeypatch.setattr("wordarcade.storage.timestamps.datetime", FakeDatetime)

    def advance_time(self, **duration):
        self.time += timedelta(**duration)
