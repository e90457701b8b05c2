"""What a view tells, and what it keeps to itself."""

import re
from random import Random, SystemRandom

import pytest

from elements_game import Match
from elements_game.server.hosted import HostedMatch
from elements_game.server.players import Player
from elements_game.server.settings import Settings
from elements_game.server.views import match_view


def play(players, moves):
    for move in moves.split():
        players[players[0].view()["turn"]].move(move)


def test_a_view_tells_the_page_all_it_needs(api):
    north, _ = players = api.friends()
    play(players, "P6 X P3 D")
    view = north.view()
    assert view["moves"] == [
        {"move": "P6", "seat": 0, "card": 6, "limit": 6},
        {"move": "X", "seat": 1, "card": 6, "limit": 6},
        {"move": "P3", "seat": 0, "card": 3, "limit": 9},
        {"move": "D", "seat": 1, "card": 3, "limit": 6},
    ]
    assert (view["hand"], view["total"], view["pile"]) == ([1, 2, 6, 6], 15, [6])
    assert (view["drawn"], view["discards"], view["hand_sizes"]) == ([[], [3]], [0, 1], [4, 5])
    options = {option["move"]: option for option in view["options"]}
    follows = {move: (options[move]["total"], options[move]["limit"]) for move in view["legal"]}
    assert follows == {
        "P1": (14, 7),
        "P2": (13, 8),
        "P6": (9, 12),
        "D": (21, 0),
        "X": (9, 6),
        "F": (15, 6),
    }
    assert options["K"]["why"] == {"key": "error.over_limit", "params": {"total": 15, "limit": 6}}
    assert view["counter"]["unseen"] == [1, 2, 3, 4, 4, 5, 5, 6, 6]
    totals = view["counter"]["totals"]
    assert (totals[0]["total"], totals[-1]["total"]) == (14 + 3, 26 + 3)
    assert sum(total["chance"] for total in totals) == pytest.approx(1, abs=1e-3)


def test_the_counter_agrees_with_the_rules_at_every_move():
    rng, settings = Random(1), Settings(database="unused")
    for _ in range(10):
        hosted = HostedMatch("", "device", (Player(), Player()), Match(3).deal(rng), 0, 0)
        while (seat := hosted.turn) is not None:
            hosted = hosted.play(seat, 0, rng.choice(hosted.match.legal_moves()), rng)
            counter = match_view(hosted, seat, settings, 0, False).counter
            exact = hosted.match.view(seat).opponent_totals()
            shown = {each.total: each.chance for each in counter.totals}
            assert shown == pytest.approx({total: float(exact[total]) for total in exact}, abs=1e-5)


def test_a_watcher_has_no_seat_and_no_hand(api):
    view = api.friends()[0].with_token(None).view()
    assert [view[name] for name in ("seat", "hand", "dealt", "total", "counter")] == [None] * 5
    assert view["legal"] == view["options"] == []


def test_a_knock_shows_both_hands_and_the_next_round_is_dealt(api):
    north, _ = players = api.friends()
    play(players, "P6 X P6 P5 K")
    view = north.with_token(None).view()
    (finished,) = view["rounds"]
    assert (finished["hands"], finished["totals"]) == ([[1, 2, 3, 6], [2, 4, 5, 6]], [12, 17])
    assert (finished["winner"], finished["reason"], finished["score"]) == (1, "higher", [0, 2])
    assert (view["round"], view["turn"], view["pile"]) == (2, 1, [])


def test_a_fold_hides_the_other_hand_until_the_match_is_over(api):
    north, south = api.friends()
    north.move("F")
    ours, theirs = [1, 2, 3, 6, 6, 6], [2, 4, 5, 5, 6, 6]
    viewers = north, south, north.with_token(None)
    shown = [viewer.view()["rounds"][0]["hands"] for viewer in viewers]
    assert shown == [[ours, None], [None, theirs], [None, None]]
    north.post("/resign")
    assert [viewer.view()["rounds"][0]["hands"] for viewer in viewers] == [[ours, theirs]] * 3


@pytest.mark.parametrize(
    ("watching", "other_deal"), [(False, "123666 134456"), (True, "334556 112466")]
)
def test_changing_only_hidden_cards_changes_no_byte(make_live_api, watching, other_deal):
    def everything_sent(deal):
        api = make_live_api([deal])
        north, _ = players = api.friends()
        viewer, sent = north.with_token(None) if watching else north, []
        ticket = {"id": viewer.id, "token": viewer.token}
        with viewer.stream() as events:
            for move in "P3 P4 X D F P6 F".split():  # noqa: SIM905
                sent.append(str(events.view()))
                answers = [viewer.get(), viewer.get("/record"), viewer.try_move("K")]
                if viewer.view()["turn"] == 1:
                    answers += [viewer.try_move(f"P{card}") for card in range(1, 7)]
                answers.append(api.http.post("api/summaries", json={"matches": [ticket]}))
                sent += [f"{answer.status_code} {answer.text}" for answer in answers]
                play(players, move)
        return [text.replace(viewer.id, "ID") for text in sent]

    assert everything_sent("123666 245566") == everything_sent(other_deal)


def test_a_wrong_token_never_gets_a_hand(api):
    north, _ = api.friends()
    elsewhere = api.create().token
    for token in ("guess", north.token[:-1], north.token.swapcase(), elsewhere):
        stranger = north.with_token(token)
        answers = [stranger.get(), stranger.get("/events"), stranger.delete()]
        answers += [stranger.post(route) for route in ("/moves", "/resign", "/claim", "/rematch")]
        assert {(answer.status_code, "hand" in answer.text) for answer in answers} == {(403, False)}


def test_tokens_are_long_and_stored_only_as_hashes(api, sqlite_file):
    north, south = api.friends()
    stored = b"".join(file.read_bytes() for file in sqlite_file.parent.glob("matches.db*"))
    assert north.id.encode() in stored
    for token in (north.token, south.token):
        assert re.fullmatch(r"[\w-]{32}", token)
        assert token.encode() not in stored


def test_served_deals_come_from_the_systems_random_source(make_api, monkeypatch):
    sources = []

    def sample(self, population, k):
        sources.append(type(self))
        return population[:k]

    monkeypatch.setattr(Random, "sample", sample)
    north, _ = make_api(deals=None).friends()
    north.move("F")
    assert sources == [SystemRandom, SystemRandom]
