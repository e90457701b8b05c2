"""Elements as a PettingZoo AEC environment."""

import operator
from random import Random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from elements_game.adapters.tensor import Layout
from elements_game.rules.cards import STANDARD_DECK, Cards, Deck
from elements_game.rules.errors import ElementsError, IllegalMoveError, excerpt
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.seat import Seat
from elements_game.rules.table import Table
from elements_game.rules.view import View, check_target

__all__ = ["ElementsEnv", "env"]

Observation = dict[str, NDArray[np.int8]]

_AGENTS = ("player_0", "player_1")
_SEATS = {agent: seat for seat, agent in enumerate(_AGENTS)}
_MOVES = {int(move): move for move in Move}


class ElementsEnv(AECEnv):  # type: ignore[misc]
    """A round for points, or a match if there is a `target`. Make one with `env`.

    It checks the order of calls and each action itself, so it needs no wrappers.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "elements_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
        "render_fps": 1,
    }

    def __init__(
        self, target: int | None = None, deck: Deck = STANDARD_DECK, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if target is not None:
            check_target(target)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ElementsError("adapters.render_mode", mode=excerpt(str(render_mode)))
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        self._target, self._deck, self._layout = target, deck, Layout(deck, target)
        self._rng = Random()
        self._game: Round | Match | None = None
        self.action_spaces = {agent: spaces.Discrete(len(Move)) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self._layout.size,), np.int8),
                action_mask=spaces.Box(0, 1, (len(Move),), np.int8),
            )
            for agent in _AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal anew. The same seed gives the same deals, whatever is played.

        `options` may fix the first round's `hands` (two lists of cards) and `starter` (0 or 1).
        """
        rng = self._rng if seed is None else Random(operator.index(seed))
        options = options or {}
        first, second = options["hands"] if "hands" in options else self._deck.deal(rng)
        starter = options["starter"] if "starter" in options else rng.getrandbits(1)
        if self._target is not None:
            self._game = Match(self._target, deck=self._deck).deal_hands(first, second, starter)
            # A match takes one number from the stream, however many rounds it lasts.
            self._later_deals = Random(rng.getrandbits(128))
        elif "hands" in options:
            self._game = Round.from_hands(first, second, starter, deck=self._deck)
        else:
            self._game = Round((first, second), Table(self._deck, Seat(starter)))
        self._rng = rng
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[starter]
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        if self.render_mode == "human":
            self.render()

    def step(self, action: SupportsIndex | None) -> None:
        """Make the selected agent's move. An illegal one raises, and changes nothing."""
        game = self._started()
        if not self.agents:
            raise IllegalMoveError("adapters.reset")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        game = game.play(_move(action))
        if isinstance(game, Round):
            if outcome := game.outcome:
                self._finish(outcome.winner, outcome.points)
        elif game.round.outcome:
            if game.winner is None:
                game = game.deal(self._later_deals)
            else:
                self._finish(game.winner, 1)
        self._game = game
        self.agent_selection = _AGENTS[game.turn]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """The agent's `observation` and `action_mask`. The mask is all zeros out of turn."""
        game, seat, mask = self._started(), _SEATS[agent], bytearray(len(_MOVES))
        round_, score = (game, (0, 0)) if isinstance(game, Round) else (game.round, game.score)
        if not round_.outcome and round_.turn == seat:
            for move in round_.legal_moves():
                mask[move] = 1
        return {
            "observation": self._layout.encode_parts(round_.table, seat, round_.dealt[seat], score),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def last(self, observe: bool = True) -> Any:
        """The selected agent's observation, reward, termination, truncation and info."""
        self._started()
        return super().last(observe)

    def view(self, agent: str) -> View:
        """What the agent knows, in the form that bots take."""
        return self._started().view(_SEATS[agent])

    def render(self) -> str | None:
        """The table as the selected agent sees it: returned for `ansi`, printed for `human`."""
        if self.render_mode is None:
            logger.warn("render() needs env(render_mode='ansi') or 'human'.")
            return None
        text = _picture(self.view(self.agent_selection))
        if self.render_mode == "human":
            print(text, end="\n\n")
            return None
        return text

    def close(self) -> None:
        """There is nothing to release."""

    def _started(self) -> Round | Match:
        if self._game is None:
            raise IllegalMoveError("adapters.reset")
        return self._game

    def _finish(self, winner: int, reward: int) -> None:
        for agent, seat in _SEATS.items():
            self.rewards[agent] = float(reward if seat == winner else -reward)
            self.terminations[agent] = True
        self._accumulate_rewards()


def env(
    *, target: int | None = None, deck: Deck = STANDARD_DECK, render_mode: str | None = None
) -> ElementsEnv:
    """A new environment.

    Args:
        target: None plays one round, whose points are the reward. A number from 1 to 30 plays
            a match, which pays 1 to the winner and -1 to the loser.
        deck: The cards and the hand size.
        render_mode: `ansi`, `human` or None.
    """
    return ElementsEnv(target, deck, render_mode)


def _move(action: Any) -> Move:
    try:
        return _MOVES[operator.index(action)]
    except (TypeError, KeyError):
        raise IllegalMoveError("adapters.action", action=excerpt(repr(action))) from None


def _picture(view: View) -> str:
    def row(cards: Cards) -> str:
        return " ".join(map(str, cards)) or "-"

    table, other, outcome = view.table, view.seat.other, view.outcome
    theirs = row(outcome.hands[other]) if outcome and outcome.hands else None
    theirs = theirs or " ".join("?" * table.hand_size(other)) or "-"
    lines = [
        f"{_AGENTS[other]}  hand {theirs}  drawn {row(table.drawn[other])}",
        f"pile      {row(view.pile)}  limit {view.limit}",
        f"{_AGENTS[view.seat]}  hand {row(view.hand)}  drawn {row(table.drawn[view.seat])}"
        f"  total {view.total}",
        f"moves     {row(view.moves)}",
    ]
    if view.target is not None:
        lines.append(f"score     {view.score[0]}:{view.score[1]}  target {view.target}")
    if outcome:
        lines.append(f"{_AGENTS[outcome.winner]} scores {outcome.points}")
    return "\n".join(lines)
