"""Our bots as OpenSpiel policies, and our views as OpenSpiel states."""

from functools import cache
from random import Random
from typing import TYPE_CHECKING

from open_spiel.python.policy import Policy

from elements_game.adapters.openspiel.game import ElementsGame, ElementsState
from elements_game.adapters.openspiel.story import opponent_chances
from elements_game.bots import make_bot
from elements_game.bots.base import Bot, as_move, by_move, check_turn
from elements_game.bots.faults import illegal
from elements_game.rules.cards import VALUES, Deck
from elements_game.rules.moves import Move
from elements_game.rules.view import View

if TYPE_CHECKING:
    from elements_game.engine import Solver


class BotPolicy(Policy):  # type: ignore[misc]
    """A bot, a bot's name or a solver's solution, as an OpenSpiel policy for both players.

    A bot with a method `policy(view)` gives its chances. Any other is asked for one move, with
    random numbers that the information state fixes.
    """

    def __init__(self, game: ElementsGame, bot: "Bot | Solver | str") -> None:
        super().__init__(game, [0, 1])
        self._bot = make_bot(bot) if isinstance(bot, str) else bot

    def action_probabilities(
        self, state: ElementsState, player_id: int | None = None
    ) -> dict[int, float]:
        """The chance of each legal action of the player to move."""
        player = state.current_player() if player_id is None else player_id
        if player < 0 or player != state.current_player():
            return {}
        view = state.view(player)
        if hasattr(self._bot, "policy"):
            stated = by_move(self._bot.policy(view))
        else:
            stated = {as_move(self._bot.choose(view, Random(state.information_state_string()))): 1}
        chances = {action: stated.get(Move(action), 0.0) for action in state.legal_actions()}
        if set(stated) == {Move.FOLD} and Move.FOLD not in chances:
            # The bot cannot know that this game has no opening fold.
            chances = dict.fromkeys(chances, 1.0)
        # NumPy's sampler is stricter about the sum than single-precision chances can be.
        if not (total := sum(chances.values())):
            raise illegal(" ".join(map(str, stated)), view)
        return {action: chance / total for action, chance in chances.items()}


def state_from(view: View, rng: Random) -> ElementsState:
    """A state for the mover's view, so that an OpenSpiel agent can serve as a bot.

    The opponent's hand is drawn from those that fit. The state is one round, for points unless
    it is the single round, and its player 0 is whoever started.
    """
    check_turn(view)
    game = _game(view.table.deck, int(view.table.single))
    chances = opponent_chances(view)
    hands = [view.dealt, *rng.choices(list(chances), list(chances.values()))]
    state = game.new_initial_state()
    for hand in hands if view.table.starter == view.seat else reversed(hands):
        state.apply_action(game.hands.index(hand))
    for move in view.moves:
        state.apply_action(move)
    return state


@cache
def _game(deck: Deck, target: int) -> ElementsGame:
    copies = int("".join(str(deck.cards.count(value)) for value in VALUES))
    return ElementsGame({"copies": copies, "hand_size": deck.hand_size, "target": target})
