"""One match at the keyboard, against a bot or a friend."""

import os
import shlex
import subprocess
from contextlib import nullcontext
from dataclasses import replace
from random import Random, SystemRandom

from rich.console import Console

from elements_game.bots import COMPILED_BOTS, Bot, make_bot
from elements_game.bots.base import prepare
from elements_game.locales import translate
from elements_game.records.record import Record, write_record
from elements_game.rules.errors import ElementsError, printable
from elements_game.rules.match import Match
from elements_game.rules.moves import Move, read_move
from elements_game.rules.seat import Seat
from elements_game.rules.view import View
from elements_game.terminal.compiling import compiling_bar
from elements_game.terminal.console import Keyboard
from elements_game.terminal.narrator import Narrator
from elements_game.terminal.requests import QUIT_WORDS, RESIGN_WORDS, find_request
from elements_game.terminal.saves import Saves, Setup

_BOT_SEAT = Seat.B
_YES = ("y", "yes", "j", "ja")


def summon(console: Console, language: str, spec: str, think_ms: int | None) -> Bot:
    """A bot that is ready to move. Says so first if that may take a while."""
    name = spec.strip().lower()
    if name in COMPILED_BOTS:
        console.print(translate(language, "terminal.preparing", name=name.title()))
    with compiling_bar(console) if name == "sage" else nullcontext():
        bot = make_bot(spec, think_ms=think_ms)
        prepare(bot)
    return bot


class Game:
    """Runs a match and saves it after every step. Screen and bot get only views and tables."""

    def __init__(
        self,
        console: Console,
        language: str,
        record: Record,
        setup: Setup,
        bot: Bot | None,
        saves: Saves,
    ) -> None:
        self._record, self._setup, self._bot, self._saves = record, setup, bot, saves
        self._console, self._keyboard = console, Keyboard(console)
        you = _BOT_SEAT.other if bot is not None else None
        self._narrator = Narrator(console, language, record.names, you)
        self._is_saved = True

    @property
    def _match(self) -> Match:
        return self._record.match

    def run(self, starter: Seat | None = None) -> None:
        """Play until someone has won or the player leaves. Leaving loses nothing."""
        try:
            self._greet()
            while not self._match.is_over:
                if self._match.needs_deal:
                    self._deal(starter)
                else:
                    self._take_turn()
        except (EOFError, KeyboardInterrupt):
            self._hide_hand()
            self._console.print()
            # Ctrl-C may have cut the last save short.
            self._keep(self._match)
        self._say_goodbye()

    def _greet(self) -> None:
        narrator, match = self._narrator, self._match
        if self._bot is None:
            narrator.say("versus", first=narrator.name(Seat.A), second=narrator.name(Seat.B))
        else:
            narrator.say("greeting", name=narrator.name(_BOT_SEAT))
        narrator.say("first_steps")
        if match.legal_moves():
            narrator.print_round_heading(len(match.rounds), match.score, match.target)
            for before, move in match.round.history():
                self._console.print(narrator.move(before.table, move))

    def _deal(self, starter: Seat | None) -> None:
        number = len(self._match.rounds) + 1
        self._keep(self._match.deal(self._chance("deal", number), starter if number == 1 else None))
        self._narrator.print_round_heading(number, self._match.score, self._match.target)
        self._console.print(self._narrator.about(self._match.turn, "starts"))

    def _take_turn(self) -> None:
        view = self._match.view(self._match.turn)
        move: Move | None
        if self._bot is not None and view.seat == _BOT_SEAT:
            move = self._ask_bot(self._bot, view)
        else:
            move = self._ask_person(view)
            self._hide_hand()
        if move is None:
            self._keep(self._match.resign(view.seat))
            self._console.print(self._narrator.about(view.seat, "did_resign"))
            return
        self._keep(self._match.play(move))
        self._console.print(self._narrator.move(view.table, move))
        self._narrator.print_outcome(self._match.round.table)

    def _ask_bot(self, bot: Bot, view: View) -> Move:
        move = bot.choose(view, self._chance("move", len(self._match.rounds), len(view.moves)))
        if move not in view.legal_moves():
            raise ElementsError("terminal.bot_illegal", move=printable(str(move)[:20]))
        return Move(move)

    def _ask_person(self, view: View) -> Move | None:
        """A legal move, or None to resign. Raises EOFError to leave."""
        narrator = self._narrator
        if self._bot is None and self._keyboard.is_person:
            self._console.print()
            narrator.say("hand_over", name=narrator.name(view.seat))
            if self._keyboard.ask(">").lower() in QUIT_WORDS:
                raise EOFError
        self._show(view)
        while True:
            line = self._keyboard.ask(narrator.about(view.seat, "prompt"))
            word = line.lower()
            if word in QUIT_WORDS:
                raise EOFError
            if word in RESIGN_WORDS:
                if self._means_to_resign():
                    return None
            elif request := find_request(word):
                request.answer(narrator, view)
                self._show(view)
            elif line and (move := self._read_move(line, view)):
                return move

    def _read_move(self, line: str, view: View) -> Move | None:
        try:
            move = read_move(line).on(view.pile)
            if error := view.why_illegal(move):
                raise error
        except ElementsError as error:
            self._console.print(f"{error.text(self._narrator.language)}.", style="red")
            return None
        return move

    def _means_to_resign(self) -> bool:
        if not self._keyboard.is_person:
            return True
        return self._keyboard.ask(self._narrator.text("confirm_resign")).lower() in _YES

    def _show(self, view: View) -> None:
        self._narrator.print_board(view)
        self._narrator.print_choices(view)

    def _hide_hand(self) -> None:
        if self._bot is None:
            self._keyboard.wipe()

    def _chance(self, *occasion: object) -> Random:
        """Chance for one occasion alone, so that a seeded match goes on the same after a break."""
        seed = self._setup.seed
        return SystemRandom() if seed is None else Random(repr((seed, *occasion)))

    def _keep(self, match: Match) -> None:
        self._record = replace(self._record, match=match)
        try:
            self._saves.write(self._record, self._setup)
        except OSError as error:
            if self._is_saved:
                self._narrator.say("not_saved", reason=error.strerror)
            self._is_saved = False
        else:
            self._is_saved = True

    def _say_goodbye(self) -> None:
        narrator, match = self._narrator, self._match
        if match.winner is not None:
            narrator.print_result(match.winner, match.score, match.target)
        if not self._is_saved:
            narrator.say("copy_record")
            self._console.print(write_record(self._record), soft_wrap=True)
        elif match.is_over:
            narrator.say("saved_finished")
            self._print_command("replay", str(self._saves.path))
            narrator.say("to_review")
            self._print_command("review", str(self._saves.path))
        else:
            narrator.say("saved")
            path = [] if self._saves.is_automatic else [str(self._saves.path)]
            self._print_command("play", "--resume", *path)

    def _print_command(self, *arguments: str) -> None:
        # The launcher names itself, since its users have no `elements` on their path.
        program = os.environ.get("ELEMENTS_COMMAND", "elements")
        quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
        self._console.print(printable(f"  {program} {quote(arguments)}"), soft_wrap=True)
