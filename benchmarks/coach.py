"""Whether the coach agrees with itself, with the real cards, and with a deeper search.

Usage: python benchmarks/coach.py agreement [--positions 600] [--seed 11] [--effort 1]
       python benchmarks/coach.py steadiness [--positions 300] [--seed 23] [--effort 1]
       python benchmarks/coach.py drills [--positions 600] [--effort 1]
"""

import argparse
from collections import Counter, defaultdict
from itertools import islice
from math import log
from random import Random
from statistics import fmean

from elements_game import Match, Move
from elements_game.bots import make_bot
from elements_game.coach.coach import Coach
from elements_game.coach.course.drills import shipped_drills

LEVELS = ("novice", "apprentice", "adept")
DEEPER = 9


def turns(rng, levels, on_deal=lambda: None):
    """Each turn of endless matches, with the levels by seat and what `on_deal` last gave."""
    while True:
        seated, match = (rng.choice(levels), rng.choice(levels)), Match()
        bots = [make_bot(level) for level in seated]
        while not match.is_over:
            if match.needs_deal:
                match, noted = match.deal(rng), on_deal()
            yield match, seated, noted
            match = match.play(bots[match.turn].choose(match.view(match.turn), rng))


def watched_turns(rng):
    """One seat's turns in half of the rounds, once both players have moved."""
    for match, levels, seat in turns(rng, LEVELS, lambda: rng.choice((0, 1, None, None))):
        if match.turn == seat and len(match.round.moves) > 1:
            yield match.view(seat), levels[1 - seat], match.round.total(1 - seat)


def agreement(count, rng, effort):
    coach, clashes, gaps, sure, surprises = Coach(effort), 0, [], [], defaultdict(list)
    for view, level, total in islice(watched_turns(rng), count):
        advice, counted = coach.advise(view), view.opponent_totals()
        best = max(choice.points for choice in advice.choices)
        behind = [(choice.share, best - choice.points) for choice in advice.choices]
        clashes += any(share >= 0.1 and points > 0.3 for share, points in behind)
        gaps.append(sum(share * points for share, points in behind))
        read = {likely.total: likely.chance for likely in advice.opponent_totals}
        surprises[level].append((-log(max(read[total], 1e-4)), -log(counted[total])))
        if max(counted.values()) < 0.9 <= max(read.values()):
            sure.append(read[total] >= 0.9)
    print(f"Plays a move that it values far below another: {clashes} of {count}")
    print(f"The mix is behind the best move by {fmean(gaps):.3f} points")
    print(f"Sure of their total: {len(sure)} times, and right {sum(sure)} times")
    for level, pairs in sorted(surprises.items()):
        reading, counting = map(fmean, zip(*pairs, strict=True))
        print(f"Surprise at {level}: {reading:.2f}, and {counting:.2f} by counting")


def side(grade):
    return "fine" if grade.is_fine else "mistake" if grade.is_mistake else "between"


def steadiness(count, rng, effort):
    usual, deeper, pairs = Coach(effort), Coach(DEEPER * effort), Counter()
    some = (match for match, _, _ in turns(rng, LEVELS[::-1]) if rng.random() < 0.1)
    for match in islice(some, count):
        view = match.view(match.turn)
        first, second = usual.advise(view), deeper.advise(view)
        pairs.update(
            (side(choice.grade), side(second.choice(Move.parse(choice.move)).grade))
            for choice in first.choices
        )
    clear = sum(number for (first, _), number in pairs.items() if first != "between")
    changed = pairs["fine", "mistake"] + pairs["mistake", "fine"]
    mistakes = sum(number for (_, second), number in pairs.items() if second == "mistake")
    print(f"Of {clear} fine moves and mistakes, {changed} change sides")
    print(f"Of {mistakes} mistakes by the deeper search, {pairs['mistake', 'mistake']} were found")


def drills(count, _, effort):
    """Prints each shipped drill whose answers the coach does not give."""
    coach, checked, same = Coach(effort), list(shipped_drills().values())[:count], 0
    for drill in sorted(checked, key=lambda drill: drill.question.view.moves):
        right = drill.question.right_by(coach.advise(drill.question.view))
        if set(right) == set(drill.right):
            same += 1
        else:
            print(drill.question.id, "has", *drill.right, "but the coach gives", *right)
    print(f"The same answers in {same} of {len(checked)} drills")


def main():
    measures = {"agreement": agreement, "steadiness": steadiness, "drills": drills}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--positions", type=int, default=600)
    parser.add_argument("--seed", type=int, default=11)
    parser.add_argument("--effort", type=float, default=1.0)
    options = parser.parse_args()
    measures[options.measure](options.positions, Random(options.seed), options.effort)


if __name__ == "__main__":
    main()
