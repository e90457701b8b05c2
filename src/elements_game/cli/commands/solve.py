"""`elements solve`."""

import json
from typing import Annotated

import typer

from elements_game.cli.options import JsonOption, LanguageOption, language
from elements_game.locales import translate
from elements_game.rules.cards import Deck, parse_cards

_ITERATIONS_A_CHECK = 20


def command(
    deck: Annotated[str, typer.Option(metavar="CARDS", help="The deck's cards.")] = "123466",
    hand_size: Annotated[int, typer.Option(metavar="N", help="The cards in a hand.")] = 2,
    exploitability: Annotated[
        float, typer.Option(min=1e-6, metavar="POINTS", help="Stop below this exploitability.")
    ] = 0.0001,
    iterations: Annotated[
        int, typer.Option(min=1, metavar="N", help="Stop after this many iterations.")
    ] = 5000,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Solve one round on a small deck.

    Prints the starter's points a round, and how much an exact best response still wins.
    """
    cards = Deck(parse_cards(deck), hand_size)

    from elements_game.cli.progress import progress_bar
    from elements_game.engine import Solver

    with progress_bar(translate(language(), "engine.solving")) as show:
        solver = Solver(cards)
        while (left := solver.exploitability()) > exploitability and solver.iterations < iterations:
            show(solver.iterations, None, f"{left:.5f}")
            solver.iterate(min(_ITERATIONS_A_CHECK, iterations - solver.iterations))
    figures = {
        "deck": "".join(map(str, cards.cards)),
        "hand_size": hand_size,
        "information_sets": solver.information_sets,
        "iterations": solver.iterations,
        "value": solver.value(),
        "exploitability": left,
    }
    print(json.dumps(figures) if as_json else translate(language(), "engine.solved", **figures))
