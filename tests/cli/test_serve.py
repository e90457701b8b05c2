"""What `elements serve` makes of a host's notice, and how it spells their command."""

import sys
from contextlib import nullcontext

import pytest

from elements_game.cli.commands._spelling import lan_command

NOTICE = "Teehaus Köln e. V.\n\nVorsitz: Jörg"


@pytest.fixture
def notice_from(elements, tmp_path, monkeypatch):
    """The notice that a file gives the server, or else the complaint."""

    def read(content):
        (file := tmp_path / "notice.txt").write_bytes(content)
        served = []
        monkeypatch.setattr(
            "elements_game.cli.commands.serve._serve", lambda given, *_, **__: served.append(given)
        )
        monkeypatch.setattr("elements_game.machine_code.compiling_aside", nullcontext)
        return elements("serve", "--notice", file).err or served[0].notice

    return read


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_notice_reads_the_same_from_any_editor(notice_from, encoding, end):
    assert notice_from(f"{NOTICE}\n".replace("\n", end).encode(encoding)) == NOTICE


@pytest.mark.parametrize(
    "content",
    [b" \n", NOTICE.encode("cp1252"), NOTICE.encode("utf-16"), rb"{\rtf1\ansi Tea House}"],
)
def test_a_notice_that_would_be_garbled_is_refused(notice_from, content):
    assert "no plain text in UTF-8" in notice_from(content)


def test_a_long_notice_is_refused(notice_from):
    assert "too long" in notice_from(b"a" * 200_000)


@pytest.mark.parametrize(
    ("launcher", "program", "spelt"),
    [
        ("python3 run.py", "/clone/src/elements_game/__main__.py", "python3 run.py"),
        ("", "/clone/src/elements_game/__main__.py", "venv/bin/python -m elements_game"),
        ("", "venv/bin/elements", "venv/bin/elements"),
    ],
)
def test_the_way_to_the_home_network_is_spelt_as_it_was_started(
    monkeypatch, launcher, program, spelt
):
    monkeypatch.setenv("ELEMENTS_COMMAND", launcher)
    monkeypatch.setattr(sys, "argv", [program])
    monkeypatch.setattr(sys, "orig_argv", ["venv/bin/python"])
    assert lan_command([]) == f"{spelt} serve --lan"
    given = ["serve", "--host", "::1", "--port", "9", "--database", "postgresql://kim:hush@db/x"]
    kept = "--port 9 --database postgresql://kim:PASSWORD@db/x"
    assert lan_command(given) == f"{spelt} serve {kept} --lan"
