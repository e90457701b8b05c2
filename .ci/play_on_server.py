"""Starts the installed `elements serve`, and plays `sage` by the coach's hints until the end."""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

PATIENCE_SECONDS = 300


def ask(url, body=None, token=None):
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_SECONDS) as answer:
        return json.load(answer) if "json" in answer.headers["Content-Type"] else answer.read()


def play(site):
    assert b"Elements" in ask(site)
    assert "/api/matches" in ask(f"{site}openapi.json")["paths"]
    seat = ask(f"{site}api/matches", {"opponent": "sage", "target": 2, "starter": 0})
    match, token = f"{site}api/matches/{seat['id']}", seat["token"]
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (view := ask(match, token=token))["status"] != "over":
        assert time.monotonic() < deadline, "The match does not end."
        if view["legal"]:
            position = {
                "hand": " ".join(map(str, view["dealt"])),
                "moves": " ".join(made["move"] for made in view["moves"]),
            }
            move = ask(f"{site}api/study/advice", position)["move"]
            ask(f"{match}/moves", {"move": move, "version": view["version"]}, token)
        time.sleep(0.1)
    assert not view["stand_in"], "sage has failed."
    assert ask(f"{match}/record").startswith(b"format: elements")
    print("The match on the server ended", view["score"])


def main():
    command = [Path(sys.executable).with_name("elements"), "serve", "--port", "0"]
    with tempfile.TemporaryFile("w+") as log:
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server:
            try:
                play(re.search(r"http://\S+/", server.stdout.readline())[0])
            finally:
                server.terminate()
                server.wait()
                log.seek(0)
                print(logged := log.read(), end="")
        assert all(" INFO " in line for line in logged.splitlines()), "The server has complained."


if __name__ == "__main__":
    main()
