"""The errors of the database and of the sheet."""

from wordarcade.i18n import gettext


class TranslatableError(Exception):
    """An error whose message, marked with `gettext_noop`, is translated by `str()` and not when it is raised.

    One error can reach players of several locales, since commits and synchronization run in shared threads.
    """

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message, self.values = message, values

    def __str__(self) -> str:
        return gettext(self.message, **self.values)


class StoreError(TranslatableError):
    """A database operation failed. The message names the database, the cause and any remedy."""


class DatabaseCorruptError(StoreError):
    """The file is corrupt, or belongs to another program."""


class DatabaseUnwritableError(StoreError):
    """A write failed for lack of permissions or space."""


class DatabaseUnavailableError(StoreError):
    """The connection was refused or lost."""


class DatabaseTimeoutError(StoreError):
    """A lock wait or a statement exceeded its timeout."""


class IncompatibleDatabaseError(StoreError):
    """The database has a schema version or an encoding that this release cannot use."""


class TransactionConflictError(StoreError):
    """The database rolled a transaction back after a deadlock or a serialization failure. A retry is safe."""


class SheetError(TranslatableError):
    """A Google Sheets operation failed. If `retryable`, a later attempt may succeed without the owner's action."""

    def __init__(self, message: str, /, *, retryable: bool = False, **values: object) -> None:
        super().__init__(message, **values)
        self.retryable = retryable
