"""The engine's end of the engine protocol: a JSON request a line in, a JSON answer a line out."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any, BinaryIO

from elements_game.bots.base import Bot, PolicyBot, check_turn, sample
from elements_game.rules.cards import parse_cards
from elements_game.rules.errors import ElementsError
from elements_game.rules.view import DEFAULT_TARGET, View, check_target

LONGEST_REQUEST = 65_536


def answer_all(bot: Bot, requests: BinaryIO, rng: Random) -> Iterator[str]:
    """One answer for each line that is not blank, until the input ends."""
    while line := requests.readline(LONGEST_REQUEST + 1):
        if len(line) > LONGEST_REQUEST:
            while line and not line.endswith(b"\n"):
                line = requests.readline(LONGEST_REQUEST)
            yield json.dumps({"error": str(ElementsError("protocol.too_long"))})
        elif line.strip():
            yield json.dumps(answer(bot, line, rng))


def answer(bot: Bot, request: bytes | str, rng: Random) -> dict[str, object]:
    """The bot's move, with its policy if it has one, or the reason why there is none."""
    try:
        view = read_request(request)
        if not isinstance(bot, PolicyBot):
            return {"move": str(bot.choose(view, rng))}
        policy = bot.policy(view)
    except ElementsError as error:
        return {"error": str(error)}
    chances = {str(move): float(policy[move]) for move in sorted(policy) if policy[move] > 0}
    return {"move": str(sample(policy, rng)), "policy": chances}


def read_request(line: bytes | str) -> View:
    """The mover's view. Raises ElementsError unless that player has a move to make."""
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        raise ElementsError("protocol.not_json") from None
    if not isinstance(request, dict):
        raise ElementsError("protocol.not_json")
    hand: Any = request.get("hand")
    moves = request.get("moves", [])
    score = request.get("score", [0, 0])
    if isinstance(hand, str):
        hand = list(parse_cards(hand))
    _check_list("hand", hand, int, "[2, 4, 5, 5, 6, 6]")
    if not isinstance(moves, str):
        _check_list("moves", moves, str, '["P6", "X"]')
    _check_list("score", score, int, "[0, 0]")
    target = request.get("target", DEFAULT_TARGET)
    check_target(target)
    view = View.from_moves(hand, moves, score=tuple(score), target=target)
    check_turn(view)
    return view


def _check_list(name: str, value: Any, kind: type, example: str) -> None:
    if not isinstance(value, list) or any(type(item) is not kind for item in value):
        raise ElementsError("protocol.shape", name=name, example=example)
