"""The levels between two others, which think hard at some turns and hastily at the rest."""

from elements_game.bots.base import PolicyBot
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class LapsingBot(PolicyBot):
    """Moves like `hasty` at the share `lapses` of its turns, and otherwise like `careful`."""

    def __init__(self, careful: PolicyBot, hasty: PolicyBot, lapses: float) -> None:
        self._shares = (careful, 1 - lapses), (hasty, lapses)

    def policy(self, view: View) -> dict[Move, float]:
        chances: dict[Move, float] = {}
        for bot, share in self._shares:
            for move, chance in bot.policy(view).items():
                chances[move] = chances.get(move, 0.0) + share * chance
        return dict(sorted(chances.items()))

    def prepare(self) -> None:
        for bot, _ in self._shares:
            bot.prepare()
