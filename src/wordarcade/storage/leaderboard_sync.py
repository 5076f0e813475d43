"""The interface between the game and a shared leaderboard."""


class NullLeaderboardSync:
    """Share nothing. `sheets.background_sync` has the subclass that synchronizes with Google Sheets."""

    def notify_run_suspended(self, run_id: str) -> None:
        """Report that a run has ended, or that its player has left it."""

    def notify_score_changed(self) -> None:
        """Report that a run has gained points and continues."""

    def wait_for_first_read(self, timeout_seconds: float) -> None:
        """Wait up to `timeout_seconds` for the shared scores, if they have never been read."""

    def refresh(self) -> str:
        """Update the shared scores within a short timeout. Return a notice of their age if they are stale."""
        return ""

    def close(self) -> None:
        """Send the unsent scores, within a timeout."""
