"""Measure the guide's rules of thumb against the coach, and write the figures that it shows.

Usage: python benchmarks/guide.py [--lines N] [--effort F] [--opening-effort F] [--out FILE]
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
from elements_game.rules.cards import parse_cards
from elements_game.rules.moves import PLAYS, Move
from elements_game.rules.view import DEFAULT_TARGET, View

TARGET = Path(course.__file__).with_name("figures.json")
VIEWS_A_RULE = 2
# Common hands, from light to heavy.
HANDS = ("112346", "123456", "123466", "134566", "124666", "126666")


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
        if met[rule]
    }


def openings(coach):
    chart = []
    for hand in map(parse_cards, HANDS):
        view = View.from_moves(hand, target=DEFAULT_TARGET)
        mix, legal = coach.policy(view), view.legal_moves()
        shares = [round(mix.get(m, 0), 2) if m in legal else None for m in (*PLAYS, Move.DISCARD)]
        chart.append({"hand": hand, "shares": shares})
    return chart


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=40)
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--opening-effort", type=float, default=8)
    parser.add_argument("--out", type=Path, default=TARGET)
    options = parser.parse_args()
    figures = {
        "rules": rule_figures(Coach(options.effort), options.lines, Random(0)),
        "openings": openings(Coach(options.opening_effort)),
    }
    options.out.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")
    print(*figures["rules"].items(), *figures["openings"], sep="\n")


if __name__ == "__main__":
    main()
