"""Turn alerts, against a stand-in for a push service on loopback. No real service is asked."""

import base64
import json
import ssl
import threading
import time
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from queue import Queue
from random import Random

import pytest

from elements_game.rules.errors import ElementsError
from elements_game.server.alerts.feature import Alerting
from elements_game.server.alerts.model import service_of
from elements_game.server.settings import PUSH_SERVICES, Settings

pytestmark = pytest.mark.needs_module("cryptography", "http_ece", "py_vapid")

SECRET = Random(1).randbytes(16)


def text_of(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def bytes_of(text):
    return base64.urlsafe_b64decode(text + "==")


class StandIn(ThreadingHTTPServer):
    """A push service and its browser. A path is the status to answer with, or `hang`."""

    def __init__(self, pem):
        from cryptography import x509
        from cryptography.hazmat.primitives import hashes, serialization
        from cryptography.hazmat.primitives.asymmetric import ec

        super().__init__(("127.0.0.1", 0), Answering)
        self.host, self.posts, self.released = (
            f"127.0.0.1:{self.server_port}",
            Queue(),
            threading.Event(),
        )
        self.key = ec.generate_private_key(ec.SECP256R1())
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self.point = self.key.public_key().public_bytes(*form)
        name, now = x509.Name.from_rfc4514_string("CN=stand-in"), datetime.now(UTC)
        own_address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
        certificate = (
            x509.CertificateBuilder(name, name, self.key.public_key(), 1)
            .not_valid_before(now - timedelta(1))
            .not_valid_after(now + timedelta(1))
            .add_extension(own_address, critical=False)
            .sign(self.key, hashes.SHA256())
        )
        as_text, plain = serialization.Encoding.PEM, serialization.NoEncryption()
        private = self.key.private_bytes(as_text, serialization.PrivateFormat.PKCS8, plain)
        pem.write_bytes(certificate.public_bytes(as_text) + private)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(pem)
        self.socket = context.wrap_socket(self.socket, server_side=True)

    def browser(self, path="201"):
        keys = {"p256dh": text_of(self.point), "auth": text_of(SECRET)}
        return {"endpoint": f"https://{self.host}/{path}", "keys": keys}

    def decrypt(self, content):
        """RFC 8291, section 3.4, without the library that encrypts."""
        from cryptography.hazmat.primitives.asymmetric import ec
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM
        from cryptography.hazmat.primitives.hashes import SHA256
        from cryptography.hazmat.primitives.kdf.hkdf import HKDF

        salt, theirs, sealed = content[:16], content[21:86], content[86:]
        peer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), theirs)
        info = b"WebPush: info\0" + self.point + theirs
        seed = HKDF(SHA256(), 32, SECRET, info).derive(self.key.exchange(ec.ECDH(), peer))
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(seed)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(seed)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).removesuffix(b"\2"))

    def next(self):
        """The next post's path, headers and message."""
        path, headers, content = self.posts.get(timeout=30)
        return path, headers, self.decrypt(content)

    def says(self):
        return self.next()[2]["body"]


class Answering(BaseHTTPRequestHandler):
    def do_POST(self):
        path = self.path.lstrip("/")
        content = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.put((path, self.headers, content))
        if path == "hang":
            self.server.released.wait()
            return
        self.send_response(int(path[:3]))
        self.send_header("Location", "/201-redirected")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def service(tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "stand-in.pem"))
    monkeypatch.setenv("no_proxy", "*")
    with StandIn(tmp_path / "stand-in.pem") as service:
        threading.Thread(target=service.serve_forever, args=(0.02,)).start()
        yield service
        service.released.set()
        service.shutdown()


@pytest.fixture
def alerting(make_api, service):
    def make(**settings):
        quick = {"push_pause_seconds": 0, "push_services": (service.host,), "sweep_seconds": 2}
        return make_api(**{"push_contact": "host@club.example"} | quick | settings)

    return make


def subscribe(player, browser):
    player.ask("PUT", "me/alerts", **browser).raise_for_status()


def stored(sql, database):
    rows = sql(database, "SELECT endpoint FROM elements_subscriptions")
    return sorted(endpoint.rpartition("/")[2] for (endpoint,) in rows)


