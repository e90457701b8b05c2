"""What the browser's back end stores: reloads, two tabs, damage, and the downloaded file.

The samples are what a release wrote. Never write them again: add new ones.
"""

import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).with_name("samples")
SHOWN = "me/home", "me/profile", "me/matches", "me/progress", "me/mistakes"


def shown(tab):
    return [tab.ask("GET", path) for path in SHOWN] + [tab.ask("POST", "me/solved", {})]


def download(tab):
    return json.dumps(tab.ask("GET", "me/download")[1]).encode()


def played(visit, count, seed=1, hour=0):
    tab = visit.Tab(seed=seed)
    tab.clock.now += 3600 * hour
    player = visit.Visit(tab)
    for _ in range(count):
        player.play(player.begin(opponent="novice"))
    return tab


@pytest.fixture
def sample(visit):
    return visit.Tab(json.loads((SAMPLES / "stored-1.json").read_text(encoding="utf-8")))


@pytest.mark.slow
def test_a_reload_before_every_call_changes_nothing(visit):
    class Reloading(visit.Tab):
        def call(self, name, **given):
            self.backend, self._known = visit.Backend(rng=rng, clock=self.clock), {}
            return super().call(name, **given)

    rng = visit.Random(visit.SEED)
    assert visit.without_engine(Reloading()) == visit.without_engine(visit.Tab())


def test_two_tabs_make_a_move_and_count_a_result_once(visit):
    one = visit.Tab()
    other = visit.Tab(one.stored, seed=2)
    match = one.ask("POST", "matches", {"opponent": "novice", "starter": 0})[1]["id"]
    assert other.ask("POST", "players")[1]["id"] == one.ask("GET", "me")[1]["id"]
    path = f"matches/{match}"
    move = {"move": other.ask("GET", path)[1]["legal"][0], "version": 0}
    assert one.ask("POST", f"{path}/moves", move)[0] == 200
    assert other.ask("POST", f"{path}/moves", move)[1]["key"] == "server.stale"
    steps = [tab.call("work", match=match, reviews=False)["worked"] for tab in (other, one)]
    assert (steps, one.ask("GET", path)[1]["version"]) == ([True, False], 2)
    assert [tab.ask("POST", f"{path}/resign")[0] for tab in (one, other)] == [200, 409]
    assert other.ask("GET", "me")[1].items() >= {"lost": 1, "rated": 1}.items()


def test_a_last_move_that_was_not_stored_counts_for_nothing(visit):
    tab = visit.Tab()
    match = tab.ask("POST", "matches", {"opponent": "novice"})[1]["id"]
    before, stored = shown(tab), dict(tab.stored)
    writes = tab.call("answer", method="POST", path=f"matches/{match}/resign")["writes"]
    assert writes.keys() == {f"match/{match}", f"result/{match}"}
    tab.stored = stored
    assert shown(tab) == before


def test_reading_and_refusals_write_nothing(visit, sample):
    for path in (*SHOWN, "session", "me/download"):
        assert sample.call("answer", method="GET", path=path)["writes"] == {}
    new = visit.Tab()
    assert new.ask("POST", "matches", {"opponent": "nobody"})[0] == 422
    assert new.ask("POST", "matches", {"opponent": "friend"})[1]["key"] == "browser.needs_server"
    assert (new.ask("GET", "session"), new.stored) == ((200, None), {})


def test_the_other_seat_opens_only_on_one_device_and_a_watcher_sees_no_hand(visit):
    tab = visit.Tab()
    both, alone = (
        f"matches/{tab.ask('POST', 'matches', {'opponent': opponent})[1]['id']}"
        for opponent in ("device", "novice")
    )
    assert [tab.ask("GET", path, seat=1)[1]["seat"] for path in (both, alone)] == [1, 0]
    watched = tab.ask("GET", both, without_player=True)[1]
    assert (watched["seat"], watched["hand"], watched["dealt"]) == (None, None, None)


def test_what_format_1_stored_opens(sample):
    home, profile, _, progress, mistakes, solved = (body for _, body in shown(sample))
    assert home["player"].items() >= {"name": "Jörg", "won": 1, "lost": 2, "rated": 2}.items()
    assert [each["score"] for each in home["matches"]] == [[0, 0], [0, 2], [0, 2], [0, 6]]
    assert [point["at"] for point in profile["course"]] == [1_800_003_645, 1_800_014_630]
    assert [each["points_lost"] for each in progress["matches"]] == [5.2158, 3.0558]
    assert (len(mistakes), mistakes[-1]["id"]) == (4, "decide-113456-X4X36")
    assert (solved["puzzles"], solved["lessons"]) == (["122346-63326D4"], ["race"])
    assert solved["daily"] == ["2027-01-15_11010_60"]
    habits = sample.ask("GET", f"me/opponents/{home['player']['id']}/habits")[1]["habits"]
    assert [(each["cases"], each["made"]) for each in habits] == [(9, 2), (3, 0)]
    unfinished = home["matches"][0]["id"]
    view = sample.ask("GET", f"matches/{unfinished}")[1]
    move = {"move": view["legal"][0], "version": view["version"]}
    assert sample.ask("POST", f"matches/{unfinished}/moves", move)[0] == 200


