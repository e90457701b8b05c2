"""A batch of rounds against a bot, in which one agent learns as in a single-player environment."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from elements_game.bots import make_bot
from elements_game.bots.adept import AdeptBot
from elements_game.bots.base import Bot
from elements_game.bots.checked import checked
from elements_game.bots.novice import NoviceBot
from elements_game.bots.random import RandomBot
from elements_game.engine import OBSERVATION_FIELDS, BatchStep, RoundBatch, opponents
from elements_game.engine.game.batch import WAIT, hidden_state, step_some
from elements_game.engine.jit.compiled import Array
from elements_game.rules.cards import STANDARD_DECK, VALUES, Deck
from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.moves import Move
from elements_game.rules.view import View

__all__ = ["SoloBatch", "SoloStep"]


class SoloStep(NamedTuple):
    """What `SoloBatch` answers: new arrays with one row for each round, all on the agent's turn.

    Attributes:
        observation: int8, what the agent knows, as in `RoundBatch` and from `observe`.
        action_mask: bool, the agent's ten moves.
        reward: float32, the agent's points: zero unless its move or the reply ended the round.
        done: bool, whether one of them did. The row then shows the next deal.
    """

    observation: Array
    action_mask: Array
    reward: Array
    done: Array


class SoloBatch:
    """`size` independent rounds against `opponent`, which answers within each step.

    Chance picks each round's starter. If the opponent opens with a fold, the agent never sees that
    round and gets nothing for it. The opponent is a bot, or a name as `make_bot` takes it.
    `random`, and with the standard deck `novice` and `adept`, move in all rounds at once. Any other
    bot is asked round by round, which is far slower. The other settings are those of `RoundBatch`.
    """

    def __init__(
        self,
        size: int,
        opponent: Bot | str = "novice",
        *,
        seed: int | None = None,
        single: bool = False,
        deck: Deck = STANDARD_DECK,
    ) -> None:
        bot = make_bot(opponent) if isinstance(opponent, str) else opponent
        self.size = size
        self._batch = RoundBatch(size, seed=seed, single=single, deck=deck)
        self._rounds, self._deck = hidden_state(self._batch), deck
        self._rng = np.random.default_rng(seed)
        self._seats = np.zeros(size, np.int64)
        self._reply = self._replier(bot, is_shipped=isinstance(opponent, str))
        self._is_agents_turn = False

    def reset(self, seed: int | None = None) -> SoloStep:
        """Deal every round again. A seed restarts the chance; without one it runs on."""
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        step = self._batch.reset(seed)
        step.done[:] = True
        return self._answered(step)._replace(done=np.zeros(self.size, np.bool_))

    def step(self, actions: ArrayLike) -> SoloStep:
        """Make one move, numbered 0 to 9, in each round, and let the opponent answer.

        Raises IllegalMoveError, and changes nothing, unless every move is legal. Raises BotError
        if your own opponent fails. `reset` comes first, and again after such a failure.
        """
        if not self._is_agents_turn:
            raise IllegalMoveError("adapters.reset")
        return self._answered(self._batch.step(actions))

    def _answered(self, step: BatchStep) -> SoloStep:
        """Let the opponent move until it is the agent's turn in every round."""
        self._is_agents_turn = False
        reward, done = np.zeros(self.size, np.float32), np.zeros(self.size, np.bool_)
        while True:
            # A row's second ending in one step is a fold that the agent had no part in.
            ended = np.flatnonzero(step.done & ~done)
            reward[ended], done[ended] = step.rewards[ended, self._seats[ended]], True
            self._seats[step.done] = self._rng.integers(2, size=np.count_nonzero(step.done))
            rows = np.flatnonzero(step.seat != self._seats)
            if not len(rows):
                self._is_agents_turn = True
                return SoloStep(step.observation, step.action_mask, reward, done)
            moves = np.full(self.size, WAIT)
            moves[rows] = self._reply(step, rows)
            step = step_some(self._batch, moves)

    def _replier(self, bot: Bot, is_shipped: bool) -> Callable[[BatchStep, Array], Array]:
        """What gives the opponent's moves in some rows of a step."""
        if type(bot) is RandomBot:
            return lambda step, rows: self._draw(step.action_mask[rows])
        if self._deck == STANDARD_DECK and type(bot) is NoviceBot:
            return lambda _, rows: self._draw(opponents.novice_chances(self._rounds, rows))
        # An AdeptBot that was handed in may have weights of its own.
        if self._deck == STANDARD_DECK and type(bot) is AdeptBot and is_shipped:
            return lambda _, rows: self._draw(opponents.adept_chances(self._rounds, rows))
        guarded = checked(bot)
        guarded.prepare()
        return lambda step, rows: self._ask(guarded, step.observation[rows])

    def _draw(self, weights: Array) -> Array:
        ends = weights.cumsum(axis=1, dtype=float)
        moves: Array = (ends > self._rng.random((len(ends), 1)) * ends[:, -1:]).argmax(axis=1)
        return moves

    def _ask(self, bot: Bot, observations: Array) -> Array:
        rng, target = Random(int(self._rng.integers(1 << 62))), 1 if self._rounds.single else None
        answers = []
        for row in observations:
            hand = np.repeat(VALUES, row[OBSERVATION_FIELDS["dealt"]]).tolist()
            moves = [Move(code - 1) for code in row[OBSERVATION_FIELDS["moves"]].tolist() if code]
            view = View.from_moves(hand, moves, target=target, deck=self._deck)
            answers.append(bot.choose(view, rng))
        return np.array(answers)
