"""External programs that tests depend on."""

import os

import pytest


def require_program(path, name):
    """Return `path`. If it is empty, skip the test, or fail it when CI is set."""
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path
