"""The asking end of the engine protocol: any program as a bot."""

import json
import math
from collections.abc import Mapping
from random import Random
from threading import Lock

from elements_game.bots.base import PolicyBot, by_move, check_turn
from elements_game.bots.faults import BotError as BotError
from elements_game.bots.faults import illegal, quoted
from elements_game.bots.program import Program, extra_line, split_command
from elements_game.rules.cards import STANDARD_DECK
from elements_game.rules.errors import IllegalMoveError, NotationError
from elements_game.rules.moves import Move, read_move
from elements_game.rules.view import DEFAULT_TARGET, View

MOVE_SECONDS = 10.0
# The first answer may take this many times as long: the program has to start, perhaps compile.
START_FACTOR = 6


def request_for(view: View) -> str:
    """The request for a view. A round for points goes as the first round of a usual match."""
    return json.dumps(
        {
            "hand": view.dealt,
            "moves": [str(move) for move in view.moves],
            "score": [view.score[view.seat], view.score[view.seat.other]],
            "target": view.target or DEFAULT_TARGET,
        }
    )


class OutsideBot(PolicyBot):
    """A program that speaks the engine protocol, with `timeout` seconds for each answer.

    It starts at the first request, and again at the next one after a failure. Threads may share
    it. It ends on `close`, or with this process.
    """

    def __init__(self, command: str, timeout: float = MOVE_SECONDS) -> None:
        """Raises BotError if there is no such program."""
        self.timeout = timeout
        self._arguments = split_command(command)
        self._program: Program | None = None
        self._lock = Lock()

    def choose(self, view: View, rng: Random) -> Move:
        """The program's move. Raises BotError if it hangs, ends, or gives no legal move."""
        return self._ask(view)[0]

    def policy(self, view: View) -> Mapping[Move, float]:
        """The policy that the program states, or else its move alone. Raises BotError."""
        move, stated = self._ask(view)
        return read_policy(stated, view) or {move: 1.0}

    def stated_policy(self, view: View) -> Mapping[Move, float]:
        """The policy that the program states. Raises BotError if it states none."""
        if policy := read_policy(self._ask(view)[1], view):
            return policy
        raise BotError("custom.no_policy")

    def close(self) -> None:
        """End the program, if it runs."""
        program, self._program = self._program, None
        if program:
            program.stop()

    def _ask(self, view: View) -> tuple[Move, object]:
        check_turn(view)
        if view.table.deck != STANDARD_DECK:
            raise BotError("custom.deck")
        with self._lock:
            seconds = self.timeout * (1 if self._program else START_FACTOR)
            self._program = self._program or Program(self._arguments)
            try:
                return _exchange(self._program, view, seconds)
            except BaseException:
                # A late answer must not be taken for the answer to the next request.
                self.close()
                raise


def _exchange(program: Program, view: View, seconds: float) -> tuple[Move, object]:
    line = program.ask(request_for(view), seconds)
    try:
        return _read_answer(line, view)
    except BotError as error:
        if error.key == "custom.illegal" and program.is_a_line_ahead():
            raise extra_line(line) from None
        raise


def _read_answer(line: bytes, view: View) -> tuple[Move, object]:
    text = line.decode("utf-8-sig", errors="replace")
    try:
        answer = json.loads(text)
    except (ValueError, RecursionError):
        answer = None
    if isinstance(answer, dict) and "error" in answer and "move" not in answer:
        raise BotError("custom.refused", error=quoted(str(answer["error"])))
    if not isinstance(answer, dict) or not isinstance(answer.get("move"), str):
        raise BotError("custom.junk", line=quoted(text))
    try:
        move = read_move(answer["move"]).on(view.pile)
    except NotationError:
        raise BotError("custom.junk", line=quoted(text)) from None
    except IllegalMoveError:
        move = None
    if move is None or move not in view.legal_moves():
        raise illegal(answer["move"], view)
    stated = answer.get("policy")
    return move, stated if isinstance(stated, dict) else None


def read_policy(stated: object, view: View) -> dict[Move, float] | None:
    """The stated policy, scaled to add up to 1, or None if it is faulty."""
    try:
        policy = by_move(stated)
    except (ValueError, TypeError, OverflowError):
        return None
    total, legal = sum(policy.values()), view.legal_moves()
    if math.isfinite(total) and all(move in legal and p > 0 for move, p in policy.items()):
        return {move: chance / total for move, chance in policy.items()}
    return None
