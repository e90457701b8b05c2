"""Each claim is checked by dealing the opponent every hand and playing it out by the rules.

The estimates are made up, so nothing here depends on the networks.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import permutations
from random import Random

import pytest

from elements_game import Move, Round, View
from elements_game.coach.advice import advice_from
from elements_game.coach.contrasts import Contrasts
from elements_game.coach.positions import CARD_MOVES, with_hand
from elements_game.coach.themes import Theme
from elements_game.engine import forced_wins
from elements_game.engine.search.judge import Judgement
from elements_game.locales import LANGUAGES, catalogue

PREFIX = "coach.why."
# These say what the search found, and nothing about the position.
VERDICTS = {"edge", "worse", "risks_two", "close", "any_card", "alike", "alike_but_fold"}
KINDS = {key.removeprefix(PREFIX) for key in catalogue("en") if key.startswith(PREFIX)} - VERDICTS
CASES_OF_A_KIND = 5


def knock_wins(round_, seat):
    """Whether the seat would win by knocking, were it to move."""
    if round_.turn != seat:
        starter = round_.starter.other
        round_ = replace(round_, table=replace(round_.table, starter=starter))
    return Move.KNOCK in round_.legal_moves() and round_.play("K").outcome.winner == seat


def answers(round_):
    return [round_.play(move) for move in round_.legal_moves() if move in CARD_MOVES]


def judged(view, points, likely=None, seeming=None):
    """A judgement in which the first of `points` is the mix, and moves left out lose 2."""
    likely = likely or {hand: float(chance) for hand, chance in view.opponent_hands().items()}
    seeming, mix = seeming or {view.hand: 1.0}, {Move.parse(next(iter(points))): 1.0}
    points = {move: points.get(str(move), -2) for move in view.legal_moves()}
    return Judgement(
        policy=mix,
        chances={move: 0.5 + value / 10 for move, value in points.items()},
        points=points,
        noise=dict.fromkeys(points, 0.0),
        forced_wins=forced_wins(view, within=4),
        opponent_hands=likely,
        complete=False,
        own_hands=seeming,
        own_mixes={hand: {} for hand in seeming},
    )


class Case:
    """A claim about `move`, made in a contrast with `rival`."""

    def __init__(self, view, judgement, move, rival, facts, prover):
        self.view, self.judgement, self.move, self.rival = view, judgement, move, rival
        self.facts, self.prover, self.own, self.other = facts, prover, view.seat, view.seat.other

    @cached_property
    def rounds(self):
        likely = self.judgement.opponent_hands
        return {with_hand(self.view, hand): chance for hand, chance in likely.items()}

    @cached_property
    def after(self):
        return self.view.after(self.move)

    def share(self, holds, move=None):
        move = self.move if move is None else move
        return sum(chance for round_, chance in self.rounds.items() if holds(round_.play(move)))

    def says(self, share):
        return abs(self.facts["tenths"] - 10 * share) <= 0.5 + 1e-9

    def danger(self, move=None):
        return self.share(lambda round_: knock_wins(round_, self.other), move)

    def lure(self, move=None):
        return self.share(
            lambda round_: (
                Move.KNOCK in round_.legal_moves() and not knock_wins(round_, self.other)
            ),
            move,
        )

    def fear(self, move):
        """How often a knock loses against the hands that they expect, if they may knock."""
        after = self.view.after(move)
        seeming = {
            hand: chance
            for hand, chance in self.judgement.own_hands.items()
            if not move.card or move.card in hand
        }
        lost = able = 0
        for round_, likely in self.rounds.items():
            if (theirs := round_.total(self.other)) <= after.limit:
                for hand, chance in seeming.items():
                    mine = after.total + sum(hand) - sum(self.view.hand)
                    able += likely * chance
                    lost += likely * chance * (theirs <= mine <= after.limit)
        return lost / able

    def wins_by_knock(self):
        return self.share(lambda round_: round_.outcome.winner == self.own)

    def knock_sure(self):
        return all(knock_wins(round_, self.own) for round_ in self.rounds)

    def knock_lost(self):
        return not any(knock_wins(round_, self.own) for round_ in self.rounds)

    def knock_odds(self):
        return self.says(self.wins_by_knock())

    def knock_risky(self):
        return self.says(1 - self.wins_by_knock())

    def waits(self):
        return self.rival is Move.KNOCK and self.after.turn == self.other

    def lets_go(self):
        score = self.view.score[self.own] + self.after.after("F").outcome.points
        return self.waits() and score < self.view.target

    lets_fold = lets_go

    def fold(self):
        return (self.after.outcome.winner, self.after.outcome.points) == (self.other, 1)

    def fold_early(self):
        return self.fold() and not self.fold_match()

    def fold_match(self):
        return self.fold() and self.view.score[self.other] + 1 == self.view.target

    def forced_win(self):
        wins, count = self.prover.wins, self.facts["count"]
        return wins(self.view, self.move, count) and not wins(self.view, self.move, count - 1)

    def misses(self):
        wins = self.prover.wins
        return wins(self.view, self.rival, 4) and not wins(self.view, self.move, 4)

    def exposed_sure(self):
        return all(knock_wins(round_.play(self.move), self.other) for round_ in self.rounds)

    def exposed(self):
        return self.says(self.danger())

    plays_on = long_shot = exposed

    def lifts(self):
        return self.exposed() and self.after.limit > self.view.limit

    def is_safer(self):
        lower = self.after.limit < self.view.after(self.rival).limit
        return self.exposed() and lower and self.danger() < self.danger(self.rival)

    def holds(self):
        return self.is_safer() and self.after.limit == self.view.limit

    def lifts_less(self):
        return self.is_safer() and self.after.limit > self.view.limit

    def lowers(self):
        return self.is_safer() and self.after.limit < self.view.limit

    def bluff(self):
        return self.exposed() and self.danger() >= 0.5 and self.fear(self.move) >= 0.15

    rash_bluff = bluff

    def unconvincing(self):
        return self.fear(self.move) < self.fear(self.rival)

    def trap(self):
        return self.says(self.lure()) and self.facts["tenths"] >= 2

    def no_trap(self):
        return self.lure() < self.lure(self.rival)

    def within(self):
        return self.after.total <= self.after.limit

    def keeps_more(self):
        return self.within() and self.after.total > self.view.after(self.rival).total

    def leads(self):
        lead = self.share(lambda round_: knock_wins(round_, self.own))
        return self.says(lead) and self.within()

    def ready(self):
        return self.leads() and self.facts["tenths"] >= 3

    def too_low(self):
        return self.leads() and self.after.total < self.view.after(self.rival).total

    def stays_high(self):
        return self.ready() and self.after.total > self.view.after(self.rival).total

    def cornered(self):
        return self.says(self.corners())

    def firm(self):
        return self.says(1 - self.corners())

    def backs_off(self):
        return self.firm() and self.after.limit < self.view.limit

    def corners(self):
        def is_lost(round_):
            beaten = all(knock_wins(then, self.other) for then in answers(round_))
            return beaten and not knock_wins(round_, self.own)

        return self.share(lambda r: knock_wins(r, self.other) or any(map(is_lost, answers(r))))

    def overtaken(self):
        return self.says(
            self.share(lambda r: any(knock_wins(then, self.other) for then in [r, *answers(r)]))
        )

    def distance(self):
        theirs = self.after.limit + self.facts["their_gap"]
        below = self.share(lambda round_: round_.total(self.other) < theirs)
        above = self.share(lambda round_: round_.total(self.other) > theirs)
        return theirs > self.after.limit and max(below, above) <= 0.5 + 1e-9

    def helps(self):
        return self.distance() and self.after.limit > self.view.after(self.rival).limit

    def gap(self):
        """How much farther from a knock than the rival leaves it."""
        assert self.facts["gap"] == self.after.total - self.after.limit > 0
        rival = self.view.after(self.rival)
        return self.facts["gap"] - (rival.total - rival.limit)

    def closer(self):
        return self.gap() < 0 and self.facts["gap"] < self.view.total - self.view.limit

    def slow(self):
        return self.gap() > 0

    def burden(self):
        return self.slow() and self.after.total > self.view.total

    def keeps(self, card):
        return card in self.after.hand and card not in self.view.after(self.rival).hand

    def keeps_six(self):
        return self.keeps(6)

    def keeps_low(self):
        return self.keeps(self.facts["card"])

    def keeps_card(self):
        return self.keeps(*self.after.hand)

    def spends_six(self):
        return 6 in self.view.hand and 6 not in self.after.hand

    def spends_low(self):
        return min(self.view.hand) not in self.after.hand

    def empties(self):
        return len(self.view.hand) == 1 and not self.after.hand

    def starves(self):
        held = {len(hand) for hand in self.view.opponent_hands()}
        return held == {self.facts["count"]} and len(self.after.pile) <= len(self.view.pile)

    def feeds(self):
        return len(self.after.pile) > len(self.view.pile)


def skewed(hands, rng):
    weights = {hand: rng.random() ** 8 for hand in hands}
    return {hand: weight / sum(weights.values()) for hand, weight in weights.items()}


@pytest.fixture(scope="module")
def positions():
    """Views of random play, with random beliefs and values."""
    rng, found = Random(1), []
    for _ in range(250):
        round_ = Round.deal(rng)
        for _ in range(rng.randrange(2, 16)):
            if moves := [move for move in round_.legal_moves() if move in CARD_MOVES]:
                round_ = round_.play(rng.choice(moves))
        score = rng.choice([0, 5]), rng.choice([0, 5])
        view = replace(round_.view(round_.turn), score=score, target=6)
        values = sorted((rng.uniform(-1, 1) for _ in view.legal_moves()), reverse=True)
        moves = rng.sample(view.legal_moves(), len(values))
        seeming = skewed(round_.view(round_.turn.other).opponent_hands(), rng)
        points = dict(zip(map(str, moves), values, strict=True))
        found.append((view, judged(view, points, skewed(view.opponent_hands(), rng), seeming)))
    return found


@pytest.fixture(scope="module")
def cases(positions, prover):
    found = defaultdict(list)
    for view, judgement in positions:
        contrasts = Contrasts(view, judgement)
        for good, bad in permutations(view.legal_moves(), 2):
            _, merit, fault = contrasts.between(good, bad)
            for (kind, facts), move, rival in ((merit, good, bad), (fault, bad, good)):
                if not any(case.view is view for case in found[kind]):
                    found[kind].append(Case(view, judgement, move, rival, facts, prover))
    return found


@pytest.mark.parametrize("kind", sorted(KINDS))
def test_a_claim_is_true_of_its_position(cases, kind):
    assert cases[kind]
    for case in cases[kind][:CASES_OF_A_KIND]:
        assert getattr(case, kind)(), (case.view, case.move, case.rival, case.facts)
        if "limit" in case.facts:
            after = case.view if case.move is Move.KNOCK else case.after
            assert (case.facts["total"], case.facts["limit"]) == (after.total, after.limit)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_slip_names_the_best_move_and_no_fine_move_is_blamed(positions, language):
    better = catalogue(language)["coach.better"].partition("{")[0]
    for view, judgement in positions[:120]:
        advice = advice_from(view, judgement, language)
        for choice in advice.choices:
            reason, versus = choice.reason, choice.reason.versus
            assert (better in reason.text) == (not choice.grade.is_fine)
            if not choice.grade.is_fine:
                assert versus.move == advice.move
            elif versus:
                assert advice.choice(Move.parse(versus.move)).points < choice.points
            if reason.proved:
                assert not {"tenths", "their_gap"} & {*reason.facts, *(versus or reason).facts}


def test_each_theme_is_found_and_has_its_words(positions):
    found = {c.theme for case in positions for c in advice_from(*case, "en").choices}
    assert found - {None} == set(Theme)
    for language in LANGUAGES:
        assert len({theme.label(language) for theme in Theme}) == len(Theme)
        assert all(f"coach.theme_about.{theme}" in catalogue(language) for theme in Theme)


def said(hand, moves, points, move, language="en", score=(0, 0), **beliefs):
    view = View.from_moves(map(int, hand), moves, score=score, target=6)
    return advice_from(view, judged(view, points, **beliefs), language).choice(Move.parse(move))


def test_a_slip_is_set_against_the_better_move_in_each_language():
    likely = {(3, 4, 6, 6): 0.7, (1, 2, 2, 3): 0.3}
    asked = "356666", "P5 P4 P3 P1", {"X": 0, "P6": -1}, "P6"
    assert [said(*asked, language, likely=likely).reason.text for language in LANGUAGES] == [
        "This lifts the limit to 19, where their knock wins about 7 times in 10. Better to discard"
        " a 6. That keeps the limit down at 13, where their knock wins about 3 times in 10.",
        "Das hebt das Limit auf 19, und die Gegenseite kann in etwa 7 von 10 Fällen klopfen und"
        " gewinnen. Besser ist es, eine 6 abzulegen. Das hält das Limit bei 13, und die"
        " Gegenseite kann in etwa 3 von 10 Fällen klopfen und gewinnen.",
    ]


def test_waiting_with_a_sure_knock_is_blamed_for_the_point_that_it_loses():
    moves = "P4 P5 P6 X P6 P2 P1 P1 P5 P4 P3"
    draw = said("123456", moves, {"K": 2, "D": 1}, "D", score=(2, 3))
    assert (draw.theme, draw.reason.proved) == (Theme.KNOCK, True)
    assert draw.reason.text == (
        "This lets them fold, and then you get only 1 point."
        " Better to knock. That wins 2 points now, whatever they hold."
    )


def test_a_move_that_loses_to_every_hand_and_beats_a_fold_is_called_a_bluff():
    seeming = {(1, 5, 6, 6): 0.5, (1, 2, 4, 6): 0.5}
    asked = "156666", "P3 X P1 X P3 D X D P2", {"P6": -0.5, "F": -1}, "P6"
    play = said(*asked, seeming=seeming)
    assert (play.theme, play.reason.proved) == (Theme.BLUFF, False)
    assert "is a bluff" in play.reason.text
    assert "may not dare" in play.reason.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_has_a_gap_beside_a_total_or_a_limit(language):
    for key, text in catalogue(language).items():
        if key.startswith(PREFIX) and "gap}" in str(text):
            assert "{total}" not in str(text)
            assert "{limit}" not in str(text)


def test_where_all_moves_are_alike_the_coach_says_just_that():
    points = {"P1": 0, "P2": 0, "P3": -0.05, "P6": -0.1, "X": 0}
    play = said("123666", "", points | {"F": -1}, "P1")
    assert (play.reason.text, play.theme) == (
        "All moves but a fold are about equally good here.",
        None,
    )
    assert said("123666", "", points | {"F": 0}, "P3").reason.kind == "alike"
