"""The ideas that the coach names. Lessons, drills and a player's progress are sorted by them.

A move's theme is `Choice.theme`, and a position's `Advice.theme`. `contrasts` finds them.
"""

from enum import StrEnum

from elements_game.locales import translate


class Theme(StrEnum):
    """In the order in which a round tends to raise them."""

    RACE = "race"  # Get under the limit first.
    LIMIT = "limit"  # Do not lift the limit to where their knock wins.
    DRAW = "draw"  # Draw to lower the limit, and never without need.
    RESERVE = "reserve"  # Keep a 6, a low card or a last card for later.
    TRAP = "trap"  # Let them knock into a higher total.
    BLUFF = "bluff"  # Play on as if ahead.
    KNOCK = "knock"  # Knock neither too soon nor too late.
    FOLD = "fold"  # Give up 1 point rather than 2, but no point too soon.
    NO_MOVE = "no_move"  # Let them run out of moves.

    def label(self, language: str) -> str:
        """Its name for players. `coach.theme_about.NAME` says the idea in a sentence."""
        return translate(language, f"coach.theme.{self}")
