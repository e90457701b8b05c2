"""A running program that answers each line with a line, and leaves no process behind."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
import weakref
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import RLock, Semaphore, Thread
from typing import IO, Any, NamedTuple

from elements_game.bots.faults import BotError, quoted

LONGEST_LINE = 65_536
_GRACE_SECONDS = 1.0
_LAST_WORDS_SECONDS = 5.0
_HAS_PROCESS_GROUPS = sys.platform != "win32"

_families: "set[_Family]" = set()


class _Line(NamedTuple):
    """A line of output, which is empty once the program has gone."""

    text: bytes
    was_asked_for: bool


class Program:
    """Threads do all reading and writing, since Windows cannot poll a pipe."""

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
        self._family = _Family(process, self._requests)
        weakref.finalize(self, self._family.end)
        self._lines: SimpleQueue[_Line] = SimpleQueue()
        self._owed, self._last_words = Semaphore(0), bytearray()
        self._answers, self._slowest = 0, 0.0
        Thread(target=_write, args=(process.stdin, self._requests), daemon=True).start()
        Thread(target=_read, args=(process.stdout, self._owed, self._lines), daemon=True).start()
        self._listener = Thread(target=_listen, args=(process.stderr, self._last_words))
        self._listener.daemon = True
        self._listener.start()

    def ask(self, request: str, seconds: float) -> bytes:
        """The program's next line. Raises BotError."""
        started = time.perf_counter()
        self._owed.release()
        self._requests.put(request.encode() + b"\n")
        try:
            line = self._lines.get(timeout=seconds)
        except Empty:
            raise BotError("custom.silent", seconds=f"{seconds:g}") from None
        if len(line.text) > LONGEST_LINE:
            raise BotError("custom.long_line", most=LONGEST_LINE)
        if not line.text:
            raise self._ending()
        if not line.was_asked_for:
            raise extra_line(line.text)
        if self._answers:
            self._slowest = max(self._slowest, time.perf_counter() - started)
        else:
            self._family.note_children()
        self._answers += 1
        return line.text

    def is_a_line_ahead(self) -> bool:
        """Whether the latest line was left over from an earlier request: the true answer follows.

        This waits as long as an answer may be expected to take, and uses the answer up.
        """
        with suppress(Empty):
            seconds = _GRACE_SECONDS + 2 * self._slowest
            return self._answers > 1 and bool(self._lines.get(timeout=seconds).text)
        return False

    def stop(self) -> None:
        """End the program with all that it started."""
        self._family.end()

    def _ending(self) -> BotError:
        self.stop()
        self._listener.join(_LAST_WORDS_SECONDS)
        status = self._process.returncode
        if words := quoted(self._last_words.decode(errors="replace")):
            return BotError("custom.ended_saying", status=status, words=words)
        return BotError("custom.ended", status=status)


def extra_line(line: bytes) -> BotError:
    """The error for a program that has sent more lines than it got."""
    return BotError("custom.extra_line", line=quoted(line.decode(errors="replace")))


def stop_all() -> None:
    """End every program of this process at once. Any thread may call this."""
    for family in list(_families):
        family.kill()


class _Family:
    """A process and its descendants: its group, or on Windows those that were seen below it."""

    def __init__(self, head: subprocess.Popen[bytes], requests: SimpleQueue[bytes | None]) -> None:
        self._head, self._requests, self._lock = head, requests, RLock()
        self._children: set[Any] = set()
        _families.add(self)

    def note_children(self) -> None:
        """Look while the head lives, since nothing leads to its children afterwards."""
        if not _HAS_PROCESS_GROUPS and self._head.poll() is None:
            psutil = import_module("psutil")
            with suppress(psutil.Error):
                self._children = {*self._children, *psutil.Process(self._head.pid).children(True)}

    def end(self) -> None:
        """Close the head's input, give it a moment, and kill what is left."""
        try:
            self.note_children()
            self._requests.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._head.wait(_GRACE_SECONDS)
        finally:
            self.kill()
        self._head.wait()

    def kill(self) -> None:
        with self._lock:
            # Only once, because the system may give the group's number to another.
            if self not in _families:
                return
            self.note_children()
            if sys.platform != "win32" and _HAS_PROCESS_GROUPS:
                with suppress(OSError):
                    os.killpg(self._head.pid, signal.SIGKILL)
            self._head.kill()
            for child in self._children:
                with suppress(import_module("psutil").Error):
                    child.kill()
            _families.discard(self)


def _write(stdin: IO[bytes], requests: SimpleQueue[bytes | None]) -> None:
    with suppress(OSError), stdin:
        while request := requests.get():
            stdin.write(request)
            stdin.flush()


def _read(stdout: IO[bytes], owed: Semaphore, lines: SimpleQueue[_Line]) -> None:
    """Pass on the lines up to the first that nobody asked for, so that a flood fills no memory."""
    with suppress(OSError), stdout:
        was_asked_for = True
        while text := stdout.readline(LONGEST_LINE + 1):
            if was_asked_for and not text.isspace():
                was_asked_for = owed.acquire(blocking=False)
                lines.put(_Line(text, was_asked_for))
    lines.put(_Line(b"", was_asked_for=False))


def _listen(stderr: IO[bytes], last_words: bytearray) -> None:
    with stderr:
        while line := stderr.readline(LONGEST_LINE):
            if not line.isspace():
                last_words[:] = line


def split_command(command: str) -> list[str]:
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
