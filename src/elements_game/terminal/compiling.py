"""What a terminal shows while `sage` or the coach compiles."""

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar

from elements_game.machine_code import compiled_share

_BAR_WIDTH = 40


def compiling_bar(console: Console, *above: RenderableType) -> Live:
    """A bar that fills with the compiled code, and then goes. A pipe gets none of it."""

    def now() -> Group:
        return Group(*above, ProgressBar(total=1, completed=compiled_share(), width=_BAR_WIDTH))

    return Live(console=console, get_renderable=now, transient=True)