def check_signature(header, key):
    """RFC 8292. Gives the claims."""
    from cryptography.hazmat.primitives.asymmetric import ec, utils
    from cryptography.hazmat.primitives.hashes import SHA256

    token, named = header.removeprefix("vapid t=").split(",k=")
    signed, _, signature = token.rpartition(".")
    r, s = int.from_bytes(bytes_of(signature)[:32]), int.from_bytes(bytes_of(signature)[32:])
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), bytes_of(key))
    public.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    assert named == key
    return json.loads(bytes_of(signed.partition(".")[2]))


def test_a_player_hears_of_each_thing_that_waits(alerting, service, any_database, person):
    first, second = (alerting(database=any_database) for _ in range(2))
    ada, bo = person(first, "Ada"), person(second, "Bo")
    second.http.headers["Accept-Language"] = "de"
    subscribe(ada, service.browser("201-ada"))
    north, south = ada.meet(bo, target=1)
    _, headers, message = service.next()
    assert message == {"title": "Elements", "body": "Your turn against Bo", "link": f"m/{north.id}"}
    claims = check_signature(headers["Authorization"], ada.get("/alerts")["key"])
    assert (claims["aud"], claims["sub"]) == (f"https://{service.host}", "mailto:host@club.example")
    assert (headers["Content-Encoding"], headers["TTL"]) == ("aes128gcm", "600")
    assert 3600 < claims["exp"] - time.time() < 86_400

    subscribe(bo, service.browser("201-bo"))
    north.move("P6")
    assert service.says() == "Du bist gegen Ada am Zug"
    for seat, move in ((south, "P6"), (north, "P6"), (south, "P5")):
        seat.move(move), service.next()
    north.move("K")
    assert service.says() == "Du hast gegen Ada gewonnen"
    rematch = south.post("/rematch").json()["id"]
    assert service.says() == "Bo asks for a rematch"
    north.at(rematch).post("/join")
    assert service.says() == "Du bist gegen Ada am Zug"
    north.at(rematch).post("/resign")
    assert service.says() == "Du hast gegen Ada gewonnen"


def test_an_alert_replaces_its_matchs_last_and_is_kept_while_it_matters(
    alerting, service, person, monkeypatch
):
    monkeypatch.setattr("elements_game.server.alerts.sender._SIGNED_SECONDS", 10**10)
    api = alerting()
    ada, bo = person(api, "Ada"), person(api, "Bo")
    subscribe(ada, service.browser())
    _, south = ada.meet(bo, move_seconds=3 * 86_400)
    turn = service.next()[1]
    south.post("/resign")
    result = service.next()[1]
    ada.meet(bo, move_seconds=120)
    other = service.next()[1]
    assert [each["TTL"] for each in (turn, result, other)] == ["259200", "86400", "120"]
    assert turn["Topic"] == result["Topic"] != other["Topic"]
    assert (len(turn["Topic"]), len(bytes_of(turn["Topic"]))) == (32, 24)
    assert turn["Authorization"] == other["Authorization"]


def test_a_subscription_for_another_key_is_dropped(
    alerting, service, person, sql, database, wait_for, caplog
):
    api = alerting()
    ada = person(api, "Ada")
    for path in ("401", "403", "429"):
        subscribe(ada, service.browser(path))
    ada.meet(person(api, "Bo"))
    wait_for(lambda: stored(sql, database) == ["429"])
    assert "status 403" in caplog.text


def test_a_failing_service_delays_no_move_and_dead_subscriptions_go(
    alerting, service, person, sql, database, wait_for, caplog
):
    api = alerting(push_seconds=600)
    ada, bo = person(api, "Ada"), person(api, "Bo")
    paths = ["307", "404", "410", "500", "hang"]
    for path in paths:
        subscribe(ada, service.browser(path))
    north, south = ada.meet(bo)
    assert sorted(service.next()[0] for _ in paths) == paths
    wait_for(lambda: stored(sql, database) == ["307", "500", "hang"])
    north.move("P6"), south.move("P2")
    assert sorted(service.next()[0] for _ in range(3)) == ["307", "500", "hang"]
    wait_for(lambda: "status 307" in caplog.text)
    api.stop()
    assert service.posts.empty()
    assert f"{service.host}/" not in caplog.text


