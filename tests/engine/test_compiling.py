import subprocess
import sys

import psutil
import pytest

from elements_game import machine_code

# In a new process, whose kernels no other test has called.
KERNELS_THAT_A_HINT_ADDS = """
import gc
from elements_game import View, machine_code
from elements_game.coach.coach import Coach
from elements_game.engine.jit.native import Kernel
from elements_game.engine.search import compiling

def ready():
    kernels = [each for each in gc.get_objects() if type(each) is Kernel]
    return {(each.__name__, signature) for each in kernels for signature in each.signatures}

compiling._take_steps(patience=600)
before = ready()
Coach(effort=0.02).advise(View.from_moves([1, 2, 3, 6, 6, 6], "P6 P5"))
print(machine_code.compiled_share(), ready() - before)
"""


def test_the_steps_compile_all_that_a_hint_needs():
    command = [sys.executable, "-c", KERNELS_THAT_A_HINT_ADDS]
    assert subprocess.check_output(command, text=True).strip() == "1.0 set()"


def compilers():
    children = psutil.Process().children()
    return [each for each in children if "compiling" in " ".join(each.cmdline())]


@pytest.mark.parametrize(("share", "cores", "started"), [(0.5, 2, 1), (1, 2, 0), (0.5, 1, 0)])
def test_one_process_compiles_aside_if_it_can_help_and_ends_with_its_user(
    monkeypatch, share, cores, started
):
    monkeypatch.setattr(machine_code, "compiled_share", lambda: share)
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    for _ in range(2):
        with machine_code.compiling_aside(), machine_code.compiling_aside():
            assert len(compilers()) == started
        assert compilers() == []
