"""Tables for positions that belong to no hosted match, in the shape that the page draws."""

from functools import cache

from elements_game.coach import tutorial
from elements_game.rules.match import Match
from elements_game.rules.record import Record
from elements_game.rules.round import Round
from elements_game.rules.seat import Seat
from elements_game.server.hosted import HostedMatch
from elements_game.server.payloads import Option, Reason
from elements_game.server.players import Player
from elements_game.server.settings import FRIEND, Settings
from elements_game.server.study.payloads import Table, TutorialStep
from elements_game.server.views import match_view

# Only a match's deadlines come from the settings, and a table has none.
_NO_SETTINGS = Settings(database="")


def table_of(match: Match, seat: Seat = Seat.A, **changes: object) -> Table:
    """What the seat would be sent if the match were hosted."""
    hosted = HostedMatch("study", FRIEND, (Player(), Player()), match, 0, 0)
    view = match_view(hosted, seat, _NO_SETTINGS, 0, bot_preparing=False)
    return Table.model_validate(dict(view) | changes)


def round_table(round_: Round, target: int, **changes: object) -> Table:
    """Seat 0's table of one round alone."""
    return table_of(Match(target, (round_,)), Seat.A, **changes)


def record_table(record: Record, seat: Seat) -> Table:
    """A record holds every hand, so an unfinished match is shown like one that was given up."""
    match = record.match
    names = tuple(name or None for name in record.names)
    over = match if match.is_over else match.resign(seat)
    return table_of(over, seat, names=names, winner=match.winner, ending=None)


@cache
def tutorial_steps() -> tuple[TutorialStep, ...]:
    return tuple(map(_tutorial_step, tutorial.steps()))


def _tutorial_step(step: tutorial.Step) -> TutorialStep:
    table, wanted = table_of(step.match), str(step.move) if step.move else None
    why = Reason(key="tutorial.not_now" if wanted else "tutorial.read_on", params={})
    table.options = tuple(
        Option(move=option.move, legal=False, why=why)
        if option.legal and option.move != wanted
        else option
        for option in table.options
    )
    return TutorialStep(name=step.name, move=wanted, table=table)
