from collections import Counter
from random import Random

import pytest

from elements_game import ElementsError, Match, Move, read_record
from elements_game.arena import Endings, measure, round_robin
from elements_game.arena.pairs import Pair
from elements_game.arena.ratings import rate
from elements_game.arena.records import RecordFolder
from elements_game.arena.terms import Terms


class Folder:
    def choose(self, view, rng):
        return Move.FOLD


class Unready(Folder):
    def prepare(self):
        raise RuntimeError("no weights")


class Hasty:
    """Knocks as soon as it may, and crashes on a hand without a 1 if it is `fragile`."""

    def __init__(self, fragile=False):
        self.fragile = fragile

    def choose(self, view, rng):
        assert 1 in view.dealt or not self.fragile
        legal = view.legal_moves()
        return Move.KNOCK if Move.KNOCK in legal else max(legal, key=lambda move: move.card or 0)


def kept(folder):
    return {path.name: read_record(path.read_bytes()) for path in sorted(folder.iterdir())}


@pytest.mark.parametrize("length", [{"rounds": 30}, {"matches": 4, "target": 3}], ids=str)
def test_each_pairing_is_the_contest_of_its_two_bots_in_either_order(length):
    bots = [Folder(), "novice", "random"]
    standings = round_robin(bots, seed=3, **length)
    assert len(standings.results) == 6
    for (first, second), result in standings.results.items():
        alone = measure(bots[first], bots[second], seed=3, **length)
        assert result == alone
        assert (result.as_starter, result.as_second) == (alone.as_starter, alone.as_second)
    assert next(iter(standings.ratings)) == 1
    assert sum(each.mean for each in standings.ratings.values()) == pytest.approx(0, abs=1e-6)


def test_the_number_of_processes_changes_no_figure_and_no_record(tmp_path):
    bots = ["random", "novice", "random"]
    one, two = (round_robin(bots, rounds=10, jobs=n, records=tmp_path / str(n)) for n in (1, 2))
    assert one == two
    assert one.names == ("random", "novice", "random (2)")
    assert kept(tmp_path / "1") == kept(tmp_path / "2")


def test_the_others_play_on_when_a_bot_forfeits():
    standings = round_robin(["random", Hasty(fragile=True), "novice"], rounds=40)
    assert [forfeit.bot for forfeit in standings.forfeits] == [1]
    assert (standings.results[0, 1].forfeit.bot, standings.results[1, 2].forfeit.bot) == (1, 0)
    assert (standings.results[0, 2].played, standings.results[0, 2].forfeit) == (40, None)
    assert list(standings.ratings) == [2, 0]


def test_ctrl_c_leaves_a_whole_table():
    def interrupt(played):
        if played == 14:
            raise KeyboardInterrupt

    standings = round_robin(["random", "novice", Folder()], progress=interrupt)
    assert (standings.interrupted, len(standings.ratings)) == (True, 3)
    assert {result.played for result in standings.results.values()} == {4, 6}


def test_a_bot_that_cannot_get_ready_is_named():
    with pytest.raises(ElementsError, match=r"Unready could not get ready.*no weights"):
        round_robin(["random", "novice", Unready()])


@pytest.mark.parametrize("count", [0, 1, 65])
def test_too_few_or_too_many_bots_are_refused(count):
    with pytest.raises(ElementsError, match="2 to 64 bots"):
        round_robin(["random"] * count)


@pytest.mark.parametrize("length", [{"rounds": 80}, {"matches": 12, "target": 4}], ids=str)
def test_records_agree_with_the_score_and_the_endings(tmp_path, length):
    result = measure(Hasty(), "novice", records=tmp_path, **length)
    records, wins, points, seen = kept(tmp_path), 0, 0, (Counter(), Counter())
    for name, record in records.items():
        match, own = record.match, record.names.index("Hasty")
        winner = match.winner if result.target else match.round.outcome.winner
        assert name.endswith(f"-{record.names[winner]}-beats-{record.names[1 - winner]}.txt")
        wins += winner == own
        points += match.score[own] - match.score[1 - own]
        for round_ in match.rounds:
            outcome = round_.outcome
            lost_knock = "lost_knock" if outcome.winner != outcome.ended_by else "knock"
            how = "fold" if round_.moves[-1] is Move.FOLD else lost_knock
            seen[round_.starter != own][
                ("own_" if outcome.ended_by == own else "their_") + how
            ] += 1
    assert (len(records), wins) == (result.played, result.wins[0])
    assert result.estimate.mean == pytest.approx((wins if result.target else points) / len(records))
    assert (result.as_starter, result.as_second) == tuple(Endings(**each) for each in seen)
    assert len(seen[0] + seen[1]) >= 5


