"""A progress bar on standard error, which stays out of pipes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int | None, str], None]]:
    """Yields `show(done, total, note)`. The total is None while it is unknown."""
    console = Console(stderr=True)
    columns = TextColumn(title, markup=False), BarColumn(), MofNCompleteColumn()
    notes = TimeRemainingColumn(), TextColumn("{task.description}", markup=False)
    shown = console.is_terminal
    with Progress(*columns, *notes, console=console, transient=True, disable=not shown) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total, note: bar.update(
            task, completed=done, total=total, description=note
        )
