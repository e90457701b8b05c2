"""What an earlier version has stored must open in this one.

Each folder in fixtures/ holds a database and a record as that version made them, and in
`seats.jsonl` each match's tokens and what seat 0 saw. Never change one: add a folder.
"""

import json
import shutil
from pathlib import Path

import pytest

from elements_game import read_record

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("fixtures/*/matches.db"))
MADE_AT = 1_800_000_600


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "0.1.0"


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_an_earlier_database_opens_and_plays_on(release, sqlite_file, make_api, clock):
    shutil.copy(release / "matches.db", sqlite_file)
    clock.now = MADE_AT
    anyone, seats, waiting = make_api().create(), {}, {}
    for line in (release / "seats.jsonl").read_text(encoding="utf-8").splitlines():
        stored = json.loads(line)
        players = [anyone.at(stored["id"]).with_token(token) for token in stored["tokens"]]
        seats[stored["case"]] = players
        if stored["case"] == "bot to move":
            assert players[0].await_turn()["version"] > stored["view"]["version"]
            continue
        view = players[0].view()
        if view["status"] == "waiting":
            # The first release showed this hand too early.
            assert view["hand"] == []
            waiting[stored["case"]] = stored["view"].pop("hand")
        assert {name: view[name] for name in stored["view"]} == stored["view"]
        if view["turn"] is not None:
            mover = players[view["turn"]]
            assert mover.move(mover.view()["legal"][0])["version"] == view["version"] + 1
    for case, hand in waiting.items():
        assert seats[case][1].post("/join").status_code == 200
        assert seats[case][0].view()["hand"] == hand
    record = read_record((release / "record.txt").read_bytes())
    assert read_record(seats["finished"][0].get("/record").content) == record
    assert list(record.match.score) == seats["finished"][0].view()["score"]
