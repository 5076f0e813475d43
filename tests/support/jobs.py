"""Run functions as a server's jobs, and observe the round trips to PostgreSQL."""

import asyncio

from wordarcade.storage.jobs import start_job
from wordarcade.storage.postgres_connection import ReadTimeoutConnection


async def run_jobs(*functions):
    """Start `functions` together, so that they share a batch. Return the result or the exception of each."""
    return await asyncio.gather(*map(start_job, functions), return_exceptions=True)


def record_round_trips(monkeypatch):
    """Return a list that gains the statements of each round trip from now on."""
    round_trips, execute_statements = [], ReadTimeoutConnection.execute_statements

    def execute_and_record(connection, statements):
        round_trips.append(statements)
        return execute_statements(connection, statements)

    monkeypatch.setattr(ReadTimeoutConnection, "execute_statements", execute_and_record)
    return round_trips
