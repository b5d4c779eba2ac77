"""The worked example, run small, as its reader would run it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "learner.py"


def test_the_trained_policy_clearly_beats_random_in_a_match(tmp_path):
    def python(*arguments):
        settings = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=settings)

    shutil.copy(EXAMPLE, tmp_path)
    python("learner.py", "--rounds", "15", "--games", "256")
    match = "match learner:Learner random --games 200 --seed 1 --json"
    assert json.loads(python("-m", "draft_fusion", *match.split()))["low"] > 0.65
