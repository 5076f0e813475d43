"""The `StoreError` for each error of psycopg, whose own messages may quote the URL and so are never shown."""

import psycopg
from psycopg import errors

from wordarcade.i18n import gettext_noop
from wordarcade.storage.errors import (
    DatabaseTimeoutError,
    DatabaseUnavailableError,
    DatabaseUnwritableError,
    StoreError,
    TransactionConflictError,
)

_MAX_CONNECTIONS_MESSAGE = gettext_noop(
    "The database at DATABASE_URL has no free connection: the server's max_connections is reached. "
    "Try again later, or raise that limit."
)
# libpq gives no SQLSTATE for a refused connection, only the server's text.
_CONNECTION_LIMIT_MESSAGES = {
    "too many connections for role": gettext_noop(
        "The database at DATABASE_URL has no free connection: the user's CONNECTION LIMIT is reached. "
        "Try again later, or raise that limit."
    ),
    "too many connections for database": gettext_noop(
        "The database at DATABASE_URL has no free connection: the database's CONNECTION LIMIT is reached. "
        "Try again later, or raise that limit."
    ),
    "too many clients already": _MAX_CONNECTIONS_MESSAGE,
    "remaining connection slots are reserved": _MAX_CONNECTIONS_MESSAGE,
    "no more connections allowed": gettext_noop(
        "The database at DATABASE_URL has no free connection: PgBouncer's max_client_conn is reached. "
        "Try again later, or raise that limit."
    ),
}
_UNREACHABLE_MESSAGE = gettext_noop(
    "The database at DATABASE_URL does not answer. Check that it is running, and the URL's host, user and password."
)
_CONFLICT_MESSAGE = gettext_noop("The database at DATABASE_URL rolled back a request that conflicted with another.")
_LOCKED_MESSAGE = gettext_noop(
    "The database at DATABASE_URL is locked by another program or request. Try again in a moment."
)
_CANCELLED_MESSAGE = gettext_noop(
    "The database at DATABASE_URL took too long over a request, which was cancelled. Try again."
)
_READ_ONLY_MESSAGE = gettext_noop("The database at DATABASE_URL may not be written to by the URL's user.")
_NO_RESOURCES_MESSAGE = gettext_noop("The database at DATABASE_URL has run out of room ({error_type}).")
_QUERY_FAILED_MESSAGE = gettext_noop("The database at DATABASE_URL refused a request ({error_type}).")


def convert_error(error: psycopg.Error) -> StoreError:
    match error:
        case errors.DeadlockDetected() | errors.SerializationFailure():
            return TransactionConflictError(_CONFLICT_MESSAGE)
        case errors.LockNotAvailable():
            return DatabaseTimeoutError(_LOCKED_MESSAGE)
        case errors.QueryCanceled():
            return DatabaseTimeoutError(_CANCELLED_MESSAGE)
        case errors.InsufficientPrivilege() | errors.ReadOnlySqlTransaction():
            return DatabaseUnwritableError(_READ_ONLY_MESSAGE)
        case errors.InsufficientResources() | errors.DiskFull() | errors.OutOfMemory():
            return DatabaseUnwritableError(_NO_RESOURCES_MESSAGE, error_type=type(error).__name__)
    if is_connection_failure(error):
        return make_connection_error(error)
    return StoreError(_QUERY_FAILED_MESSAGE, error_type=type(error).__name__)


def make_connection_error(cause: psycopg.Error | None) -> DatabaseUnavailableError:
    for server_text, message in _CONNECTION_LIMIT_MESSAGES.items():
        if server_text in str(cause):
            return DatabaseUnavailableError(message)
    return DatabaseUnavailableError(_UNREACHABLE_MESSAGE)


def is_connection_failure(error: psycopg.Error) -> bool:
    """Test for an error of the client's socket or pool, SQLSTATE class 08 (connection) or 57P (server shutdown)."""
    return isinstance(error, psycopg.OperationalError) and (error.sqlstate or "08").startswith(("08", "57P"))
