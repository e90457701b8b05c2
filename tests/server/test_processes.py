"""`elements serve` as a host runs it: started, stopped and killed."""

import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest

from elements_game.machine_code import compiled_share


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_elements_alone_opens_the_browser_on_loopback(start_process, connect, tmp_path, wait_for):
    opened = tmp_path / "opened"
    browser = f"sh -c 'echo $0 > {opened}' %s"
    compiled = compiled_share() == 1
    server = start_process(
        BROWSER=browser,
        ELEMENTS_HOME=str(tmp_path / "home"),
        ELEMENTS_PORT="0",
        ELEMENTS_MATCHES_PER_HOUR="1",
    )
    assert server.url.startswith("http://127.0.0.1:")
    assert wait_for(lambda: opened.exists() and opened.read_text()) == server.url + "\n"
    api = connect(server.url)
    assert api.create("novice", starter=1).await_turn()["moves"]
    assert api.http.post("api/matches", json={"opponent": "friend"}).status_code == 429
    # With an empty cache, workers begin to compile at the start.
    assert not (compiled and psutil.Process(server.pid).children())
    assert server.stop(signal.SIGINT) == 0
    address, matches, backups, lan = server.log.read_text().splitlines()
    assert address.startswith("Elements is at ")
    assert matches.endswith("matches.db")
    assert backups.endswith("-backups")
    assert lan.endswith("serve --lan")
    assert (tmp_path / "home" / "matches.db").stat().st_mode & 0o077 == 0


def test_shutdown_is_clean_with_streams_open_and_the_log_keeps_secrets(
    start_process, connect, database, own_bot, tmp_path, wait_for, sqlite_file
):
    (tmp_path / "thinking").touch()
    server = start_process(
        *("serve", "--port", 0, "--database", database, "--log-level", "debug"),
        ELEMENTS_BOTS=f"mine={own_bot('First')}; other=novice",
    )
    api = connect(server.url)
    north, south = api.friends()
    api.http.get(f"{north.path}?token={north.token}")
    api.http.get(f"api/{south.token}")
    north.post("/moves", move=north.token, version=north.token)
    api.create("mine", starter=1)
    wait_for((tmp_path / "thoughts").exists)
    family = psutil.Process(server.pid).children(recursive=True)
    with north.stream() as first, south.stream() as second:
        first.view(), second.view()
        server.terminate()
        # As systemd does it.
        for child in family:
            child.terminate()
        assert server.wait(30) == 0
        assert list(first) == list(second) == []
    wait_for(lambda: all(map(is_gone, family)))
    log = server.log.read_text()
    assert f"Match {north.id[:4]} was dealt" in log
    assert "POST /api/matches/{id}/moves 422" in log
    assert log.endswith("Stopped\n")
    for unwanted in (north.token, south.token, north.id, "North", "ERROR", "Traceback"):
        assert unwanted not in log
    assert not sqlite_file.with_name("matches.db-wal").exists()


def test_shutdown_is_clean_with_clients_that_have_stalled(start_process, connect, database):
    server = start_process("serve", "--port", 0, "--database", database)
    api = connect(server.url)
    north, south = api.friends(target=30)
    with socket.socket() as reader, socket.socket() as sender:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        for stalled in (reader, sender):
            stalled.connect(("127.0.0.1", api.http.base_url.port))
        for _ in range(25):
            north.move("F"), south.move("F")
        # Far more than the buffers between the two can hold, and none of it is read.
        ask = f"GET /{north.path} HTTP/1.1\r\nHost: localhost\r\n\r\n"
        reader.sendall((400 * ask + ask.replace(" HTTP", "/events HTTP")).encode())
        for _ in range(400):
            north.view()
        sender.sendall(b"POST /api/qr HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        north.view()
        assert server.stop(signal.SIGTERM) == 0
    log = server.log.read_text()
    assert ("ERROR" in log, "Traceback" in log, log.endswith("Stopped\n")) == (False, False, True)


def test_a_start_that_fails_says_so(database):
    broken = "from elements_game.server.matches.uptime import Uptime; Uptime.note_alive = None"
    code = f"{broken}; from elements_game.cli.main import main; main()"
    command = [sys.executable, "-c", code, "serve", "--port", "0", "--database", database]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "Stopped" in done.stderr) == (1, False)
    assert done.stderr.endswith("The server failed to start; the log above says why.\n")


