"""A search's policy, corrected by proofs."""

from elements_game.engine.game.stakes import Stakes
from elements_game.engine.jit.compiled import Array
from elements_game.engine.solver.proof import forced_wins
from elements_game.rules.moves import Move
from elements_game.rules.view import View

_ERROR = 0.5  # Several times the usual error of a searched value.


def proved_policy(
    view: View, chances: Array, values: Array, stakes: Stakes, wins: dict[Move, int] | None = None
) -> dict[Move, float]:
    """A proof overrules the search where it ends the match, and is otherwise a floor.

    `chances` and `values` are by move. `wins` are the forced wins, if the caller has them.
    """
    policy = {move: float(chances[move]) for move in view.legal_moves() if chances[move]}
    # A forced win is worth at least their fold, so it is not sought where all looks far worse.
    if stakes.win >= 1 or chances @ values > stakes.win - _ERROR:
        wins = forced_wins(view) if wins is None else wins
        if wins and (Move.KNOCK in wins or stakes.win >= 1):
            policy = {move: 1.0 for move, length in wins.items() if length == min(wins.values())}
        elif wins:
            best = max(wins, key=lambda move: values[move])
            floor = max(values[best], stakes.win)
            kept = {m: chance for m, chance in policy.items() if m in wins or values[m] > floor}
            policy = kept or {best: 1.0}
    return {move: chance / sum(policy.values()) for move, chance in policy.items()}
