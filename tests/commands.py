"""Runs `draft-fusion` in this process."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from draft_fusion.cli.console import speak
from draft_fusion.cli.main import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def prose(self):
        """The output with its line breaks and padding taken out."""
        return " ".join(self.out.split())


def run(*arguments, typed=()):
    """`typed` is the lines of input, after which it ends."""
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", ["draft-fusion", *map(str, arguments)]),
        patch.object(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed))),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    speak(None)
    return Outcome(ended.value.code, out.getvalue(), err.getvalue())
