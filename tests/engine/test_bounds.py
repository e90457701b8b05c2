import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_no_search_reads_or_writes_outside_an_array(tmp_path):
    # Checked code must not reach the usual cache. It runs briefly, so it is not optimised.
    checked = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "0", "NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, Path(__file__).with_name("bounds_checked.py")]
    said = subprocess.check_output(command, env=os.environ | checked, text=True)
    assert said.splitlines() == ["caught past_an_array", "caught past_a_vector", "in bounds"]
