"""How soon is a player found who folds twice as often as the coach, and how often is one accused
who follows it?

The coach plays itself, and its mixes are kept in a file that the tests read too. A simulated
player sits through matches drawn from that file, and draws each move anew.
"""

import argparse
import json
from pathlib import Path
from random import Random

from elements_game import Match, Move
from elements_game.coach.coach import shared_coach
from elements_game.rules.seat import SEATS
from elements_game.study.progress.habits import habits_of
from elements_game.study.progress.jobs import judge
from elements_game.study.progress.model import Case, Turn

MIXES = Path(__file__).with_suffix(".jsonl")
MATCHES = 10


def self_play(rng):
    """For each seat, a match as rounds of turns, each with the shares of fold and knock."""
    match, sides = Match(6), {seat: [] for seat in SEATS}
    while not match.is_over:
        if match.needs_deal:
            match = match.deal(rng)
            for rounds in sides.values():
                rounds.append([])
        view = match.view(match.turn)
        choices = shared_coach().advise(view).choices
        [choice] = rng.choices(choices, [each.share for each in choices])
        move = Move.parse(choice.move)
        sides[match.turn][-1].append(dict(judge(Turn(view, move)).shares))
        match = match.play(move)
    return sides.values()


def cases_of(rounds, rng, fold):
    """`fold` turns the coach's share of folds into the player's."""
    for turns in rounds:
        for shares in filter(None, turns):
            draw, own = rng.random(), shares.get("fold", 0)
            folds = "fold" in shares and draw < fold(own)
            knocks = not folds and draw > 1 - shares.get("knock", 0)
            for kind, share in shares.items():
                yield Case(kind, share, folds if kind == "fold" else knocks, 1, 1)
            # The stored round already ends as early as the coach's own folds and knocks have it.
            if folds and draw >= own:
                break


def fold_ratio(sides, fold):
    rng = Random(0)
    cases = [case for side in sides * 20 for case in cases_of(side, rng, fold)]
    habit = habits_of({"all": cases}, (), 0)["habits"][0]
    return habit["made"] / habit["expected"]


def twice_as_often(sides, family):
    """The member of a family of players whose folds are twice the coach's, by bisection."""
    low, high = 0.0, 1.0
    for _ in range(12):
        middle = (low + high) / 2
        low, high = (middle, high) if fold_ratio(sides, family(middle)) < 2 else (low, middle)
    return family(low)


def anywhere(extra):
    return lambda share: share + (1 - share) * extra


def in_close_cases(extra):
    """Ten times as likely to add a fold where the coach folds at times."""
    return lambda share: share + (1 - share) * min(1, extra * (10 if share else 1))


def verdicts(sides, fold, rng):
    """The two verdicts after each of a player's matches."""
    matches = {}
    for number, side in enumerate(rng.choices(sides, k=MATCHES)):
        matches[str(number)] = list(cases_of(side, rng, fold))
        yield [habit["verdict"] for habit in habits_of(matches, (), 0)["habits"]]


def rates(players, file=MIXES):
    """The shares found at the tenth match, and the share accused of anything at any of the ten."""
    sides, rng = [json.loads(line) for line in file.read_text("utf-8").splitlines()], Random(1)
    found = {}
    for family in (anywhere, in_close_cases):
        fold = twice_as_often(sides, family)
        last = [[*verdicts(sides, fold, rng)][-1] for _ in range(players)]
        found[family.__name__] = sum(each[0] == "more" for each in last) / players
    accused = sum(any(map(any, verdicts(sides, float, rng))) for _ in range(players))
    return found, accused / players


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--play", type=int, metavar="MATCHES", help="first make the mixes anew")
    options = parser.parse_args()
    if options.play:
        sides = [
            side for seed in range(options.play) for side in self_play(Random(f"habits {seed}"))
        ]
        lines = (json.dumps(side, separators=(",", ":")) + "\n" for side in sides)
        MIXES.write_text("".join(lines), encoding="utf-8")
    found, accused = rates(options.players)
    for name, share in found.items():
        print(f"Found, with the extra folds {name.replace('_', ' ')}: {share:.1%}")
    print(f"Accused: {accused:.1%}")


if __name__ == "__main__":
    main()
