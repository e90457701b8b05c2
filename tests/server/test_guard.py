"""Who may ask, and how much."""

import re
import socket
from pathlib import Path

import pytest

from elements_game.server.http.limits import Rate, client_key
from elements_game.server.settings import Settings, limits

NEW = {"opponent": "friend"}


def create(api, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return api.http.post("api/matches", json=NEW, headers=headers)


@pytest.mark.parametrize("host", ["localhost:8616", "127.0.0.1", "[::1]:8616", "LOCALHOST"])
def test_loopback_answers_to_its_own_names(api, host):
    assert create(api, host=host, origin=f"http://{host}").status_code == 201


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "[", ""])
def test_loopback_refuses_a_foreign_host(api, host):
    answer = api.http.get("healthz", headers={"Host": host, "X-Forwarded-Host": "localhost"})
    assert (answer.status_code, answer.json()["key"]) == (403, "server.foreign_host")


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:9", "null", "//["])
def test_a_foreign_origin_is_refused(make_api, host, origin):
    answer = create(make_api(host=host), origin=origin, sec_fetch_site="cross-site")
    assert (answer.status_code, answer.json()["key"]) == (403, "server.foreign_origin")


def test_a_home_network_may_call_the_server_by_any_name(make_api):
    api = make_api(host="0.0.0.0")
    assert create(api, host="den.local:8616", origin="http://den.local:8616").status_code == 201


def test_a_proxys_name_is_let_in_once_it_is_known(make_api):
    api = make_api(public_url="http://club.example/game/", allowed_hosts=("www.club.example",))
    assert create(api, origin="http://club.example").status_code == 201
    assert create(api, host="www.club.example").status_code == 201
    assert create(api, origin="http://other.example").status_code == 403
    assert api.http.get("game/healthz").status_code == api.http.get("healthz").status_code == 200
    unknown = create(make_api(), origin="https://club.example", sec_fetch_site="same-origin")
    assert unknown.status_code == 201


def test_every_answer_has_a_strict_policy(api):
    for answer in (api.http.get("healthz"), api.http.get("api/x"), create(api, host="x.example")):
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in policy
        assert answer.headers["x-content-type-options"] == "nosniff"
        assert answer.headers["cache-control"] == "no-store"


def test_a_large_body_is_refused_whether_or_not_it_says_so(make_live_api):
    http = make_live_api(body_bytes=1024).http
    headers = {"Content-Type": "application/json"}
    fits = b'{"opponent": "friend"}'.ljust(1024)
    assert http.post("api/matches", content=fits, headers=headers).status_code == 201
    for body in (fits + b" ", iter([fits, b" "])):
        answer = http.post("api/matches", content=body, headers=headers)
        assert (answer.status_code, answer.json()["params"]) == (413, {"most": 1024})


@pytest.mark.parametrize(("length", "status"), [(10**9, b"413"), (100, b"408")])
def test_a_body_is_not_waited_for(make_live_api, length, status):
    port = make_live_api(body_seconds=0.05).http.base_url.port
    head = f"POST /api/matches HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
        connection.sendall(head.encode())
        assert connection.recv(100).split()[1] == status


def test_a_head_that_does_not_end_is_cut_off(make_live_api):
    port = make_live_api().http.base_url.port
    with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: ".ljust(65_537, b"x"))
        assert connection.recv(100).split()[1] == b"400"


def test_new_matches_are_limited_and_moves_are_not(make_api, clock):
    api = make_api(matches_per_hour=2)
    (north, _), against_bot = api.friends(), api.create("novice")
    refused = create(api)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "1800")
    against_bot.post("/resign")
    assert against_bot.post("/rematch").status_code == 429
    assert north.move("P6")["pile"] == [6]
    clock.now += 1800
    assert [create(api).status_code for _ in range(2)] == [201, 429]


def test_lookups_are_limited(make_api):
    http = make_api(lookups_per_minute=1).http
    assert http.post("api/summaries", json={"matches": []}).status_code == 200
    assert http.post("api/qr", json={"url": "http://club.example/"}).status_code == 429


@pytest.mark.parametrize(
    ("trusted", "second"), [((), 429), (("10.0.0.9",), 429), (("10.0.0.0/30",), 201)]
)
def test_forwarded_addresses_count_only_from_a_configured_proxy(make_api, trusted, second):
    api = make_api(client="10.0.0.1", matches_per_hour=1, trusted_proxies=trusted)
    assert create(api, x_forwarded_for="192.0.2.1").status_code == 201
    assert create(api, x_forwarded_for="192.0.2.2").status_code == second
    # A client can put anything in front of what the proxy adds.
    assert create(api, x_forwarded_for="192.0.2.3, 192.0.2.1").status_code == 429


