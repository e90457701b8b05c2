"""`elements rules`."""

from elements_game.cli.options import LanguageOption, language


def command(lang: LanguageOption = None) -> None:
    """Explain the game."""
    from elements_game.terminal.console import make_console
    from elements_game.terminal.rules import print_rules

    print_rules(make_console(), language())
