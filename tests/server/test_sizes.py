"""No request does unbounded work on the event loop."""

import json
import re
import socket
import sys

import pytest
from pydantic import BaseModel, Field, TypeAdapter
from pydantic_core import to_json

from elements_game.server.http.files import json_pieces
from elements_game.server.site import installing, pages

JSON = {"Content-Type": "application/json"}
RECORD = "hand a: 123666\nhand b: 245566\nmoves: P6 F\n"
BOUNDS = {
    "string": ["maxLength"],
    "array": ["maxItems"],
    "integer": ["minimum", "maximum"],
    "number": ["minimum", "maximum"],
    "boolean": [],
    "null": [],
}


@pytest.fixture
def api(make_api):
    return make_api(sweep_seconds=60)


@pytest.fixture
def routes(api):
    """All of them, also those that the schema leaves out."""
    routers = *api.wiring.routers(), pages.router, installing.router
    found = [route for router in routers for route in router.routes]
    assert {route.path for route in found} > api.http.app.openapi()["paths"].keys()
    return found


def unbounded(schema, where, named=None):
    """The places in a JSON schema that take input of any size."""
    named = schema.get("$defs", named)
    if "$ref" in schema:
        schema = named[schema["$ref"].rpartition("/")[2]]
    inner = [(where, each) for each in schema.get("anyOf", ())]
    inner += [(f"{where}.{name}", each) for name, each in schema.get("properties", {}).items()]
    if schema.get("type") == "array":
        inner += [(f"{where}[]", each) for each in schema.get("prefixItems") or [schema["items"]]]
    if not {"anyOf", "properties", "enum", "const"} & schema.keys():
        needed = BOUNDS.get(schema.get("type"), ["a type"])
        yield from (f"{where} lacks {bound}" for bound in needed if bound not in schema)
    for place, each in inner:
        yield from unbounded(each, place, named)


def test_every_field_of_every_body_has_bounds(routes):
    bodies = {route.name: route.body_field for route in routes if route.body_field}
    assert {"make_move", "subscribe", "review_round"} < bodies.keys()
    for name, body in bodies.items():
        assert list(unbounded(TypeAdapter(body.field_info.annotation).json_schema(), name)) == []


def test_a_field_without_bounds_is_noticed():
    class Inner(BaseModel):
        count: int = Field(ge=0)

    class Careless(BaseModel):
        names: list[str] | None
        pair: tuple[Inner, bool]
        more: dict[str, bool]

    assert list(unbounded(Careless.model_json_schema(), "body")) == [
        "body.names lacks maxItems",
        "body.names[] lacks maxLength",
        "body.pair[].count lacks maximum",
        "body.more lacks a type",
    ]


def address_of(route):
    return min(route.methods), re.sub(r"{.*?}", "a", route.path)


def test_every_route_refuses_a_long_address(api, routes):
    for method, path in map(address_of, routes):
        assert api.http.request(method, f"{path}?".ljust(2050, "a")).status_code == 414
    assert api.http.get("/?".ljust(2049, "a")).status_code == 200
    assert api.http.get("a" * 2048).json()["params"] == {"most": 2048}


def test_no_route_works_through_a_long_header(api, routes):
    names = "Accept Accept-Language Last-Event-ID X-Forwarded-For"

    def count_calls(method, path, repeats):
        headers = dict.fromkeys(names.split(), "x," * repeats) | {"Elements-Page": "1"}
        headers["Cookie"] = "a=1; " * repeats + 'b="' + r"\\" * repeats + '"'
        calls = []
        api.run(sys.setprofile, lambda *_: calls.append(1))
        api.http.request(method, path, headers=headers)
        api.run(sys.setprofile, None)
        return len(calls)

    for method, path in map(address_of, routes):
        # A long list takes many calls whatever the headers, and counting them is slow.
        if len(api.http.request(method, path).content) < 10_000 or not path.startswith("/api/"):
            assert count_calls(method, path, 5000) < count_calls(method, path, 1) + 5000, path


def test_own_cookies_are_found_among_other_sites_on_the_same_host(api):
    cookies = 'x="' + "\\" * 20_000 + '"; elements_language=de; my_elements_language=en; y'
    assert '<html lang="de"' in api.http.get("", headers={"Cookie": cookies}).text


def test_a_head_that_comes_at_once_is_bounded_and_tiny_chunks_arrive_whole(make_live_api):
    http = make_live_api().http

    def status(headers):
        with socket.create_connection(("127.0.0.1", http.base_url.port), timeout=30) as connection:
            connection.sendall(
                f"GET /healthz HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode()
            )
            return int(connection.recv(100).split()[1])

    assert [status("a:\r\n" * count) for count in (199, 200)] == [200, 400]
    assert [status(f"a: {'b' * count}\r\n") for count in (65_000, 65_536)] == [200, 400]
    chunks = (letter.encode() for letter in '{"opponent": "friend"}'.center(500))
    assert http.post("api/matches", content=chunks, headers=JSON).status_code == 201


def test_a_name_may_be_padded_or_end_in_half_an_emoji(api):
    def create(name):
        body = json.dumps({"opponent": "friend", "name": name})
        return api.http.post("api/matches", content=body, headers=JSON).json()

    made = create("Ada\ud83d".center(1000))
    assert api.seat(made["id"], None).view()["names"][0] == "Ada"
    assert create("Ada".center(1001))["detail"] == "A name has at most 24 characters"


def test_only_a_record_can_make_a_review_large(api):
    def refusal(encoding, **more):
        body = json.dumps({"record": RECORD, "round": 2, "seat": 0} | more, ensure_ascii=False)
        answer = api.http.post("api/study/review", content=body.encode(encoding), headers=JSON)
        return answer.json()["key"]

    for encoding in ("utf-8", "utf-16"):
        for item in (1, [], "", "\N{FOR ALL}"):
            assert refusal(encoding, note=[item] * 30_000) == "server.body_too_large"
        assert refusal(encoding, record=f"{RECORD}# " + '"[\\' * 30_000) == "coach.no_round"


def test_a_long_record_is_read_in_another_process(api, monkeypatch):
    monkeypatch.setattr("elements_game.study.records.read_record", None)
    padded = RECORD + "\n" * 100_000
    assert api.http.post("api/study/record", content=padded).json()["tables"][0]["score"] == [1, 0]
    asked = {"record": f"{padded}moves: P9", "round": 1, "seat": 0}
    refused = api.http.post("api/study/review", json=asked).json()
    assert (refused["key"], refused["params"]["line"]) == ("record.at_line", 100_004)


def test_a_download_is_written_in_short_pieces():
    value = {"none": {}, "features": {"empty": [], "many": [{"name": "Süd\n"}] * 5001}, "one": 1}
    pieces = list(json_pieces(value))
    assert b"".join(pieces) == to_json(value, indent=1)
    assert max(map(len, pieces)) < 10_000