def test_an_ipv6_household_is_one_client():
    assert client_key("2001:db8::1") == client_key("2001:db8::2") != client_key("2001:db8:0:1::1")
    assert client_key("::ffff:192.0.2.1") == "192.0.2.1"


def test_the_limiters_own_memory_is_bounded(monkeypatch):
    monkeypatch.setattr("elements_game.server.http.limits._MOST_CLIENTS", 2)
    rate = Rate(1, 60, "server.too_many_requests", lambda: 0)
    for client in "abca":
        rate.spend(client)
    with pytest.raises(ValueError, match="60 s"):
        rate.spend("a")


def test_an_offer_of_another_protocol_does_not_cost_the_body(make_live_api):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2_settings": "AAMA"}
    api = make_live_api()
    assert [create(api, **offer).status_code for _ in range(2)] == [201, 201]


def test_joins_that_fail_are_limited(make_api, clock):
    api = make_api(joins_per_minute=2)
    *_, taken = [api.friends()[0].with_token(None) for _ in range(3)]
    answers = [player.post("/join") for player in (taken, taken.at("aaaaaaaaaaaa"), taken)]
    assert [answer.status_code for answer in answers] == [409, 404, 429]
    clock.now += 30
    assert api.create().with_token(None).post("/join").status_code == 200


def test_a_long_name_is_refused_before_it_is_normalised(api, monkeypatch):
    stranger = api.create().with_token(None)
    monkeypatch.setattr("elements_game.table.occupants.unicodedata", None)
    answer = stranger.post("/join", name="a" + "\u0301\u0316" * 5000)
    assert (answer.status_code, answer.json()["key"]) == (422, "server.name_too_long")


def test_a_full_server_refuses_new_matches_and_plays_on(make_api, clock):
    api = make_api(live_matches=2)
    (north, south), _ = api.friends(), api.friends()
    refused = create(api)
    assert (refused.status_code, refused.json()["key"]) == (503, "server.full")
    assert refused.headers["retry-after"] == "30"
    clock.now += 59
    assert north.move("P6")["pile"] == [6]
    clock.now += 1
    assert [create(api).status_code for _ in range(2)] == [201, 503]
    south.post("/resign")
    assert create(api).status_code == 201


def test_a_machine_that_falls_behind_refuses_sooner(make_api, monkeypatch, wait_for):
    for name, value in (("_FEW_MATCHES", 1), ("_PROBE_SECONDS", 0.01), ("_LATE_SECONDS", -1)):
        monkeypatch.setattr(f"elements_game.server.matches.capacity.{name}", value)
    api = make_api()
    assert [create(api).status_code for _ in range(3)] == [201, 201, 503]
    monkeypatch.setattr("elements_game.server.matches.capacity._LATE_SECONDS", 1)
    wait_for(lambda: create(api).status_code == 201)


def test_the_manual_states_each_limit_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    for name in limits():
        assert f"| `--{name.replace('_', '-')}` | {getattr(Settings, name):,} |" in manual


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_browser_under_an_unknown_name_gets_a_page_that_names_the_flag(api, language):
    headers = {"Host": "<i>.example", "Accept": "text/html", "Accept-Language": language}
    page = api.http.get("m/aaaaaaaaaaaa", headers=headers)
    assert (page.status_code, f'<html lang="{language}"' in page.text) == (403, True)
    assert "--allowed-host" in page.text
    assert "&lt;i&gt;.example" in page.text
    styles = re.findall(r'"stylesheet" href="\.\./(.+?)"', page.text)
    assert {api.http.get(style, headers=headers).status_code for style in styles} == {200}


@pytest.mark.parametrize("trusted", ["127.0.0.1", "127.0.0.0/8"])
def test_a_proxy_is_known_when_it_comes_by_ipv4_to_a_socket_for_both(make_api, trusted):
    api = make_api(client="::ffff:127.0.0.1", matches_per_hour=1, trusted_proxies=(trusted,))
    statuses = [create(api, x_forwarded_for=f"192.0.2.{n}").status_code for n in (1, 2, 1)]
    assert statuses == [201, 201, 429]


def test_a_page_has_its_servers_stamp_when_a_bot_takes_a_levels_name(make_api):
    page = make_api(bots={"sage": "novice"}).http.get("")
    stamps = set(re.findall(r"static/([^/]+)/", page.text))
    assert stamps == {page.headers["elements-stamp"]}
