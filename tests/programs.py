"""Other programs that some tests need."""

import os
import shutil
from importlib import import_module
from importlib.util import find_spec

import pytest


def lacking(what):
    """Skips the test, or fails it under `.ci/run`, which installs everything.

    The usual variable `CI` will not do: GitHub sets it on Windows and macOS too.
    """
    if os.environ.get("REQUIRE_PROGRAMS"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed", allow_module_level=True)


def program(what, *names):
    """The path of the first of these programs that is installed."""
    path = os.environ["PATH"] + os.pathsep + "/usr/sbin"
    return next(filter(None, (shutil.which(name, path=path) for name in names)), 0) or lacking(what)


def package(name):
    """Imports typst or OpenSpiel, which have no wheel for some machines."""
    return import_module(name) if find_spec(name) else lacking(name)
