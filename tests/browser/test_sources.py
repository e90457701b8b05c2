"""What can be said of the pages without a browser."""

import mimetypes
import re
import runpy
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin

import pytest
from fastapi.testclient import TestClient

from elements_game.locales import catalogue
from elements_game.server.app import create_app
from elements_game.server.http import pages
from elements_game.server.settings import Settings

PATHS = (
    "/",
    "/me",
    "/rules",
    "/m/abc",
    "/c/abc",
    "/tutorial",
    "/puzzles",
    "/analysis",
    "/review",
    "/learn",
    "/lesson",
    "/drills",
    "/strategy",
    "/no/such/page",
)
SCRIPTS = sorted((pages.WEB / "static" / "js").rglob("*.js"))


def name_of(script):
    return script.as_posix().rpartition("/js/")[2]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    settings = Settings(database=f"sqlite:///{tmp_path_factory.mktemp('pages')}/t.db")
    with TestClient(create_app(settings), base_url="http://127.0.0.1") as client:
        yield client


def files_of(client, path):
    names = re.findall(r'<(?:link|script) [^>]*(?:href|src)="([^"]+)"', client.get(path).text)
    return {urljoin(path, name) for name in names}


@pytest.mark.parametrize("path", PATHS)
def test_a_first_page_is_under_200_kb(client, path):
    answers = [client.get(url) for url in (path, *files_of(client, path))]
    assert all(answer.status_code == 200 for answer in answers[1:])
    assert sum(answer.num_bytes_downloaded for answer in answers) < 200_000


def test_media_types_do_not_come_from_the_system(client, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    types = {
        (url.rpartition(".")[2], client.get(url).headers["content-type"].partition(";")[0])
        for url in files_of(client, "/")
    }
    assert types == {
        ("js", "text/javascript"),
        ("css", "text/css"),
        ("svg", "image/svg+xml"),
        ("png", "image/png"),
        ("json", "application/json"),
        ("webmanifest", "application/manifest+json"),
    }


def test_only_the_static_folder_is_served(client):
    assert client.get("/static/x/js/api/client.js").headers["cache-control"] == "no-store"
    for path in ("js/none.js", "js", "%2e%2e/templates/art/cards.svg"):
        assert client.get(f"/static/x/{path}").status_code == 404


def test_a_link_that_caught_a_full_stop_finds_its_match(client):
    assert 'data-match="abc234"' in client.get("/m/ABC234.").text


@pytest.mark.parametrize(
    ("asked", "language"),
    [("de-CH,en;q=0.8", "de"), ("fr, DE;q=0.7, en;q=0.3", "de"), ("fr", "en"), ("", "en")],
)
def test_the_language_is_the_first_of_ours_that_the_browser_asks_for(client, asked, language):
    assert f'<html lang="{language}"' in client.get("/", headers={"Accept-Language": asked}).text


def test_the_pages_types_are_those_of_the_api():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "page_types.py"))
    stored = script["TARGET"].read_text(encoding="utf-8")
    assert stored == script["page_types"](), "run python scripts/page_types.py"


@pytest.mark.parametrize("script", SCRIPTS, ids=name_of)
def test_a_page_imports_no_other_page(script):
    for name in re.findall(r'(?:from|import) "(\..+?)"', script.read_text("utf-8")):
        imported = (script.parent / name).resolve()
        assert "pages/" not in name_of(imported) or imported.parent == script.parent


class Words(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = set()

    def handle_data(self, data):
        self.found.update(re.findall(r"[^\W\d]{2,}", data))

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("aria-label", "alt", "title", "placeholder", "data-label"):
                self.handle_data(value)


@pytest.mark.parametrize("path", PATHS)
def test_no_page_has_words_of_its_own(client, monkeypatch, path):
    monkeypatch.setattr(pages, "translate", lambda *_, **__: "")
    words = Words()
    words.feed(re.sub(r"<code>.*?</code>", "", client.get(path).text))
    assert words.found == set()


@pytest.mark.parametrize("script", SCRIPTS, ids=name_of)
def test_a_script_takes_its_words_from_the_catalogue(script):
    code = re.sub(
        r"/\*.*?\*/|// [^\n]*|new Error\(.*?\)", "", script.read_text("utf-8"), flags=re.S
    )
    for key in re.findall(
        r'"((?:club|page|player|progress|guide|server|error|coach|study|tutorial|learn)\.[\w.]+)"',
        code,
    ):
        assert key in catalogue("en") or {f"{key}.you", f"{key}.they"} <= catalogue("en").keys()
    assert re.findall(r'["`][A-Z][a-z]+(?: [a-z]+|[.!?]?["`])', code) == []
    assert not re.search(r"innerHTML|insertAdjacentHTML", code)
