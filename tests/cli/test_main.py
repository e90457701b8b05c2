import os
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

ELEMENTS = [sys.executable, "-m", "elements_game"]


def test_help_lists_the_commands_and_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *ELEMENTS[1:], "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert {"play", "replay", "rules", "engine"} <= set(done.stdout.split())
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "numba", "fastapi", "sqlalchemy", "rich", "torch"}


def test_no_command_opens_the_table(elements, monkeypatch):
    serve = SimpleNamespace(command=lambda: None, open_table=lambda: print("opened"))
    monkeypatch.setitem(sys.modules, "elements_game.cli.commands.serve", serve)
    assert elements() == (0, "opened\n", "")


def test_the_version_is_shown(elements):
    assert elements("--version").out.startswith("elements 0.")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("plya", "No such command"),
        ("play --colour", "No such option"),
        ("play --seed many", "'--seed'"),
        ("play --bot nobody", "There is no bot"),
        ("play --bot nobody --lang de", "gibt es nicht"),
        ("play --target 31", "from 1 to 30"),
        ("play --target 0", "from 1 to 30"),
        ("play --single --target 3", "cannot be combined"),
        ("play --friend --bot random", "cannot be combined"),
        ("play --resume --single", "cannot be combined"),
        ("play --name a --name b --name c", "at most twice"),
        ("play --save no/such/folder.txt", "There is no folder"),
        ("rules --lang fr", "There is no language"),
        ("replay", "Missing argument"),
        ("replay nowhere.txt", "There is no file nowhere.txt"),
        ("replay .", "cannot be read"),
        ("replay \x1b[2J", "There is no file ?[2J"),
        ("engine --think 0", "'--think'"),
    ],
)
def test_a_mistake_gets_one_sentence_on_standard_error(elements, arguments, words):
    status, out, err = elements(*arguments.split())
    assert status != 0
    assert out == ""
    assert words in err
    assert err.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("backup copy.db --database sqlite:///~slip.db", "There is no database"),
        ("backup ~slip/copy.db", "Cannot write"),
        ("play --bot ~slip.py:Bot", "There is no file"),
        ("play --resume", "no unfinished match"),
    ],
)
def test_a_tilde_that_names_no_user_is_a_letter(elements, monkeypatch, tmp_path, arguments, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ELEMENTS_HOME", "~slip")
    status, _, err = elements(*arguments.split())
    assert status == 1
    assert words in err


def test_ctrl_c_leaves_without_a_traceback(elements, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("elements_game.terminal.rules.print_rules", interrupt)
    assert elements("rules") == (130, "", "")


@pytest.mark.parametrize("module", ["elements_game.rules.cards", "typer", "rich"])
@pytest.mark.parametrize("raised", ["KeyboardInterrupt", "ImportError from KeyboardInterrupt()"])
def test_ctrl_c_during_an_import_leaves_without_a_traceback(module, raised):
    code = (
        "import runpy, sys\n"
        "def interrupt(event, arguments):\n"
        f"    if event == 'import' and arguments[0] == {module!r}: raise {raised}\n"
        "sys.addaudithook(interrupt)\n"
        "runpy.run_module('elements_game', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", code, "rules"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("replay - <&-", 1, "Standard input is closed, so there is no record to read.\n"),
        ("play <&- >&-", 0, ""),
        ("replay nowhere.txt 2>&-", 1, ""),
    ],
)
def test_a_closed_stream_gives_no_traceback(command, status, said):
    line = f"{shlex.join(ELEMENTS)} {command}"
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", said)


def wait_for(text, keyboard):
    shown = b""
    while text not in shown:
        shown += os.read(keyboard, 4096)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.needs_module("readline")
def test_the_arrow_keys_edit_a_line_in_the_users_own_terminal(tmp_path):
    keyboard, terminal = os.openpty()
    log_in = (
        "import os, signal, sys; os.login_tty(0); signal.signal(signal.SIGHUP, signal.SIG_DFL);"
        "os.execv(sys.argv[1], sys.argv[1:])"
    )
    command = [*ELEMENTS, "play", "--starter", "a", "--save", tmp_path / "kept.txt"]
    settings = os.environ | {"TERM": "xterm"}
    with subprocess.Popen([sys.executable, "-c", log_in, *command], stdin=terminal, env=settings):
        os.close(terminal)
        wait_for(b"move: ", keyboard)
        os.write(keyboard, b"fod\x1b[Dl\n")
        wait_for(b"You fold.", keyboard)
        os.close(keyboard)
    assert "moves: F" in (tmp_path / "kept.txt").read_text()


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_that_is_closed_ends_the_match_quietly_and_keeps_it(tmp_path):
    keyboard, terminal = os.openpty()
    command = [*ELEMENTS, "play", "--starter", "a", "--save", tmp_path / "kept.txt"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=subprocess.PIPE) as game:
        os.close(terminal)
        wait_for(b"move: ", keyboard)
        os.close(keyboard)
        said = game.communicate(timeout=60)[1]
    assert (game.returncode in (0, 1), said.count(b"\n") <= 1) == (True, True), said
    assert "hand b: " in (tmp_path / "kept.txt").read_text()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no broken pipe signal")
@pytest.mark.parametrize("arguments", [["rules"], ["replay", "-", "--json"]])
def test_a_reader_that_has_left_is_no_error_to_report(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        ELEMENTS + arguments, input=b"format: elements 1", stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_console_without_umlauts_still_gets_german():
    settings = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "de_DE.UTF-8"}
    assert b"Bluffspiel f?r zwei" in subprocess.check_output([*ELEMENTS, "rules"], env=settings)
