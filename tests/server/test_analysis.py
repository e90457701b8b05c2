"""A match with real cards, entered by one of its players."""

from random import Random

import pytest

from elements_game import Match, Move, read_record

KNOCK = {"hand": "123666", "moves": "P6 X P6 P5 K", "shown": "2456"}
FOLD = {"hand": "445666", "moves": "P6 D P5 F"}


def analyse(api, *rounds, **terms):
    return api.http.post("api/study/analysis", json={"rounds": rounds, **terms})


def digits(cards):
    return "".join(map(str, cards))


@pytest.mark.parametrize(("seed", "target"), [(1, 6), (2, 6), (3, 3), (4, 1), (5, 1), (6, 30)])
def test_a_whole_match_gives_its_record_with_only_the_hands_that_were_seen(api, seed, target):
    rng, match = Random(seed), Match(target)
    while not match.is_over:
        match = match.deal(rng) if match.needs_deal else match.play(rng.choice(match.legal_moves()))
    rounds = [
        {
            "hand": digits(round_.dealt[0]),
            "moves": " ".join(map(str, round_.moves)),
            "starter": int(match.rounds[0].starter),
            "shown": digits(round_.hand(1)) if round_.moves[-1] is Move.KNOCK else "",
        }
        for round_ in match.rounds
    ]
    answer = analyse(api, *rounds, target=target).json()
    saved = read_record(answer["record"]).match
    for kept, played in zip(saved.rounds, match.rounds, strict=True):
        seen = played.dealt[1] if played.moves[-1] is Move.KNOCK else ()
        assert (kept.table, kept.dealt) == (played.table, (played.dealt[0], seen))
    last = answer["boards"][-1]["table"]
    assert (last["winner"], last["round"]) == (match.winner, len(match.rounds))
    assert last["score"] == answer["scores"][-1] == list(match.score)
    assert len(answer["boards"]) == len(answer["line"]) + 1 == len(match.round.moves) + 1


def test_a_knock_waits_for_their_cards(api):
    answer = analyse(api, KNOCK | {"shown": ""}).json()
    assert (answer["missing"], answer["line"][-1]["move"], answer["scores"]) == (4, "K", [])
    assert answer["boards"][-1]["table"]["rounds"] == []
    assert "hand b: ?" in answer["record"]


def test_a_knock_against_an_empty_hand_needs_no_cards(api):
    answer = analyse(api, {"hand": "666666", "moves": "1 X 1 X 2 X 2 X 3 X 3 K", "starter": 1})
    assert (answer.json()["missing"], answer.json()["scores"]) == (0, [[2, 0]])


def test_the_score_is_carried_on_but_only_a_match_from_0_0_has_a_record(api):
    answer = analyse(api, KNOCK, FOLD, score=[3, 1]).json()
    first, *_, last = (board["table"] for board in answer["boards"])
    assert (first["score"], first["starter"], first["round"]) == ([3, 3], 1, 2)
    assert (last["score"], last["rounds"][0]["hands"][1]) == ([3, 4], None)
    assert answer["record"] is None


def test_they_may_knock_once_some_hand_of_theirs_is_within_the_limit(api):
    boards = analyse(api, {"hand": "123666", "moves": "P6 P6 P6"}).json()["boards"]
    assert [set(board["replies"]) & set("KF") for board in boards[1::2]] == [{"F"}, {"K", "F"}]
    single = analyse(api, {"hand": "123666", "moves": "P6"}, target=1).json()["boards"]
    assert "F" not in single[1]["replies"]


@pytest.mark.parametrize(
    ("rounds", "said"),
    [
        ([KNOCK | {"shown": "245"}], "They have 4 cards left to show"),
        ([KNOCK | {"shown": "2455"}], "cannot have another 5"),
        ([KNOCK | {"shown": "24x5"}], "not a list of cards"),
        ([{"hand": "123666", "moves": "6 X 6 5 1 K", "shown": "4566"}], "total is 21"),
        ([KNOCK | {"shown": ""}, FOLD], "Round 2: The round before is not finished"),
        ([KNOCK, FOLD | {"moves": "6 1"}], "Round 2: Move 2 (P1, yours) is not possible: You have"),
        ([KNOCK, FOLD, FOLD], "Round 3: The match is over"),
        ([FOLD] * 60, "rounds"),
        ([], "rounds"),
    ],
)
def test_what_cannot_have_happened_is_refused(api, rounds, said):
    refusal = analyse(api, *rounds, target=3)
    assert refusal.status_code == 422
    assert said in refusal.json()["detail"]
