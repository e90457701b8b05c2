"""The OpenAPI schema against the manual, and with Schemathesis against a real socket."""

import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

STREAMS = ("follow_match", "follow_home", "follow_club")


def organiser(api, player, kind):
    """The player with the id of a new club of theirs, or of its league."""
    made = api.http.post("api/clubs", json={"name": "Club"}, headers=player.headers)
    if kind == "leagues":
        path = f"api/clubs/{made.json()['id']}/leagues"
        made = api.http.post(path, json={"bots": ["novice", "random"]}, headers=player.headers)
    return player.at(made.json()["id"])


def test_the_manual_says_what_each_request_does_the_second_time(api):
    manual = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text(encoding="utf-8")
    section = manual.partition("\n## Sending twice\n")[2].partition("\n## ")[0]
    listed = re.findall(r"`((?:POST|PUT|PATCH|DELETE) \S+)`", section)
    paths = api.http.get("openapi.json").json()["paths"]
    # The study's requests only ask, and have one line together.
    changing = {
        f"{method.upper()} {re.sub('/study/.*', '/study/…', path)}"
        for path, methods in paths.items()
        for method in methods.keys() - {"get"}
    }
    assert sorted(listed) == sorted(changing)


@pytest.mark.parametrize("examples", [10, pytest.param(300, marks=pytest.mark.deep)])
def test_no_request_gets_a_5xx_or_an_answer_outside_the_schema(need, make_live_api, examples):
    schemathesis = need.module("schemathesis")
    from schemathesis.specs.openapi import checks

    api = make_live_api(matches_per_hour=10**6, lookups_per_minute=10**6, clubs_per_hour=10**6)
    schema = schemathesis.openapi.from_dict(api.http.get("openapi.json").json())
    wanted = [
        schemathesis.checks.not_a_server_error,
        checks.status_code_conformance,
        checks.response_schema_conformance,
    ]

    def fuzz(operation):
        # Made-up ids would all end at 404, so most cases get a real match and its token.
        running, finished = api.friends()[0], api.friends()[0]
        finished.post("/resign")
        seats = [running, finished, api.create(), api.create("novice")]
        player = api.seat(running.id, api.http.post("api/players").json()["token"])
        if (owner := operation.path.split("/")[2:4]) in (["clubs", "{id}"], ["leagues", "{id}"]):
            player = organiser(api, player, owner[0])
            seats = [player]
        cases = st.one_of(operation.as_strategy(mode) for mode in schemathesis.GenerationMode)

        @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
        @given(cases, st.sampled_from([*seats, None]))
        def attempt(case, seat):
            headers = {}
            # A stream that opens never ends, and a case without a token would open one.
            is_stream = operation.definition.raw["operationId"] in STREAMS
            if seat and "{id}" in operation.path and not is_stream:
                case.path_parameters = (case.path_parameters or {}) | {"id": seat.id}
                headers = seat.headers
            elif seat and not is_stream:
                headers = player.headers
            # A hint may have to wait for the engine to compile.
            case.call_and_validate(
                str(api.http.base_url), headers=headers, checks=wanted, timeout=300
            )

        attempt()

    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) >= 14
    for operation in operations:
        in_club = operation.path.startswith(("/api/clubs", "/api/leagues"))
        # To save time, the quick run leaves out a club's routes that take nothing but ids.
        if examples > 10 or not in_club or "requestBody" in operation.definition.raw:
            fuzz(operation)
