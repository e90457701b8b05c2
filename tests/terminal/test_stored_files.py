"""Each release's records and saves open whole. tests/server/test_stored_formats.py lists them."""

import json
import shutil
from pathlib import Path

import pytest

from elements_game import read_record

RELEASES = sorted(Path(__file__).parents[1].glob("server/fixtures/*.*.*/"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def check_replay(elements, release, name):
    earlier = json.loads((release / "replays.json").read_bytes())[name]
    now = json.loads(elements("replay", release / name, "--json").out)
    for one, other in zip(
        [now, *now.pop("rounds")], [earlier, *earlier.pop("rounds")], strict=True
    ):
        assert one.items() >= other.items()


def test_a_record_reads_as_it_did(elements, release):
    check_replay(elements, release, "record.txt")


@pytest.mark.parametrize(
    ("name", "setup"),
    [("save-bot.txt", '"bot": "random", "seed": 3'), ("save-friend.txt", '"bot": null, "seed": 5')],
)
def test_a_save_is_resumed_where_it_stopped(elements, monkeypatch, tmp_path, release, name, setup):
    check_replay(elements, release, name)
    monkeypatch.setenv("ELEMENTS_HOME", str(tmp_path))
    (tmp_path / "unfinished").mkdir()
    save = Path(shutil.copy(release / name, tmp_path / "unfinished"))
    before = read_record(save.read_bytes())
    status, _, err = elements("play", "--resume", stdin="F\n")
    assert (status, err) == (0, "")
    after, count = read_record(save.read_bytes()), len(before.match.rounds)
    assert after.match.rounds[:count] == before.match.play("F").rounds
    assert after.names == before.names
    assert setup in save.read_text(encoding="utf-8").partition("\n")[0]
