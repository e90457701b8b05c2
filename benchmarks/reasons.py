"""Whether the coach's reasons teach, on positions drawn from matches between the levels.

Every legal move of a position is checked, and not only the one that was made. The moves that
matter are the slips, and the best move wherever a move other than a fold is a slip. Proved claims
are checked with the readable rules, by the tests' own prover.
"""

import argparse
import runpy
from collections import Counter
from itertools import cycle
from pathlib import Path
from random import Random

from coaching import play

from elements_game import Move
from elements_game.bots import make_bot
from elements_game.coach.coach import Coach
from elements_game.coach.positions import with_hand
from elements_game.locales import LANGUAGES, translate

PAIRS = [("adept", "novice"), ("adept", "adept"), ("novice", "novice")]
CATCH_ALLS = {"edge", "worse", "risks_two", "close"}
PROVER = runpy.run_path(Path(__file__).parents[1] / "tests/coach/conftest.py")["ReadableProver"]()


def turns(count, rng):
    """Turns with the move that was made, from three times as many."""
    found, pairs = [], cycle(PAIRS)
    while len(found) < 3 * count:
        match = play([make_bot(name) for name in next(pairs)], rng)
        found += [(before.view(before.turn), move) for before, move in match.history()]
    return rng.sample(found, count)


def holds(view, move, kind, facts):
    """Whether a claim is true whatever the opponent holds."""
    if kind == "forced_win":
        return PROVER.wins(view, move, facts["count"])

    def everywhere(winner, points, *moves):
        for hand in view.opponent_hands():
            round_ = with_hand(view, hand)
            for each in moves:
                if each not in round_.legal_moves():
                    return False
                round_ = round_.play(each)
            if (round_.outcome.winner, round_.outcome.points) != (winner, points):
                return False
        return True

    own, other = view.seat, view.seat.other
    match kind:
        case "knock_sure" | "knock_lost":
            return everywhere(own if kind == "knock_sure" else other, 2, move)
        case "exposed_sure":
            return everywhere(other, 2, move, Move.KNOCK)
        case "lets_fold" | "lets_go" | "waits":
            return everywhere(own, 1, move, Move.FOLD)
        case "fold" | "fold_early" | "fold_match":
            ends = view.score[other] + 1 >= view.target
            return everywhere(other, 1, move) and (ends or kind != "fold_match")
    return False


def names_better(advice, choice):
    versus = choice.reason.versus
    better = versus and advice.choice(Move.parse(versus.move))
    return bool(better and better.grade.is_fine and better.points > choice.points)


def count(view, advice, counts, themes):
    slips = [choice for choice in advice.choices if not choice.grade.is_fine]
    matter = slips + [advice.choices[0]] * any(slip.move != "F" for slip in slips)
    counts["slips"] += len(slips)
    counts["slips that name a better move"] += sum(names_better(advice, slip) for slip in slips)
    for suffix, choices in (("", matter), (", less folds", [c for c in matter if c.move != "F"])):
        counts[f"moves that matter{suffix}"] += len(choices)
        counts[f"catch-alls{suffix}"] += sum(c.reason.kind in CATCH_ALLS for c in choices)
    themes[advice.theme or "none"] += 1
    for choice in advice.choices:
        if (reason := choice.reason).proved:
            claims = [(choice.move, reason)]
            claims += [(reason.versus.move, reason.versus)] if reason.versus else []
            counts["proved reasons"] += 1
            true = all(holds(view, Move.parse(move), c.kind, c.facts) for move, c in claims)
            counts["proved reasons that are false"] += not true


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--read", type=int, default=0, help="print so many in each language")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    coach, counts, themes = Coach(options.effort), Counter(), Counter()
    for number, (view, move) in enumerate(turns(options.positions, Random(options.seed))):
        count(view, coach.advise(view), counts, themes)
        for language in LANGUAGES if number < options.read else ():
            choice = coach.advise(view, language).choice(move)
            grade = translate(language, f"coach.grade.{choice.grade}")
            print(f"{view.hand} on {view.pile}: {choice.name}, {grade}. {choice.reason.text}")
    print(f"{options.positions} positions at effort {options.effort:g}")
    for name, number in counts.items():
        print(f"{name:<32}{number:>5}")
    print("Themes:", ", ".join(f"{theme} {number}" for theme, number in themes.most_common()))


if __name__ == "__main__":
    main()
