"""What an earlier version has stored must open in this one.

Each folder in fixtures/ was made by using that version. Never change one: add a folder.

- `backup.db`: what `elements backup` wrote, which is a database like any other.
- `answers.jsonl`: what the server then answered, by path and token.
- `browser.json`: what Chromium then held, with the time and the matches' ids. See tests/browser.
- `record.txt`, `save-*.txt`: a record and saves of `elements play`. See tests/terminal.
- `replays.json`: what `elements replay --json` said of each of those.

0.1.0 also has a server's own file, `matches.db`, with its tokens and views in `seats.jsonl`.
"""

import json
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from elements_game import read_record
from elements_game.server.db import migrate
from elements_game.server.db.database import parse_url

HERE = Path(__file__).parent
RELEASES = sorted(HERE.glob("fixtures/*.*.*/"))
FIRST = HERE / "fixtures" / "0.1.0"
MADE_AT = 1_800_000_600
# They tell what this server allows and does. An upgrade is an outage, which puts a claim off.
NOT_STORED = {"can_remove", "claim_at", "expires_at", "reviewing"}


def test_every_release_has_its_samples():
    released = sorted(path.stem for path in HERE.parent.glob("compatibility/releases/*.txt"))
    assert [folder.name for folder in RELEASES] == released


def restore(sample, url):
    """Put the file in its place, or its rows into PostgreSQL, at the schema that it has."""
    if url.drivername == "sqlite":
        shutil.copy(sample, url.database)
        return
    source = sa.create_engine(f"sqlite:///{sample}", poolclass=sa.NullPool)
    with source.connect() as old, sa.create_engine(url, poolclass=sa.NullPool).begin() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", str(Path(migrate.__file__).parent / "migrations"))
        command.upgrade(config, migrate.revision(old))
        (stored := sa.MetaData()).reflect(old)
        for table in stored.sorted_tables:
            rows = [dict(row) for row in old.execute(sa.select(table)).mappings()]
            assert rows, f"a sample needs something in {table.name}"
            new.execute(sa.delete(table))
            new.execute(sa.insert(table), rows)


def as_far_as(answer, earlier):
    """What the answer tells of the stored, without the fields that have been added since."""
    if isinstance(answer, dict) and isinstance(earlier, dict):
        names = (answer.keys() & earlier.keys()) - NOT_STORED
        return {name: as_far_as(answer[name], earlier[name]) for name in names}
    if isinstance(answer, list) and isinstance(earlier, list) and len(answer) == len(earlier):
        return list(map(as_far_as, answer, earlier))
    return answer


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_backup_gives_the_same_answers_and_plays_on(
    release, any_database, make_api, clock, tmp_path
):
    restore(shutil.copy(release / "backup.db", tmp_path), parse_url(any_database))
    clock.now = json.loads((release / "browser.json").read_bytes())["made_at"]
    # With no service to send to, and only for the site's key.
    alerts = (
        {"push_contact": "host@club.example", "push_services": ()} if find_spec("py_vapid") else {}
    )
    api, to_move = make_api(database=any_database, **alerts), []
    for line in (release / "answers.jsonl").read_bytes().splitlines():
        token, path, earlier = json.loads(line).values()
        answer = api.http.get(path, headers={"Authorization": f"Bearer {token}"} if token else {})
        if path.endswith("/record"):
            assert read_record(answer.content) == read_record(earlier)
        elif alerts or not path.endswith("/alerts"):
            assert as_far_as(answer.json(), earlier) == as_far_as(earlier, earlier), path
        if isinstance(earlier, dict) and earlier.get("legal"):
            to_move.append((api.seat(earlier["id"], token), earlier))
    assert len(to_move) >= 2
    for mover, view in to_move:
        assert mover.move(view["legal"][0])["version"] == view["version"] + 1
        assert mover.post("/resign").json()["winner"] == 1 - view["seat"]


def test_a_match_with_a_hint_from_before_the_upgrade_stays_unrated(
    sqlite_file, database, make_api, sql
):
    shutil.copy(HERE / "fixtures" / "0.2.0" / "backup.db", sqlite_file)
    sql(database, "UPDATE elements_seats SET hinted = (seat = 0)")
    make_api()
    assert set(sql(database, "SELECT seat, casual FROM elements_seats")) == {(0, 1), (1, 0)}


def test_the_first_releases_own_file_opens_and_plays_on(sqlite_file, make_api, clock):
    shutil.copy(FIRST / "matches.db", sqlite_file)
    clock.now = MADE_AT
    anyone, seats, waiting = make_api().create(), {}, {}
    for line in (FIRST / "seats.jsonl").read_text(encoding="utf-8").splitlines():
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
    record = read_record((FIRST / "record.txt").read_bytes())
    assert read_record(seats["finished"][0].get("/record").content) == record
    assert list(record.match.score) == seats["finished"][0].view()["score"]
