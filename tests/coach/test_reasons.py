"""Each reason is checked by dealing the opponent every hand and playing it out by the rules."""

from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest

from elements_game import Move, Round, View
from elements_game.coach.positions import CARD_MOVES, with_hand
from elements_game.coach.reasons import Reasons
from elements_game.engine import forced_wins
from elements_game.locales import LANGUAGES, catalogue

PREFIX = "coach.why."
KINDS = [key.removeprefix(PREFIX) for key in catalogue("en") if key.startswith(PREFIX)]
CASES_OF_A_KIND = 12


def knock_wins(round_, seat):
    """Whether the seat would win by knocking, were it to move."""
    if round_.turn != seat:
        starter = round_.starter.other
        round_ = replace(round_, table=replace(round_.table, starter=starter))
    return Move.KNOCK in round_.legal_moves() and round_.play("K").outcome.winner == seat


class Case:
    def __init__(self, view, likely, reasons, move, fine):
        self.view, self.move = view, move
        self.rounds = {with_hand(view, hand): chance for hand, chance in likely.items()}
        self.texts = [reasons.of(move, fine, language).text for language in LANGUAGES]
        self.reason = reasons.of(move, fine, "en")
        self.facts = self.reason.facts
        self.own, self.other = view.seat, view.seat.other
        self.card_moves = [move for move in view.legal_moves() if move in CARD_MOVES]

    def share(self, holds):
        return sum(chance for round_, chance in self.rounds.items() if holds(round_))

    def danger(self, move):
        return self.share(lambda round_: knock_wins(round_.play(move), self.other))

    def says(self, share):
        return abs(self.facts["tenths"] - 10 * share) <= 0.5 + 1e-9

    def knock_sure(self):
        return all(knock_wins(round_, self.own) for round_ in self.rounds)

    def knock_lost(self):
        return not any(knock_wins(round_, self.own) for round_ in self.rounds)

    def knock_odds(self):
        return self.says(self.share(lambda round_: knock_wins(round_, self.own)))

    def fold(self):
        outcome = self.view.after(self.move).outcome
        return (outcome.winner, outcome.points) == (self.other, 1)

    def fold_match(self):
        return self.fold() and self.view.score[self.other] + 1 == self.view.target

    def fold_cheap(self):
        least = min(map(self.danger, self.card_moves))
        return self.fold() and self.facts["tenths"] <= 10 * least + 1e-9

    def fold_early(self):
        return self.fold() and self.says(min(map(self.danger, self.card_moves)))

    def exposed_sure(self):
        return all(knock_wins(round_.play(self.move), self.other) for round_ in self.rounds)

    def exposed(self):
        return self.says(self.danger(self.move))

    def safest(self):
        others = [self.danger(move) for move in self.card_moves if move != self.move]
        return self.exposed() and self.danger(self.move) < min(others)

    def risk(self):
        return self.exposed() and self.facts["tenths"] > 0

    def bluff(self):
        return self.exposed() and self.facts["total"] > self.facts["limit"]

    def ready(self):
        lead = self.share(lambda round_: knock_wins(round_.play(self.move), self.own))
        return self.says(lead) and self.facts["total"] <= self.facts["limit"]

    def overtaken(self):
        def has_answer(round_):
            after = round_.play(self.move)
            answers = [move for move in after.legal_moves() if move in CARD_MOVES]
            return any(knock_wins(after.play(move), self.other) for move in answers)

        return self.says(self.share(has_answer))

    def race(self):
        facts = self.facts
        theirs = facts["limit"] + facts["their_gap"]
        below = self.share(lambda round_: round_.total(self.other) < theirs)
        above = self.share(lambda round_: round_.total(self.other) > theirs)
        gaps = facts["total"] - facts["limit"] == facts["gap"] > 0 and facts["their_gap"] > 0
        return gaps and max(below, above) <= 0.5 + 1e-9


@pytest.fixture(scope="module")
def cases():
    """Positions of random play, with random beliefs, by the kind of their reason."""
    rng, found = Random(1), defaultdict(list)
    for _ in range(150):
        round_ = Round.deal(rng)
        for _ in range(rng.randrange(2, 14)):
            if moves := [move for move in round_.legal_moves() if move in CARD_MOVES]:
                round_ = round_.play(rng.choice(moves))
        view = replace(round_.view(round_.turn), score=(rng.randrange(6), 5), target=6)
        weights = {hand: rng.random() ** 4 for hand in view.opponent_hands()}
        likely = {hand: weight / sum(weights.values()) for hand, weight in weights.items()}
        reasons = Reasons(view, likely, forced_wins(view, within=4))
        for move in view.legal_moves():
            fine = rng.random() < 0.5
            alike = found[reasons.of(move, fine, "en").kind]
            if len(alike) < CASES_OF_A_KIND:
                alike.append(Case(view, likely, reasons, move, fine))
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_a_reason_states_the_positions_facts(cases, prover, kind):
    assert len(cases[kind]) >= 3
    for case in cases[kind]:
        view, move, facts = case.view, case.move, case.facts
        if kind == "forced_win":
            assert prover.wins(view, move, facts["count"])
            assert not prover.wins(view, move, facts["count"] - 1)
        else:
            assert getattr(case, kind)(), (view, move, case.reason)
        if "limit" in facts:
            after = view if move is Move.KNOCK else view.after(move)
            assert (facts["total"], facts["limit"]) == (after.total, after.limit)
            assert all(str(after.limit) in text for text in case.texts)
        assert case.reason.proved == (not {"tenths", "their_gap"} & facts.keys())


def test_a_reason_is_one_sentence_in_each_language():
    view = View.from_moves([3, 5, 6, 6, 6, 6], "P5 P4 P3 P1", target=6)
    reasons = Reasons(view, {(3, 4, 6, 6): 0.7, (1, 2, 2, 3): 0.3}, {})
    assert [reasons.of(Move.P6, False, language).text for language in LANGUAGES] == [
        "After Play 6 the limit is 19, and 7 in 10 of their likely hands knock and win.",
        "Nach „6 spielen“ ist das Limit 19, und ein Klopfen der Gegenseite gewinnt wohl in 7 von"
        " 10 Fällen.",
    ]