def test_after_kill_9_the_workers_are_gone_and_the_bot_still_moves(
    start_process, connect, database, own_bot, tmp_path, wait_for
):
    (tmp_path / "thinking").touch()
    arguments = ("serve", "--port", 0, "--database", database, "--bot", f"mine={own_bot('First')}")
    server = start_process(*arguments)
    north = connect(server.url).create("mine")
    acknowledged = north.move(north.view()["legal"][0])
    wait_for((tmp_path / "thoughts").exists)
    family = psutil.Process(server.pid).children(recursive=True)
    server.stop()
    wait_for(lambda: family and all(map(is_gone, family)))
    (tmp_path / "thinking").unlink()
    view = north.through(connect(start_process(*arguments).url)).await_turn()
    assert view["moves"][:1] == acknowledged["moves"]
    assert (len(view["moves"]), view["stand_in"]) == (2, False)


def test_two_processes_outlive_a_kill_and_a_restart_of_postgresql(
    start_process, connect, postgresql, postgresql_url, own_bot, tmp_path, wait_for
):
    def play(player):
        def made():
            view = player.get().json()
            return view.get("legal") and player.try_move(view["legal"][0]).is_success

        wait_for(made)

    (tmp_path / "thinking").touch()
    url = postgresql_url.replace("elements@", "elements:hush-hush@")
    arguments = ("serve", "--port", 0, "--database", url, "--bot", f"mine={own_bot('First')}")
    servers = [start_process(*arguments) for _ in range(2)]
    first, second = (connect(server.url) for server in servers)
    north, south = first.friends()
    south = south.through(second)
    against_bot = first.create("mine", starter=1).through(second)
    wait_for((tmp_path / "thoughts").exists)
    with south.stream() as events:
        play(north)
        events.view(lambda view: len(view["moves"]) == 1)

        servers[0].stop()
        with pytest.raises(httpx.TransportError):
            north.get()
        (tmp_path / "thinking").unlink()
        north = north.through(second)
        play(south)

        postgresql.stop()
        try:
            refused = second.http.get("healthz")
            assert refused.json()["key"] == "server.database_unreachable"
            assert north.get().status_code == refused.status_code == 503
        finally:
            postgresql.start()

        play(north)
        assert events.view(lambda view: len(view["moves"]) == 3) == south.view()
    assert len(against_bot.await_turn()["moves"]) == 1
    logs = "".join(server.log.read_text() for server in servers)
    assert logs.count("Migrated") == 1
    assert "notifications are back" in logs
    assert "hush-hush" not in logs
    assert "Traceback" not in logs


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--database", "matches.db"], "sqlite:///PATH"),
        (["--database", "sqlite:///:memory:"], "sqlite:///PATH"),
        (["--database", "mysql://north:hush-hush@localhost/x"], "sqlite:///PATH"),
        (["--public-url", "club.example"], "not an address"),
        (["--trusted-proxy", "*"], "not an IP address"),
        (["--bot", "novice"], "NAME=SPEC"),
        (["--bot", "mine=missing.py:Bot"], "missing.py"),
        (["--bot", "master=novice"], "name of its own"),
        (["--bot", "a=novice", "--bot", "A=random"], "name of its own"),
        (["--lan", "--host", "::1"], "either"),
        (["--workers", "1"], "--workers"),
        (["--claim-seconds", "nan"], "--claim-seconds"),
    ],
)
def test_a_hosts_mistake_gets_one_sentence(elements, arguments, message):
    status, out, err = elements("serve", "--port", 0, *arguments)
    assert (status != 0, out, len(err.splitlines())) == (True, "", 1)
    assert message in err
    assert "hush-hush" not in err


def test_a_busy_port_gets_one_sentence(elements):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        status, _, err = elements("serve", "--port", port, "--lang", "de")
    assert (status, err) == (1, f"Port {port} ist belegt; wähle mit --port einen anderen.\n")


def test_lan_prints_the_address_and_a_qr_code(elements, database, monkeypatch):
    asked = []

    def listen(host, port):
        asked.append(host)
        return socket.create_server(("127.0.0.1", 0))

    def stop_at_once(server):
        server.should_exit = True
        server.run()

    monkeypatch.setattr("elements_game.server.serve.listen", listen)
    monkeypatch.setattr("elements_game.server.http.addresses._lan_address", lambda: "192.168.1.5")
    monkeypatch.setattr("elements_game.server.serve.Server.serve_until_stopped", stop_at_once)
    status, out, _ = elements("serve", "--lan", "--database", database)
    assert (status, asked) == (0, ["0.0.0.0"])
    assert "can open http://192.168.1.5:" in out
    assert "█" in out
