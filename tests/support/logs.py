"""The log of a `ServerProcess`."""

import re


def list_logged_errors(server):
    """Return the lines of the server's stderr, except its routine ones."""
    lines = server.log.read_text().splitlines()
    return [line for line in lines if not re.match(r"\S+Z (INFO|WARNING Limits reached:) ", line)]
