"""The entry point. It imports next to nothing, so that Ctrl-C is caught from the start."""

import io
import os
import sys
from collections.abc import Sequence

_INTERRUPTED = 130


def main() -> None:
    """The entry point of `elements`."""
    try:
        _prepare_streams()
        status = _flush(run(sys.argv[1:]))
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does.
        status = _drop_output()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        from elements_game.cli.dispatch import dispatch

        return dispatch(arguments)
    except (Exception, KeyboardInterrupt) as error:
        if not _is_interrupt(error):
            raise
        return _INTERRUPTED


def _is_interrupt(error: BaseException | None) -> bool:
    """An import that Ctrl-C cuts short may raise an error of its own in its place."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_WRONLY), "w"))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # A console that lacks a letter of someone's name must not end their match.
            stream.reconfigure(errors="replace")


def _flush(status: int) -> int:
    """The status once all is written, which fails on a full disk or a closed terminal."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        from elements_game.cli.complaints import complain

        if not status:
            complain(error.strerror or str(error))
        return _drop_output()
    return status


def _drop_output() -> int:
    """Python would complain at its last flush."""
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return 1
