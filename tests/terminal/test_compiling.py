import io

import pytest
from rich.console import Console

from elements_game.terminal.compiling import compiling_bar


@pytest.mark.parametrize(("terminal", "filled"), [(True, [10, 30]), (False, [0, 0])])
def test_the_bar_follows_the_compiled_code_and_stays_out_of_pipes(monkeypatch, terminal, filled):
    monkeypatch.setenv("TERM", "xterm")
    screen, drawn = io.StringIO(), []
    with compiling_bar(Console(file=screen, force_terminal=terminal, no_color=True)) as bar:
        for share in 0.25, 0.75:
            monkeypatch.setattr(
                "elements_game.terminal.compiling.compiled_share", lambda s=share: s
            )
            bar.refresh()
            drawn.append(screen.getvalue().rpartition("\r")[2].count("━"))
    assert drawn == filled
