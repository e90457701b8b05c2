"""The OpenSpiel game and its states."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import accumulate
from typing import Any

import pyspiel

from elements_game.adapters.openspiel.observer import Observer
from elements_game.adapters.openspiel.story import Story, digits, hand_chances, opponent_chances
from elements_game.adapters.tensor import longest_round
from elements_game.rules.cards import STANDARD_DECK, VALUES, Cards, Deck, parse_cards
from elements_game.rules.errors import DealError, IllegalMoveError
from elements_game.rules.moves import Move
from elements_game.rules.seat import SEATS
from elements_game.rules.table import KNOCK_POINTS
from elements_game.rules.view import View, check_target

# Numbers are integers, with 0 for "not given": OpenSpiel reads a string of digits back from a saved
# game as a 32-bit integer. So `deck` holds nine cards at most, and `copies` serves larger decks.
_DEFAULTS = {
    "deck": 0,
    "copies": 0,
    "hand_size": STANDARD_DECK.hand_size,
    "target": 0,
    "opening_fold": True,
}
_MOVES = tuple(Move)
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)

GAME_TYPE = pyspiel.GameType(
    short_name="python_elements",
    long_name="Python Elements",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    provides_factored_observation_string=True,
    parameter_specification=_DEFAULTS,
)


class ElementsGame(pyspiel.Game):  # type: ignore[misc]
    """One round for points, or a match if `target` is given. Player 0 starts.

    Attributes:
        deck: The cards and the hand size.
        target: The points that win the match, or None.
        opening_fold: Whether a round may begin with a fold, as the rules say. Without it both
            players move in every game, which some learners rely on.
        hands: Each hand that can be dealt. A chance action is an index into it.
    """

    def __init__(self, params: Mapping[str, int] | None = None) -> None:
        params = {**_DEFAULTS, **(params or {})}
        deck, target = _deck(params), params["target"] or None
        if target is not None:
            check_target(target)
        rounds, prize = (1, KNOCK_POINTS) if target is None else (2 * target - 1, 1)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(Move),
            max_chance_outcomes=len(_actions(deck)),
            num_players=2,
            min_utility=-float(prize),
            max_utility=float(prize),
            utility_sum=0.0,
            max_game_length=rounds * longest_round(deck),
        )
        super().__init__(GAME_TYPE, info, params)
        self.deck: Deck = deck
        self.target: int | None = target
        self.opening_fold = bool(params["opening_fold"])
        self.hands: tuple[Cards, ...] = tuple(_actions(deck))
        self._rounds = rounds
        self._start = Story(deck, target, opening_fold=self.opening_fold)

    def new_initial_state(self) -> "ElementsState":
        return ElementsState(self, self._start)

    def max_chance_nodes_in_history(self) -> int:
        return 2 * self._rounds

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        # Without a type, OpenSpiel's C++ side passes the parameters first.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"python_elements takes no observation parameters, not {params}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return Observer(self.deck, self.target, self._rounds, kind)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling would leave out the attributes above.
        return type(self), (self.get_parameters(),)


class ElementsState(pyspiel.State):  # type: ignore[misc]
    """A position. Chance deals player 0's whole hand, then player 1's; actions 0 to 9 are moves."""

    def __init__(self, game: ElementsGame, story: Story) -> None:
        super().__init__(game)
        self._story = story

    def view(self, player: int) -> View:
        """What the player knows of the latest round, in the form that bots take."""
        return self._story.view(player)

    def current_player(self) -> int:
        story = self._story
        if story.is_over:
            return _TERMINAL
        return _CHANCE if story.is_dealing else int(story.rounds[-1].turn)

    def is_terminal(self) -> bool:
        return self._story.is_over

    def returns(self) -> list[float]:
        return self._story.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        deck = self._story.deck
        actions, chances = _actions(deck), hand_chances(deck, self._story.first_hand)
        return [(actions[hand], chance) for hand, chance in chances.items()]

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> "ElementsState":
        """A state that the player cannot tell from this one, drawn by the chances of the deal."""
        state: ElementsState = self.get_game().new_initial_state()
        story = self._story
        for index, view in enumerate(story.views(player_id)):
            # The last round may still lack one hand, or both.
            for seat in SEATS[: 2 if index < len(story.rounds) else bool(story.first_hand)]:
                own = seat == player_id
                hand = view.dealt if own else _pick(opponent_chances(view), probability_sampler())
                state.apply_action(_actions(story.deck)[hand])
            for move in view.moves:
                state.apply_action(move)
        return state

    def _legal_actions(self, player: int) -> tuple[Move, ...]:
        return self._story.legal_moves()

    def _apply_action(self, action: int) -> None:
        story = self._story
        if story.is_dealing:
            self._story = story.dealt(self._hand(action))
        elif 0 <= action < len(_MOVES):
            self._story = story.played(_MOVES[action])
        else:
            raise IllegalMoveError("adapters.action", action=action)

    def _action_to_string(self, player: int, action: int) -> str:
        return f"Deal:{digits(self._hand(action))}" if player == _CHANCE else str(Move(action))

    def _hand(self, action: int) -> Cards:
        hands: tuple[Cards, ...] = self.get_game().hands
        if not 0 <= action < len(hands):
            raise DealError("adapters.chance_action", action=action, most=len(hands) - 1)
        return hands[action]

    def __str__(self) -> str:
        story = self._story
        rounds = [[*map(digits, each.dealt), *map(str, each.moves)] for each in story.rounds]
        rounds += [[digits(story.first_hand)]] if story.first_hand else []
        return " | ".join(map(" ".join, rounds))


def _deck(params: Mapping[str, int]) -> Deck:
    cards, copies = STANDARD_DECK.cards, params["copies"]
    if (params["deck"] and copies) or not 0 <= copies < 10 ** len(VALUES):
        raise DealError("adapters.copies")
    if params["deck"]:
        cards = parse_cards(str(params["deck"]))
    elif copies:
        counts = zip(VALUES, f"{copies:06}", strict=True)
        cards = tuple(value for value, count in counts for _ in range(int(count)))
    return Deck(cards, params["hand_size"])


@cache
def _actions(deck: Deck) -> dict[Cards, int]:
    return {hand: action for action, hand in enumerate(deck.hands())}


def _pick(chances: Mapping[Cards, float], point: float) -> Cards:
    ends = zip(chances, accumulate(chances.values()), strict=True)
    return next((hand for hand, end in ends if point < end), None) or max(chances)
