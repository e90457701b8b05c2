"""The asking end of the engine protocol: any program as a bot."""

import json
import math
import os
import shlex
import shutil
import signal
import subprocess
import sys
import weakref
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from threading import Lock, Thread
from typing import IO

from elements_game.bots.base import PolicyBot, check_turn
from elements_game.rules.cards import STANDARD_DECK
from elements_game.rules.errors import ElementsError, IllegalMoveError, NotationError, printable
from elements_game.rules.moves import Move, read_move
from elements_game.rules.view import DEFAULT_TARGET, View

MOVE_SECONDS = 10.0
# The first answer may take this many times as long: the program has to start, perhaps compile.
START_FACTOR = 6
LONGEST_LINE = 65_536
_GRACE_SECONDS = 1.0
_LAST_WORDS_SECONDS = 5.0
_LONGEST_QUOTE = 200


class BotError(ElementsError):
    """A bot that cannot be loaded, or that gives no legal move."""


def quoted(text: str) -> str:
    """A program's text on one short line, free of control characters."""
    text = " ".join(text.split())
    return printable(text[:_LONGEST_QUOTE]) + "..." * (len(text) > _LONGEST_QUOTE)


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
        self._arguments = _arguments(command)
        self._program: _Program | None = None
        self._lock = Lock()

    def choose(self, view: View, rng: Random) -> Move:
        """The program's move. Raises BotError if it hangs, ends, or gives no legal move."""
        return self._ask(view)[0]

    def policy(self, view: View) -> Mapping[Move, float]:
        """The policy that the program states, or else its move alone. Raises BotError."""
        move, stated = self._ask(view)
        return read_policy(stated, view) or {move: 1.0}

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
            self._program = self._program or _Program(self._arguments)
            try:
                return _read_answer(self._program.ask(request_for(view), seconds), view)
            except BaseException:
                # A late answer must not be taken for the answer to the next request.
                self.close()
                raise


class _Program:
    """A running program. Threads do all reading and writing: Windows cannot poll a pipe."""

    def __init__(self, arguments: list[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = process = subprocess.Popen(
                arguments, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            reason = error.strerror
            raise BotError("custom.start", program=quoted(arguments[0]), error=reason) from None
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._last_words = bytearray()
        pipes = process.stdin, process.stdout
        Thread(target=_relay, args=(*pipes, self._requests, self._answers), daemon=True).start()
        self._listener = Thread(target=_listen, args=(process.stderr, self._last_words))
        self._listener.daemon = True
        self._listener.start()
        self.stop = weakref.finalize(self, _stop, process, self._requests)

    def ask(self, request: str, seconds: float) -> bytes:
        self._requests.put(request.encode() + b"\n")
        try:
            line = self._answers.get(timeout=seconds)
        except Empty:
            raise BotError("custom.silent", seconds=f"{seconds:g}") from None
        if len(line) > LONGEST_LINE:
            raise BotError("custom.long_line", most=LONGEST_LINE)
        if not line:
            raise self._ending()
        return line

    def _ending(self) -> BotError:
        self.stop()
        self._listener.join(_LAST_WORDS_SECONDS)
        status = self._process.returncode
        if words := quoted(self._last_words.decode(errors="replace")):
            return BotError("custom.ended_saying", status=status, words=words)
        return BotError("custom.ended", status=status)


def _relay(
    stdin: IO[bytes],
    stdout: IO[bytes],
    requests: SimpleQueue[bytes | None],
    answers: SimpleQueue[bytes],
) -> None:
    """Answer each request with a line, which is empty once the program has gone."""
    with suppress(OSError), stdout, stdin:
        while request := requests.get():
            with suppress(OSError):
                stdin.write(request)
                stdin.flush()
            while (line := stdout.readline(LONGEST_LINE + 1)).isspace():
                pass
            answers.put(line)


def _listen(stderr: IO[bytes], last_words: bytearray) -> None:
    with stderr:
        while line := stderr.readline(LONGEST_LINE):
            if not line.isspace():
                last_words[:] = line


def _stop(process: subprocess.Popen[bytes], requests: SimpleQueue[bytes | None]) -> None:
    """Close the program's input, give it a moment, then end it with all that it started."""
    requests.put(None)
    try:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_SECONDS)
    finally:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def _arguments(command: str) -> list[str]:
    """The program and its arguments, split as a shell would, though none is run."""
    windows = sys.platform == "win32"
    try:
        words = shlex.split(command, posix=not windows)
    except ValueError:
        words = []
    if windows:
        words = [word.strip('"') for word in words]
    if len(words) != 1 and _is_file(command):
        words = [command]
    if not words:
        raise BotError("custom.command", command=quoted(command))
    program = os.path.expanduser(words[0])
    if _is_file(program) and program.lower().endswith(".py"):
        return [sys.executable, program, *words[1:]]
    if found := shutil.which(program) or shutil.which(str(Path(program).absolute())):
        return [found, *words[1:]]
    key = "custom.not_executable" if _is_file(program) else "custom.no_program"
    raise BotError(key, program=quoted(program))


def _is_file(text: str) -> bool:
    return os.path.isfile(text)  # noqa: PTH113 (Path raises if the text is too long for a name)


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
    return move, answer.get("policy")


def illegal(move: object, view: View) -> BotError:
    """The error for a bot that answered with something other than a legal move."""
    legal = " ".join(map(str, view.legal_moves()))
    return BotError("custom.illegal", move=quoted(str(move)), legal=legal)


def read_policy(stated: object, view: View) -> dict[Move, float] | None:
    """The stated policy, scaled to add up to 1. It is optional, so a faulty one is left out."""
    if not isinstance(stated, dict):
        return None
    try:
        policy = {Move.parse(move): float(chance) for move, chance in stated.items() if chance}
    except (ValueError, TypeError, OverflowError):
        return None
    total, legal = sum(policy.values()), view.legal_moves()
    if math.isfinite(total) and all(move in legal and p > 0 for move, p in policy.items()):
        return {move: chance / total for move, chance in policy.items()}
    return None
