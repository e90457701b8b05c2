"""`elements site` around the slow build: its folder, its tools and its cache."""

import json
import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from elements_game.publishing import archives, packages, python, tools
from elements_game.rules.errors import ElementsError

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    (tmp_path / "cache").mkdir()
    monkeypatch.setattr(tools, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def programs(monkeypatch):
    """The files under python/, in place of the real ones."""
    files = {"python/core-1.zip": b"first"}
    stages = {"pyodide": "python/", "runtime": [], "core": [], "engine": []}
    monkeypatch.setattr(python, "build", lambda: (files, stages))
    monkeypatch.setattr(packages, "licences", dict)
    return files


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_second_build_replaces_the_first_and_leaves_the_hosts_files(elements, programs, tmp_path):
    folder = tmp_path / "new" / "my site"
    assert elements("site", folder).status == 0
    first = contents(folder)
    assert elements("site", folder).status == 0
    assert contents(folder) == first

    hosts = {"CNAME": b"club.example", ".git/HEAD": b"main", "python/Thumbs.db": b""}
    for name, content in hosts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    programs["python/core-2.zip"] = programs.pop("python/core-1.zip")
    assert elements("site", folder, "--server", " https://Club.example/game").status == 0
    second = contents(folder)
    listing = json.loads(second["site.json"])
    listed = {file["path"] for file in listing["files"]}
    assert second.keys() == listed | hosts.keys() | {"site.json", "worker.js"}
    assert "python/core-1.zip" not in second and second["worker.js"] != first["worker.js"]
    assert listing["server"] == "https://club.example/game/"


@pytest.mark.parametrize("name", ["index.html", "site.json", "photos/club.jpg"])
def test_a_folder_with_other_files_is_left_alone(elements, programs, tmp_path, name):
    folder = tmp_path / "site"
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_bytes(b"[]")
    status, _, err = elements("site", folder)
    assert (status, contents(folder)) == (1, {name: b"[]"})
    assert f"holds other files, such as {name.split('/')[0]};" in err
    assert "Building" not in err


def test_a_file_added_to_an_earlier_site_is_not_deleted(elements, programs, tmp_path):
    elements("site", tmp_path / "site")
    (tmp_path / "site" / "python" / "notes.txt").write_bytes(b"mine")
    before = contents(tmp_path / "site")
    assert "such as python/notes.txt" in elements("site", tmp_path / "site").err
    assert contents(tmp_path / "site") == before


@pytest.mark.parametrize(
    "url", ["club.example", "javascript:alert(1)", "https://", "https://a:b@club.example", ""]
)
def test_a_server_must_be_an_address(elements, tmp_path, url):
    status, _, err = elements("site", tmp_path / "site", "--server", url)
    assert (status, "is not an address like" in err) == (1, True)
    assert not (tmp_path / "site").exists()


def test_a_missing_tool_is_named(elements, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, err = elements("site", tmp_path / "site")
    assert (status, "needs node; install Node.js" in err) == (1, True)
    assert not (tmp_path / "site").exists()
    monkeypatch.setattr(tools, "find_spec", lambda _: None)
    for tool, name in ((tools.linker, "ziglang"), (tools.pip, "pip")):
        with pytest.raises(ElementsError, match=f"needs {name};"):
            tool()


@pytest.fixture
def registry(monkeypatch, tmp_path):
    """The file that pip brings, whatever it is asked for."""
    file = tmp_path / "any.whl"
    copy = f"import shutil, sys; shutil.copy({str(file)!r}, sys.argv[-1])"
    monkeypatch.setattr(tools, "pip", lambda: [sys.executable, "-I", "-S", "-c", copy])
    return file


def test_only_a_download_with_the_right_hash_is_kept(registry):
    right = archives.pack({"cards.py": b"SIX = 6"})
    package = packages.Package("pip", "cards", "1.0", sha256(right).hexdigest())
    with pytest.raises(ElementsError, match=r"Could not fetch cards 1\.0; .*FileNotFoundError"):
        package.files()
    registry.write_bytes(archives.pack({"cards.py": b"SIX = 5"}))
    with pytest.raises(ElementsError, match=f"not {package.sha256}, and was thrown away"):
        package.files()
    registry.write_bytes(right)
    assert package.files() == {"cards.py": b"SIX = 6"}
    registry.unlink()
    assert package.files() == {"cards.py": b"SIX = 6"}


def test_npms_cause_is_told_and_not_its_advice():
    said = "".join(f"npm error {line}\n" for line in ("code ENOTFOUND", "", "", "A log is in ..."))
    command = [sys.executable, "-I", "-S", "-c", f"raise SystemExit({said!r})"]
    with pytest.raises(ElementsError, match="connection: code ENOTFOUND"):
        tools.run(command, "publishing.not_fetched", name="pyodide")


def test_the_cache_drops_what_no_build_has_used_for_a_month(cache):
    for name in ("used", "unused"):
        tools.cached(name, lambda _: b"first")
        os.utime(cache / name, (0, 0))
    tools.cached("used", lambda _: b"second")
    tools.clear_unused()
    again = [tools.cached(name, lambda _: b"second") for name in ("used", "unused")]
    assert again == [b"first", b"second"]


@pytest.mark.needs_program("actionlint")
def test_the_workflow_for_github_pages_passes_actionlint():
    workflow = ROOT / ".github" / "workflows" / "site.yml"
    done = subprocess.run(["actionlint", workflow], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
