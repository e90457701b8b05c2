"""`elements serve --site`."""

import json

import pytest
from fastapi.testclient import TestClient

from elements_game.server.app import create_app
from elements_game.server.settings import Settings


@pytest.fixture
def folder(tmp_path):
    listing = {"files": [{"path": "index.html"}]}
    files = {"site.json": json.dumps(listing), "index.html": "<p>", "worker.js": "", ".env": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_only_the_sites_own_files_are_served(folder):
    settings = Settings(database=f"sqlite:///{folder / 'matches.db'}", site=folder)
    with TestClient(create_app(settings), base_url="http://localhost") as client:
        assert client.get("/solo").text == "<p>"
        for path in (".env", "matches.db", "%2e%2e/index.html"):
            assert client.get(f"/solo/{path}").status_code == 404


@pytest.mark.parametrize("lost", ["site.json", "index.html"])
def test_a_folder_without_a_whole_site_stops_the_start(elements, folder, lost):
    (folder / lost).unlink()
    status, _, err = elements("serve", "--site", folder, "--port", 0)
    assert (status, "holds no whole site" in err) == (1, True)
