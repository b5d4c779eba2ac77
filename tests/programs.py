"""Other programs that some tests need."""

import os
import shutil

import pytest


def lacking(what):
    """Skips the test, or fails it under `.ci/run`, which installs everything.

    The usual variable `CI` will not do: GitHub sets it on Windows and macOS too.
    """
    (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(f"{what} is not installed")


def program(what, *names):
    """The path of the first of these programs that is installed."""
    path = os.environ["PATH"] + os.pathsep + "/usr/sbin"
    return next(filter(None, (shutil.which(name, path=path) for name in names)), 0) or lacking(what)
