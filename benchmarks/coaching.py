"""How the coach grades the levels, and how long a hint and a review take.

`sage` plays every match, against three other levels in turn. Reviewed at its own effort,
each of its moves would be in the mix by construction. So it plays at half the reviewer's effort,
and the two searches disagree wherever the estimates are unsure. The times are always taken at the
effort that players get, as CPU time.
"""

import argparse
import statistics
import time
from collections import defaultdict
from itertools import cycle
from random import Random

from elements_game import Match, Seat
from elements_game.bots import BOT_NAMES, make_bot
from elements_game.coach.coach import Coach, shared_coach
from elements_game.coach.grading import Grade
from elements_game.coach.review import seat_view, sum_up


def play(bots, rng):
    match = Match()
    while not match.is_over:
        if match.needs_deal:
            match = match.deal(rng)
        match = match.play(bots[match.turn].choose(match.view(match.turn), rng))
    return match


def numbers(match):
    return range(1, len(match.rounds) + 1)


def print_grades(summaries):
    print("level    matches  moves  in the mix  mistake or worse  loss a move (95% interval)")
    for level in BOT_NAMES:
        own = summaries[level]
        if len(own) < 2:
            continue
        moves = sum(summary.moves for summary in own)
        counts = {grade: sum(summary.grades[grade] for summary in own) for grade in Grade}
        mistakes = sum(count for grade, count in counts.items() if grade.is_mistake)
        loss = sum(summary.loss for summary in own) / moves
        # The moves of one match hang together, so the error is taken over whole matches.
        spread = statistics.stdev(summary.loss - loss * summary.moves for summary in own)
        margin = 1.96 * spread * len(own) ** 0.5 / moves
        print(
            f"{level:<8} {len(own):>7} {moves:>6} {counts[Grade.BEST] / moves:>11.1%}"
            f" {mistakes / moves:>17.2%}  {loss:.2%} +- {margin:.2%}"
        )


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def print_times(matches):
    times = defaultdict(list)
    for match in matches:
        coach, last_turns = Coach(), {}
        for before, _ in match.history():
            if before.turn is Seat.A:
                view = last_turns[len(before.rounds)] = before.view(Seat.A)
                times["hint at every turn"].append(seconds(coach.advise, view))
        for view in last_turns.values():
            times["first hint, at a round's last turn"].append(seconds(Coach().advise, view))
        for number in numbers(match):
            coach = Coach()
            halves = [seconds(coach.review, seat_view(match, number, s), number) for s in Seat]
            times["review of a round, one seat"] += halves
            times["review of a round, both seats"].append(sum(halves))
    for name, taken in times.items():
        middle, most = statistics.median(taken), max(taken)
        print(f"{name:<36} median {middle:.2f} s, slowest {most:.2f} s, of {len(taken)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--effort", type=float, default=1.0, help="the reviewer's")
    parser.add_argument("--timed", type=int, default=3, help="how many of the matches to time")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    shared_coach()
    rng, coach = Random(options.seed), Coach(options.effort)
    sage = make_bot("sage", effort=options.effort / 2)
    rivals = cycle(["adept", "novice", "random"])
    summaries, matches = defaultdict(list), []
    for _ in range(options.matches):
        rival = next(rivals)
        matches.append(match := play((sage, make_bot(rival)), rng))
        for seat, level in zip(Seat, ("sage", rival), strict=True):
            rounds = [coach.review(seat_view(match, n, seat), n) for n in numbers(match)]
            summaries[level].append(sum_up(rounds))
    print(f"Reviewed at effort {options.effort:g}; sage played at {options.effort / 2:g}.")
    print_grades(summaries)
    print_times(matches[: options.timed])


if __name__ == "__main__":
    main()
