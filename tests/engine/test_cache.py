import os
import time

import pytest

from elements_game import machine_code
from elements_game.engine.jit.compiled import kernel


def double(number):
    return 2 * number


def was_compiled():
    """Calls the kernel as a new process would."""
    machine_code.folder.cache_clear()
    compiled = kernel(double)
    assert compiled(21) == 42
    return not compiled.stats.cache_hits


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    yield tmp_path / "elements-game"
    machine_code.folder.cache_clear()


@pytest.mark.parametrize(
    "damage",
    [
        lambda code: b"",
        lambda code: code[: len(code) // 2],
        lambda code: code[:999] + bytes([code[999] ^ 1]) + code[1000:],
    ],
    ids=["emptied", "cut", "one bit changed"],
)
def test_damaged_code_is_compiled_again_and_then_kept(home, damage):
    assert [was_compiled(), was_compiled()] == [True, False]
    (file,) = home.glob("*/*")
    file.write_bytes(damage(file.read_bytes()))
    assert [was_compiled(), was_compiled()] == [True, False]


def test_a_cache_that_cannot_be_written_costs_only_time(home):
    home.write_text("a file in the folder's place")
    assert [was_compiled(), was_compiled()] == [True, True]


def test_only_other_versions_that_are_out_of_use_are_cleared_away(home):
    was_compiled()
    unused, in_use, foreign = (home / name for name in ("0" * 16, "1" * 16, "notes"))
    for folder in unused, in_use, foreign:
        (folder / "inner").mkdir(parents=True)
    for folder in unused, foreign, machine_code.folder():
        os.utime(folder, (time.time() - 2 * 24 * 3600,) * 2)
    assert not was_compiled()
    assert set(home.iterdir()) == {in_use, foreign, machine_code.folder()}


def test_the_compiled_share_grows_with_the_kernels_on_disk():
    was_compiled()
    assert machine_code.compiled_share() == 0
    (machine_code.folder() / "_iterate-0123").touch()
    assert 0 < machine_code.compiled_share() < 0.5
