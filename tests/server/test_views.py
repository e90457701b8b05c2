"""What a view tells, and what it keeps to itself."""

import re
from random import Random, SystemRandom

import pytest
from pydantic import TypeAdapter
from pydantic_core import to_json

from elements_game import Match, Move, Seat
from elements_game.server.matches.sending import finished_rounds_json
from elements_game.table.history import finished_rounds
from elements_game.table.layout import own_side
from elements_game.table.schemas import MatchView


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


def positions(matches):
    rng = Random(1)
    for _ in range(matches):
        match = Match(3).deal(rng)
        while not match.is_over:
            match = match.play(rng.choice(match.legal_moves()))
            match = match.deal(rng) if match.needs_deal else match
            yield match


def test_the_counter_and_the_options_agree_with_the_rules_at_every_move():
    for match in positions(20):
        for view in map(match.view, Seat):
            own, exact = own_side(view, match.is_over), view.opponent_totals()
            shown = {each["total"]: each["chance"] for each in own["counter"]["totals"]}
            assert shown == pytest.approx({total: float(exact[total]) for total in exact}, abs=1e-5)
            assert own["legal"] == tuple(map(str, view.legal_moves()))
            for move in set(view.legal_moves()) - {Move.KNOCK}:
                option, after = own["options"][move], view.after(move)
                assert (option["total"], option["limit"]) == (after.total, after.limit)


def test_the_kept_text_of_finished_rounds_is_what_they_would_be_written_as():
    for match in positions(20):
        # The same last round after other rounds, which must not be taken for the first match.
        for each in (match, Match(30, match.rounds[1:] or match.rounds)):
            for viewer, all_hands in ((Seat.A, False), (None, False), (Seat.A, True)):
                written = to_json(list(finished_rounds(each, viewer, all_hands)))
                assert finished_rounds_json(each, viewer, all_hands) == written[1:-1]


def test_a_view_has_exactly_the_fields_of_its_schema(api):
    north, _ = players = api.friends()
    play(players, "P6 X P6 P5 K P6")
    schema = TypeAdapter(MatchView)
    for viewer in (*players, north.with_token(None), api.create()):
        read = schema.validate_json(viewer.get().content, strict=True)
        assert schema.dump_python(read, mode="json") == viewer.view()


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
