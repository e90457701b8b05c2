"""The routes beside the matches, and the schema."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import elements_game
from elements_game.bots import BOT_NAMES
from elements_game.locales import catalogue


def test_health(api):
    assert api.http.get("healthz").json() == {"status": "ok"}
    assert api.http.head("healthz").status_code == 200


def test_facts_say_who_can_reach_the_server(make_api):
    facts = make_api().http.get("api/server").json()
    assert facts["bots"] == list(BOT_NAMES)
    assert (facts["loopback_only"], facts["lan_url"]) == (True, None)
    facts = make_api(host="192.168.1.5", port=80).http.get("api/server").json()
    assert (facts["loopback_only"], facts["lan_url"]) == (False, "http://192.168.1.5:80/")
    facts = make_api(public_url="https://Club.example/game").http.get("api/server").json()
    assert (facts["loopback_only"], facts["public_url"]) == (False, "https://club.example/game/")


def test_the_way_to_the_home_network_names_the_hosts_launcher(make_api, monkeypatch):
    monkeypatch.setenv("ELEMENTS_COMMAND", "python3 run.py")
    page = make_api().http.get("m/aaaaaaaaaaaa").text
    assert "<code>python3 run.py serve --lan<" in re.sub("</?span>", "", page)
    for settings in ({"host": "192.168.1.5"}, {"public_url": "https://club.example/"}):
        assert "run.py" not in make_api(**settings).http.get("m/aaaaaaaaaaaa").text


def test_summaries_keep_their_order_and_name_what_is_missing(make_api, any_database):
    api = make_api(database=any_database)
    (_, south), waiting = api.friends(), api.create()
    south.post("/resign")
    tickets = [
        {"id": waiting.id, "token": "guess"},
        {"id": "aaaaaaaaaaaa"},
        {"id": south.id, "token": south.token},
        {"id": "\x00' or 1=1"},
    ]
    answer = api.http.post("api/summaries", json={"matches": tickets}).json()
    lines = [(line["seat"], line["status"], line["winner"]) for line in answer["matches"]]
    assert lines == [(None, "waiting", None), (1, "over", 0)]
    assert answer["missing"] == ["aaaaaaaaaaaa", "\x00' or 1=1"]
    assert api.http.post("api/summaries", json={"matches": tickets * 50}).status_code == 200
    assert api.http.post("api/summaries", json={"matches": tickets * 51}).status_code == 422


def test_a_link_becomes_a_qr_code(api):
    answer = api.http.post("api/qr", json={"url": "http://192.168.1.5:8616/m/abc#seat=<secret>"})
    assert answer.headers["content-type"] == "image/svg+xml"
    assert ElementTree.fromstring(answer.text).get("viewBox")
    assert "secret" not in answer.text
    for url in ("javascript:alert(1)", "http://" + "x" * 300, ""):
        assert api.http.post("api/qr", json={"url": url}).status_code == 422


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe\x00",
        b"[" * 20_000,
        b'{"opponent": "friend", "target": ' + b"9" * 5000 + b"}",
        b'{"opponent": "friend", "target": NaN}',
        rb'{"opponent": "\ud800", "name": "\ud800", "move": "\ud800", "version": 1,'
        rb' "url": "http://\ud800", "matches": [{"id": "\ud800", "token": "\ud800"}]}',
    ],
    ids=range(8),
)
def test_a_mangled_body_gets_a_reason(api, body):
    north, _ = api.friends()
    headers = north.headers | {"Content-Type": "application/json"}
    for path in ("api/matches", "api/summaries", "api/qr", f"{north.path}/moves"):
        answer = api.http.post(path, content=body, headers=headers)
        assert answer.status_code in (400, 422)
        assert answer.json()["key"] in catalogue("de")


@pytest.mark.parametrize(
    ("method", "path", "status", "key"),
    [
        ("GET", "api/nothing", 404, "server.no_route"),
        ("POST", "api/match", 404, "server.no_route"),
        ("POST", "api/matches/aaaaaaaaaaaa/move", 404, "server.no_route"),
        ("GET", "static/0/nothing.js", 404, "server.no_route"),
        ("PUT", "api/matches", 405, "server.wrong_method"),
        ("GET", "api/matches/aaaaaaaaaaaa/join", 405, "server.wrong_method"),
    ],
)
def test_an_unknown_route_or_method_gets_a_reason(api, method, path, status, key):
    answer = api.http.request(method, path)
    assert (answer.status_code, answer.json()["key"]) == (status, key)


@pytest.mark.parametrize(("path", "root"), [("nothing", "./"), ("m/-", "../"), ("a/b/c", "../../")])
def test_an_unknown_page_gets_a_page(api, path, root):
    answer = api.http.get(path)
    assert answer.status_code == 404
    assert answer.headers["content-type"].startswith("text/html")
    assert "default-src 'none'" in answer.headers["content-security-policy"]
    assert f'"{root}static/' in answer.text


def test_the_servers_texts_are_those_that_it_uses():
    source = "".join(path.read_text() for path in Path(elements_game.__file__).parent.rglob("*.py"))
    used = set(re.findall(r'"(server\.\w+)"', source))
    used |= {"server.database_locked", "server.database_full", "server.database_unreachable"}
    assert used == {key for key in catalogue("en") if key.startswith("server.")}


def test_every_page_links_to_the_hosts_notice_which_stays_text(make_api):
    http = make_api(
        notice="Legal notice\n\nTuesdays <b>club</b>\n{{ root }}", idle_player_days=45
    ).http
    for path, root in (("", "./"), ("me", "./"), ("lesson", "./"), ("m/aaaaaaaaaaaa", "../")):
        assert f'href="{root}notice">Legal notice and privacy<' in http.get(path).text
    page = http.get("notice").text
    assert ">Tuesdays &lt;b&gt;club&lt;/b&gt;\n{{ root }}" in page
    assert ("after 45 days" in page, "until 7 newer" in page) == (True, True)
    plain = make_api(backups=0).http.get("notice").text
    assert [text in plain for text in ("server stores", "Legal", "Backups")] == [True, False, False]