def test_a_second_run_adds_to_the_folder(tmp_path):
    measure("novice", Folder(), rounds=2, records=tmp_path / "new" / "games")
    before = kept(tmp_path / "new" / "games")
    standings = round_robin([Folder(), "novice"], rounds=2, records=tmp_path / "new" / "games")
    assert before.items() < kept(tmp_path / "new" / "games").items()
    assert standings.first_losses == {0: tmp_path / "new/games/00003-novice-beats-Folder.txt"}


def test_any_name_makes_a_plain_file_name_and_a_readable_record(tmp_path):
    odd = type('../"#\n\x1b ' + "ü" * 300, (Folder,), {})
    measure(odd(), odd(), rounds=2, records=tmp_path)
    records = kept(tmp_path)
    assert {name[6:] for name in records} == {"bot.1-beats-bot.2.txt", "bot.2-beats-bot.1.txt"}
    assert all(len(set(record.names)) == 2 for record in records.values())


@pytest.mark.parametrize(
    ("spec", "word"),
    [
        ("examples/my_bot.py:Counter", "Counter"),
        ("cmd:node bots/deep.js --seed 1", "deep"),
        ("cmd:build/fish.exe --depth 3", "fish"),
        ("cmd:", "bot"),
    ],
)
def test_a_record_has_a_short_name_and_tells_the_full_one(tmp_path, spec, word):
    game = Match().deal(Random(0)).play("F")
    pair = Pair((0, 1), (1, 1), (), Counter(), (game, game))
    RecordFolder(tmp_path, [spec, "novice"]).keep(pair)
    text = (tmp_path / f"00001-{word}-beats-novice.txt").read_text(encoding="utf-8")
    assert (read_record(text).names, spec in text) == ((word, "novice"), True)


def test_records_that_cannot_be_kept_are_refused_before_a_game(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ElementsError, match="cannot be written"):
        measure(Unready(), "random", records=tmp_path / "file")
    with pytest.raises(ElementsError, match="at most 100000"):
        measure(Unready(), "random", rounds=100_001, records=tmp_path)


def rated(results, target):
    terms = Terms(("", "", ""), 1, target, 0, 1.0, None, 1.0, False)
    turned = {(b, a): [sum(terms.scale) - x for x in xs] for (a, b), xs in results.items()}
    return rate(results | turned, terms)


def test_ratings_for_points_differ_by_what_the_bots_win():
    found = rated({(0, 1): [-0.5] * 50, (0, 2): [1.0] * 50, (1, 2): [1.5] * 50}, None)
    assert list(found) == [1, 0, 2]
    assert [each.mean for each in found.values()] == pytest.approx([2 / 3, 1 / 6, -5 / 6])


def test_three_wins_in_four_are_191_elo():
    found = rated({(0, 1): [1.0, 0.5] * 2000}, 6)
    assert found[0].mean - found[1].mean == pytest.approx(190.8, abs=0.2)


def test_a_clean_sweep_has_finite_ratings_and_leaves_doubt():
    found = rated(dict.fromkeys([(0, 1), (0, 2), (1, 2)], [1.0] * 20), 6)
    assert list(found) == [0, 1, 2]
    assert all(
        -3000 < each.low < each.mean - 50 < each.high - 100 < 3000 for each in found.values()
    )


def test_elo_intervals_cover_the_truth():
    rng, truth, covered = Random(0), (150, 0, -150), 0

    def pair(first, second):
        chance = 1 / (1 + 10 ** ((truth[second] - truth[first]) / 400))
        return sum(rng.random() < chance for _ in "ab") / 2

    for _ in range(100):
        found = rated({p: [pair(*p) for _ in range(30)] for p in [(0, 1), (0, 2), (1, 2)]}, 6)
        covered += sum(each.low <= truth[bot] <= each.high for bot, each in found.items())
    assert 0.91 <= covered / 300 <= 0.99
