"""The errors whose messages are written for users, and are translated before they are raised."""


class ValidationError(ValueError):
    """Input was rejected, and nothing has changed. A prompt shows the message and is repeated."""


class CommandError(Exception):
    """A command cannot continue. The command line prints the message and exits with status 1."""