def test_a_silent_or_untrusted_service_is_given_up(
    alerting, service, person, wait_for, caplog, monkeypatch
):
    for settings, fault in (({"push_seconds": 0.3}, "TimeoutError"), ({}, "ConnectError")):
        api = alerting(**settings)
        ada = person(api, "Ada")
        subscribe(ada, service.browser("hang"))
        ada.meet(person(api, "Bo"))
        wait_for(lambda: fault in caplog.text)  # noqa: B023
        monkeypatch.delenv("SSL_CERT_FILE", raising=False)


def test_whoever_answers_within_the_pause_is_left_in_peace(alerting, service, person):
    api = alerting(push_pause_seconds=600)
    ada, bo = person(api, "Ada"), person(api, "Bo")
    north, south = ada.meet(bo)
    [earlier] = api.wiring.find(Alerting).service._timers.values()
    north.move("P6")
    assert earlier.cancelled()
    south.post("/resign"), north.delete()
    assert api.wiring.find(Alerting).service._timers == {}


def test_subscriptions_are_the_players_own_and_limited(
    alerting, service, any_database, person, sql, clock
):
    api = alerting(database=any_database)
    ada, bo = person(api, "Ada"), person(api, "Bo")
    for number in range(7):
        clock.now += 1
        subscribe(ada, service.browser(f"201-{number}"))
    other_site = {"Authorization": f"Bearer {ada.token}", "Origin": "https://other.example"}
    for method in ("PUT", "DELETE"):
        for headers, status in (({}, 401), (other_site, 403)):
            asked = {"json": service.browser("201-2"), "headers": headers}
            assert api.http.request(method, "api/me/alerts", **asked).status_code == status
    bo.ask("DELETE", "me/alerts", **service.browser("201-2")).raise_for_status()
    ada.ask("DELETE", "me/alerts", **service.browser("201-3")).raise_for_status()
    assert stored(sql, any_database) == ["201-2", "201-4", "201-5", "201-6"]
    assert len(ada.get("/download")["features"]["alerts"]) == 4

    plain = service.browser() | {"endpoint": f"http://{service.host}/201"}
    off_curve = service.browser() | {"keys": {"p256dh": "A" * 87, "auth": text_of(SECRET)}}
    refusals = [ada.ask("PUT", "me/alerts", **each).json()["key"] for each in (plain, off_curve)]
    assert refusals == ["server.push_service_unknown", "server.bad_request"]

    ada.token = ada.ask("POST", "token").json()["token"]
    subscribe(ada, service.browser("201-new"))
    ada.meet(bo)
    assert service.next()[0] == "201-new"
    ada.ask("DELETE", "me")
    api.stop()
    assert (stored(sql, any_database), service.posts.empty()) == ([], True)


def test_with_alerts_off_nothing_is_taken_or_sent(alerting, service, person):
    ada = person(alerting(), "Ada")
    subscribe(ada, service.browser())
    ada.api = off = alerting(push_contact=None)
    assert ada.get("/alerts") == {"key": None}
    assert ada.ask("PUT", "me/alerts", **service.browser()).json()["key"] == "server.push_off"
    ada.meet(person(off, "Bo"))
    assert (off.wiring.find(Alerting).service, service.posts.empty()) == (None, True)


def test_only_the_known_services_count():
    """This reads texts, and asks nobody."""
    known = ("fcm.googleapis.com", "web.push.apple.com", "wns2-db5p.notify.windows.com")
    for host in (*known, "jmt17.google.com"):
        assert service_of(f"https://{host}/w/?token=a%2b:b_c-d", PUSH_SERVICES) == host
    for endpoint in (
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.other.example/x",
        "https://fcm.googleapis.com@other.example/x",
        "https://other.example/.push.apple.com/x",
        "https://other.example\\.push.apple.com/x",
        "https://other.example#.push.apple.com/x",
        "https://fcm.googleapis.com/x\n",
    ):
        assert service_of(endpoint, PUSH_SERVICES) is None, endpoint


def test_the_contact_is_an_email_address():
    assert Settings(database="", push_contact=" mailto:a@b.example").push_contact == "a@b.example"
    with pytest.raises(ElementsError, match="not an email address"):
        Settings(database="", push_contact="yes")
