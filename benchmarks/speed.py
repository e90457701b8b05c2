"""The speed of the solver and the environments, in processor time and without compiling.

python -m benchmarks.speed
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from statistics import median

import numpy as np
import pyspiel

from elements_game import Round
from elements_game.adapters.openspiel import ElementsGame
from elements_game.adapters.pettingzoo import env
from elements_game.adapters.solo import SoloBatch
from elements_game.bots import make_bot
from elements_game.bots.checked import checked
from elements_game.engine import RoundBatch, Solver, random_rounds

GOAL = 0.001
# OpenSpiel's exploitability costs as much as forty of its iterations.
CHECK_EVERY = 5


def efg_text(game) -> str:
    """An OpenSpiel game in Gambit's EFG format, so that C++ solvers run without calling Python.

    OpenSpiel's own exporter takes time that grows with the square of the tree.
    """
    numbers, information_sets = count(1), ({}, {})

    def lines(state) -> Iterator[str]:
        player = state.current_player()
        if state.is_terminal():
            yield 't "" {} "" {{ {} {} }}'.format(next(numbers), *state.returns())
        elif state.is_chance_node():
            deals = " ".join(f'"{action}" {p:.17f}' for action, p in state.chance_outcomes())
            yield f'c "" {next(numbers)} "" {{ {deals} }} 0'
        else:
            known = information_sets[player]
            number = known.setdefault(state.information_state_string(), len(known) + 1)
            moves = " ".join(f'"{state.action_to_string(a)}"' for a in state.legal_actions())
            yield f'p "" {player + 1} {number} "" {{ {moves} }} 0'
        for action in state.legal_actions():
            yield from lines(state.child(action))

    return "\n".join(['EFG 2 R "Elements" { "a" "b" }', *lines(game.new_initial_state()), ""])


def seconds_to_solve(step: Callable, exploitability: Callable[[], float], every: int) -> float:
    """Up to the first iteration after the last check that failed, which favours the solver."""
    times = []
    while not times or exploitability() > GOAL:
        for _ in range(every):
            started = time.process_time()
            step()
            times.append(time.process_time() - started)
    return sum(times[: len(times) - every + 1])


def solving(game: ElementsGame) -> Iterator[tuple[str, float]]:
    Solver(game.deck).iterate()
    ours, efg = Solver(game.deck), pyspiel.load_efg_game(efg_text(game))
    yield "our solver", seconds_to_solve(ours.iterate, ours.exploitability, 1)
    theirs = pyspiel.CFRPlusSolver(efg)

    def exploitability() -> float:
        return pyspiel.exploitability(efg, theirs.average_policy())

    step = theirs.evaluate_and_update_policy
    yield "OpenSpiel's CFR+", seconds_to_solve(step, exploitability, CHECK_EVERY)


def random_actions(step, rng: np.random.Generator) -> np.ndarray:
    return (rng.random(step.action_mask.shape) * step.action_mask).argmax(axis=1)


def batch_steps(size: int = 4096, length: int = 32) -> Callable[[], int]:
    """The moves are picked beforehand, so that only stepping is timed."""
    batch, rng, script = RoundBatch(size), np.random.default_rng(0), []
    step = batch.reset(seed=0)
    for _ in range(length):
        script.append(random_actions(step, rng))
        step = batch.step(script[-1])

    def replay() -> int:
        batch.reset(seed=0)
        for actions in script:
            batch.step(actions)
        return size * length

    return replay


def solo_steps(opponent, size: int = 1024) -> Callable[[], int]:
    batch, rng = SoloBatch(size, opponent, seed=0), np.random.default_rng(0)
    step = batch.reset()

    def advance() -> int:
        nonlocal step
        step = batch.step(random_actions(step, rng))
        return size

    return advance


def pettingzoo_steps(table, rng: Random) -> int:
    table.reset(seed=rng.getrandbits(32))
    moves = 0
    for _ in table.agent_iter():
        seen, _, over, _, _ = table.last()
        table.step(None if over else int(rng.choice(seen["action_mask"].nonzero()[0])))
        moves += not over
    return moves


def readable_round(rng: Random) -> int:
    round_ = Round.deal(rng, starter=0)
    while round_.outcome is None:
        round_ = round_.play(rng.choice(round_.legal_moves()))
    return 1


def rate(work: Callable[[], int], seconds: float) -> float:
    """How many it does a second. Its first call is not timed, because that may compile."""
    work()
    done, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds or not done:
        done += work()
    return done / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tiny", action="store_true", help="only show that it runs")
    tiny = parser.parse_args().tiny
    deck, hand_size, turns, seconds = (12366, 1, 1, 0.001) if tiny else (123466, 2, 5, 0.2)
    for name, spent in solving(ElementsGame({"deck": deck, "hand_size": hand_size})):
        print(f"Deck {deck} to {GOAL}, {name}: {1000 * spent:,.1f} ms")
    works = {
        "RoundBatch steps": batch_steps(),
        **{f"SoloBatch steps, {name}": solo_steps(name) for name in ("random", "novice", "adept")},
        "SoloBatch steps, novice asked round by round": solo_steps(checked(make_bot("novice")), 64),
        "PettingZoo steps": partial(pettingzoo_steps, env(), Random(0)),
        "Random rounds, compiled": lambda: len(random_rounds(1 << 18, seed=0, threads=1)),
        "Random rounds, with Round": partial(readable_round, Random(0)),
    }
    for name, work in works.items():
        print(f"{name}: {median(rate(work, seconds) for _ in range(turns)):,.0f} a second")


if __name__ == "__main__":
    main()
