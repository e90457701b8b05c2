#!/usr/bin/env python3
"""Runs Elements from a clone, after installing what it needs into .venv.

python3 run.py           open the table in the browser
python3 run.py play      any other command of `elements`, with its arguments
python3 run.py site DIR  write the site that needs no server
python3 run.py test      run the quick tests, or pytest with the further arguments
python3 run.py setup     install all extras and tools, at the versions that CI uses
"""

# No newer syntax here, so that an old Python gets as far as saying that it is too old.
import hashlib
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
NEWEST_ON_INTEL_MACS = (3, 13)  # Numba has no later wheels for them.
WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
# What is installed with each level.
LEVELS = {
    "play": ("play",),
    "site": ("play", "site"),
    "test": ("play", "test"),
    "setup": ("play", "site", "test", "setup"),
}
QUICK_TESTS = ["-m", "not slow and not deep", "-n", "2", "--dist", "loadfile"]


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Elements needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")
    intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
    if intel_mac and sys.version_info[:2] > NEWEST_ON_INTEL_MACS:
        sys.exit("On an Intel Mac, Elements needs Python 3.11 to 3.13. Try: python3.13 run.py")
    level = arguments[0] if arguments and arguments[0] in LEVELS else "play"
    install(level)
    if level == "test":
        os.chdir(ROOT)
        hand_over(["pytest", *(arguments[1:] or QUICK_TESTS)])
    elif level != "setup":
        launcher = ["py" if WINDOWS else "python3", sys.argv[0]]
        os.environ["ELEMENTS_COMMAND"] = subprocess.list2cmdline(launcher)
        hand_over(["elements_game", *arguments])


def install(level):
    """Install the level's packages, unless that was done for this folder and these lists."""
    lists = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    state = hashlib.sha256(b"".join([os.fsencode(ROOT), *lists])).hexdigest()
    stamp = VENV / ("elements-" + level)
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == state:
        return
    print("Installing into .venv. This happens once, and takes a minute or so.", file=sys.stderr)
    if not PYTHON.exists():
        # A link that leads nowhere is left from a Python that has since been removed.
        clear = ["--clear"] if PYTHON.is_symlink() else []
        step([sys.executable, "-m", "venv", "--without-pip", *clear, VENV], "Could not make .venv.")
    if not any(VENV.glob("*/pip3*")):
        advice = "This Python has no pip. On Debian or Ubuntu, install the package python3-venv."
        step([PYTHON, "-m", "ensurepip", "--default-pip"], advice)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    step(pip + requirements(level), "The installation failed; pip's reason is above.")
    for done in LEVELS[level]:
        (VENV / ("elements-" + done)).write_text(state)


def requirements(level):
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups = project["dependency-groups"]
    if level == "play":
        return ["--editable", "."]
    if level == "site":
        return ["--editable", ".[site]"]
    if level == "test":
        return ["--editable", ".", *groups["test"]]
    extras = ".[" + ",".join(project["project"]["optional-dependencies"]) + "]"
    tools = groups["test"] + groups["slow"] + groups["lint"] + groups["docs"]
    return ["--constraint", "constraints.txt", "--editable", extras, *tools]


def step(command, complaint):
    # Standard input and output belong to the command that runs afterwards.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL):
        sys.exit(complaint)


def hand_over(module_and_arguments):
    os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", "")
    # -P keeps the user's own files in this folder from hiding a package.
    command = [str(PYTHON), "-P", "-m", *module_and_arguments]
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows cannot replace a process, so wait, and leave Ctrl-C to the child.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
