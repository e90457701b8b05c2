"""An OpenSpiel game in Gambit's EFG format, so that C++ solvers run without calling Python.

OpenSpiel's own exporter takes time that grows with the square of the tree.
"""

from collections.abc import Iterator
from itertools import count


def efg_text(game) -> str:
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
