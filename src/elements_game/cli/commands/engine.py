"""`elements engine`."""

import sys
from contextlib import redirect_stdout
from random import Random
from typing import Annotated

import typer

from elements_game.cli.options import BotOption, SeedOption, ThinkOption


def command(
    bot: BotOption = "master",
    effort: Annotated[
        float, typer.Option(metavar="FACTOR", help="Scales the work of a bot that searches.")
    ] = 1.0,
    think: ThinkOption = None,
    seed: SeedOption = None,
) -> None:
    """Speak the engine protocol.

    Reads one JSON request a line, such as {"hand": [2, 4, 5, 5, 6, 6], "moves": ["P6"]},
    and answers each with a move and, if the bot states one, its policy.
    """
    from elements_game.arena.terms import check_effort
    from elements_game.bots import make_bot
    from elements_game.bots.base import prepare
    from elements_game.bots.protocol import answer_all

    check_effort(effort)
    answers = sys.stdout
    # A custom bot's own prints must not pass for answers.
    with redirect_stdout(sys.stderr):
        player = make_bot(bot, think_ms=think, effort=effort)
        prepare(player)
        for line in answer_all(player, sys.stdin.buffer, Random(seed)):
            print(line, file=answers, flush=True)
