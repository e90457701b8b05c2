"""`elements train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from elements_game.cli.options import LanguageOption, language
from elements_game.locales import translate
from elements_game.rules.errors import ElementsError


def command(
    folder: Annotated[
        Path, typer.Option(file_okay=False, help="Where checkpoints and the weights go.")
    ] = Path("runs/train"),
    steps: Annotated[int, typer.Option(min=1, metavar="N", help="The main run's steps.")] = 80_000,
    seed: Annotated[int, typer.Option(min=0, max=2**32, metavar="N", help="The seed.")] = 0,
    belief_only: Annotated[
        bool, typer.Option("--belief-only", help="Keep the shipped policies and critic.")
    ] = False,
    lang: LanguageOption = None,
) -> None:
    """Train the networks by self-play.

    The defaults are those of the shipped weights. Ctrl-C keeps a checkpoint, and the same
    command goes on from there. Needs the `train` extra.
    """
    if find_spec("torch") is None:
        raise ElementsError("engine.needs_torch")

    from elements_game.cli.progress import progress_bar
    from elements_game.training.checkpoints import Plan
    from elements_game.training.run import Training

    training = Training(Plan(steps, seed), folder, belief_only)
    with progress_bar(translate(language(), "engine.training")) as show:
        for step, error in training.run():
            show(step, training.all_steps, translate(language(), "engine.error", error=error))
    print(translate(language(), "engine.trained", path=training.weights_file))
