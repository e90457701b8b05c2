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
    lang: LanguageOption = None,
) -> None:
    """Train the networks by self-play.

    The defaults are those of the shipped weights. Ctrl-C keeps a checkpoint, and the same
    command goes on from there. Needs the `train` extra.
    """
    if find_spec("torch") is None:
        raise ElementsError("engine.needs_torch")

    from elements_game.cli.progress import progress_bar
    from elements_game.training.run import Plan, all_steps, export, train

    plan = Plan(steps, seed)
    total = all_steps(plan)
    with progress_bar(translate(language(), "engine.training")) as show:
        for step, error in train(plan, folder):
            show(step, total, translate(language(), "engine.critic_error", error=error))
        show(total, total, translate(language(), "engine.measuring_table"))
        path = export(plan, folder)
    print(translate(language(), "engine.trained", path=path))
