import runpy
from pathlib import Path

import pytest

main = runpy.run_path(str(Path(__file__).parent.parent / "run.py"))["main"]


@pytest.mark.parametrize(
    ("system", "processor", "python", "said"),
    [
        ("linux", "x86_64", (3, 10, 9), "needs Python 3.11 or newer"),
        ("darwin", "x86_64", (3, 14, 0), "needs Python 3.11 to 3.13"),
        ("darwin", "x86_64", (3, 13, 5), "installs"),
        ("darwin", "arm64", (3, 15, 0), "installs"),
    ],
)
def test_a_python_without_wheels_is_refused_before_anything_is_installed(
    monkeypatch, system, processor, python, said
):
    def install(level):
        raise SystemExit("installs")

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=said):
        patch.setitem(main.__globals__, "install", install)
        patch.setattr("platform.machine", lambda: processor)
        patch.setattr("sys.platform", system)
        patch.setattr("sys.version_info", python)
        main([])
