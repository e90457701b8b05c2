"""Measure a bot from Python."""

from my_bot import Counter

from elements_game.arena import measure

for opponent in ("random", "novice"):
    points = measure(Counter(), opponent, rounds=200).estimate
    print(
        f"{opponent}: {points.mean:+.2f} points a round ({points.low:+.2f} to {points.high:+.2f})"
    )
