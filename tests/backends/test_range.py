"""Every hand at once. Both back ends answer alike, so the quicker one is asked."""

import pytest

from elements_game.coach import advice, coach


@pytest.fixture
def study(visit, quick_coach):
    tab = visit.Tab()
    return lambda route, **body: tab.ask("POST", f"study/{route}", body)[1]


def test_a_hand_is_played_as_its_own_advice_says(study):
    position = {"moves": "P6 P6 P2 P4 D", "score": [4, 1]}
    hands = study("range", **position)["hands"]
    assert sum(hand["chance"] for hand in hands) == pytest.approx(1)
    for hand in hands[::9]:
        advised = study("advice", hand="".join(map(str, hand["dealt"])), **position)
        assert hand["mix"] == {c["move"]: c["share"] for c in advised["choices"] if c["share"]}
        assert hand["total"] == advised["total"] == sum(hand["hand"])


@pytest.mark.parametrize("moves", ["X P1 X", "P6 P6 P2 P4", "P6 P6 P6 P6 P5"])
def test_each_hand_is_in_one_row_and_no_row_spans_the_limit(study, moves):
    found = study("range", moves=moves)
    rows = [
        (row, [hand for hand in found["hands"] if row["least"] <= hand["total"] <= row["most"]])
        for row in found["totals"]
    ]
    assert sum(len(hands) for _, hands in rows) == len(found["hands"])
    for row, hands in rows:
        assert not row["least"] <= found["limit"] < row["most"]
        assert row["least"] == row["most"] or row["chance"] < 0.025
        for move, share in row["mix"].items():
            weight = sum(hand["chance"] * hand["mix"].get(move, 0) for hand in hands)
            assert share == pytest.approx(weight / row["chance"], abs=0.001)
    assert sum(move["share"] for move in found["moves"]) == pytest.approx(1, abs=0.001)


def test_a_chance_that_still_moved_is_unsure(study, monkeypatch):
    monkeypatch.setattr(advice, "_UNSURE", 1e-4)
    choices = study("advice", hand="123566", moves="P6 P6 P2 P4")["choices"]
    unsure = {choice["move"] for choice in choices if choice["unsure"]}
    assert unsure >= {choice["move"] for choice in choices if choice["noise"] > 1e-4} != set()
    assert "F" not in unsure


def test_a_browser_thinks_at_most_twice_as_long(study, monkeypatch):
    efforts, quick = [], coach.shared_coach()
    monkeypatch.setattr(coach, "shared_coach", lambda effort: efforts.append(effort) or quick)
    for effort in (1, 3, 8):
        study("advice", hand="123566", effort=effort)
    assert efforts == [1, 2, 2]