def test_a_file_of_format_1_brings_all_but_the_unfinished_match(visit, sample):
    sample.stored = {key: text for key, text in sample.stored.items() if '"over":false' not in text}
    new, file = visit.Tab(), (SAMPLES / "download-1.json").read_bytes()
    assert new.ask("POST", "me/load", file) == (200, {"matches": 3})
    own, theirs = (tab.ask("GET", "me")[1]["id"] for tab in (new, sample))
    assert json.dumps(shown(new)).replace(own, theirs) == json.dumps(shown(sample))


def test_two_browsers_join_to_the_same_and_double_nothing(visit):
    one, other = played(visit, 2), played(visit, 3, seed=2, hour=0.5)
    assert one.ask("POST", "me/load", download(other))[1] == {"matches": 3}
    assert other.ask("POST", "me/load", download(one))[1] == {"matches": 2}
    stored = dict(one.stored)
    assert one.ask("POST", "me/load", download(other))[1] == {"matches": 0}
    assert one.stored == stored
    courses = [tab.ask("GET", "me/profile")[1]["course"] for tab in (one, other)]
    assert (courses[0], len(courses[0])) == (courses[1], 5)


def test_a_settled_mistake_stays_settled_when_an_old_file_is_loaded(sample):
    file, (first, *rest) = download(sample), sample.ask("GET", "me/mistakes")[1]
    sample.clock.now += 86_400
    sample.ask("POST", "me/mistakes", {"id": first["id"], "right": True})
    sample.ask("POST", "me/load", file)
    assert sample.ask("GET", "me/mistakes")[1] == rest


def test_a_download_shows_no_card_of_an_unfinished_match(visit):
    tab = visit.Tab()
    tab.ask("POST", "matches", {"opponent": "novice"})
    assert json.loads(download(tab))["matches"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_loads(visit, sample, encoding):
    text = json.dumps(json.loads(download(sample)), indent=2, ensure_ascii=False)
    file = text.replace("\n", "\r\n").encode(encoding)
    assert visit.Tab().ask("POST", "me/load", file) == (200, {"matches": 3})


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        (lambda file: b"", "not_a_file"),
        (lambda file: b"[]", "not_a_file"),
        (lambda file: b"\x89PNG\xff", "not_a_file"),
        (lambda file: b"[" * 100_000, "not_a_file"),
        (lambda file: b'{"format": "elements player 1"}', "servers_file"),
        (lambda file: file.replace(b"browser 1", b"browser 2"), "newer"),
        (lambda file: file[: len(file) // 2], "file_damaged"),
        (lambda file: file.replace(b'"results"', b'"other"'), "file_damaged"),
        (lambda file: file.replace(b'"novice"', b'"cmd:ls"'), "file_damaged"),
        (lambda file: file.replace(b" K", b" K K"), "file_damaged"),
        (lambda file: file.replace(b'"luck": ', b'"luck": NaN, "was": '), "file_damaged"),
        (lambda file: file.replace(b'"decide-', b'"other-'), "file_damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(visit, sample, spoil, key):
    new = visit.Tab()
    status, refusal = new.ask("POST", "me/load", spoil(download(sample)))
    assert (status, refusal["key"]) == (422, f"browser.{key}")
    assert (new.stored, new.ask("GET", "session")[1]) == ({}, None)


def test_a_damaged_entry_costs_only_itself(visit):
    tab = played(visit, 3)
    cut, illegal, whole = (key for key in tab.stored if key.startswith("match/"))
    tab.stored[cut] = tab.stored[cut][:30]
    tab.stored[illegal] = tab.stored[illegal].replace('"rounds":"', '"rounds":"K ')
    home = tab.ask("GET", "me/home")[1]
    assert ([f"match/{each['id']}" for each in home["matches"]], home["player"]["rated"]) == (
        [whole],
        3,
    )
    assert tab.ask("GET", illegal.replace("match", "matches"))[1]["key"] == "server.match_damaged"


def test_a_later_format_is_left_alone(sample):
    sample.stored["other/1"] = '{"format": 2}'
    stored = dict(sample.stored)
    assert sample.ask("DELETE", "me") == (409, {"key": "browser.newer", "params": {}})
    assert not sample.call("work", match=None, reviews=True)["worked"]
    assert sample.stored == stored
