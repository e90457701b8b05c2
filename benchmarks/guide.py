"""Measure the guide's rules of thumb against the coach, and write the figures that it shows.

Usage: python benchmarks/guide.py [--lines N] [--effort F] [--opening-effort F]
"""

import argparse
import json
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from random import Random

from elements_game.bots.guide import RULES, by_the_guide
from elements_game.coach import course
from elements_game.coach.coach import Coach
from elements_game.coach.course.turns import by_rule, turns
from elements_game.rules.cards import STANDARD_DECK, ways_to_pick
from elements_game.rules.moves import PLAYS, Move
from elements_game.rules.view import DEFAULT_TARGET, View

TARGET = Path(course.__file__).with_name("figures.json")
VIEWS_A_RULE = 2
KINDS = ("light", "middling", "middling_sixes", "heavy", "heavy_sixes", "sixes")


def rule_figures(coach, lines, rng):
    """Each turn gives a few views for each rule, weighted by how often a round comes to them."""
    policy, met, fine, cases = cache(coach.policy), Counter(), Counter(), defaultdict(set)
    for turn in (turn for _ in range(lines) for turn in turns(policy, rng)):
        for rule, part in by_rule(turn).items():
            for view in rng.choices(list(part), list(part.values()), k=VIEWS_A_RULE):
                choice = coach.advise(view).choice(by_the_guide(view)[1])
                met[rule] += sum(part.values())
                fine[rule] += sum(part.values()) * choice.grade.is_fine
                cases[rule].add(view)
    return {
        rule: {
            "turns": round(met[rule] / met.total(), 3),
            "fine": round(fine[rule] / met[rule], 2),
            "cases": len(cases[rule]),
        }
        for rule in RULES
    }


def kind_of(hand):
    total, sixes = sum(hand), hand.count(6)
    if total <= 17:
        return "light"
    if sixes >= 4:
        return "sixes"
    if total <= 24:
        return "middling" if sixes <= 1 else "middling_sixes"
    return "heavy" if sixes <= 2 else "heavy_sixes"


def openings(coach):
    ways, chart = ways_to_pick(STANDARD_DECK.cards, STANDARD_DECK.hand_size), {}
    for kind in KINDS:
        hands, shares = [hand for hand in ways if kind_of(hand) == kind], Counter()
        for hand in hands:
            mix = coach.policy(View.from_moves(hand, target=DEFAULT_TARGET))
            shares.update({move: share * ways[hand] for move, share in mix.items()})
        chart[kind] = {
            "example": max(hands, key=ways.get),
            "shares": [round(shares[move] / shares.total(), 3) for move in (*PLAYS, Move.DISCARD)],
        }
    return chart


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=40)
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--opening-effort", type=float, default=8)
    options = parser.parse_args()
    figures = {
        "rules": rule_figures(Coach(options.effort), options.lines, Random(0)),
        "openings": openings(Coach(options.opening_effort)),
    }
    TARGET.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")
    for name, row in (figures["rules"] | figures["openings"]).items():
        print(name, row)


if __name__ == "__main__":
    main()
