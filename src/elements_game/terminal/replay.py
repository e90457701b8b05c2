"""A record, move by move, for people or as JSON."""

from rich.console import Console

from elements_game.records.record import Record
from elements_game.rules.cards import Cards
from elements_game.rules.match import Match
from elements_game.rules.round import Round
from elements_game.rules.seat import SEATS
from elements_game.terminal.cards import backs_text
from elements_game.terminal.console import print_rows
from elements_game.terminal.narrator import Narrator


def print_replay(console: Console, record: Record, language: str, show_hands: bool) -> None:
    """Print every round. An unfinished match keeps its secrets unless `show_hands` is set."""
    match, narrator = record.match, Narrator(console, language, record.names)
    name_a, name_b = map(narrator.name, SEATS)
    console.print(narrator.text("versus", first=name_a, second=name_b), style="bold")
    hands = [_dealt(match, round_, show_hands) for round_ in match.rounds]
    for index, (round_, dealt) in enumerate(zip(match.rounds, hands, strict=True)):
        score = Match(match.target, match.rounds[:index]).score
        narrator.print_round_heading(index + 1, score, match.target)
        _print_round(narrator, round_, dealt)
    if match.resigned is not None:
        console.print()
        console.print(narrator.about(match.resigned, "did_resign"))
    if match.winner is not None:
        narrator.print_result(match.winner, match.score, match.target)
        return
    console.print()
    narrator.say("unfinished", score=narrator.score(match.score))
    if match.legal_moves():
        narrator.say("to_move", name=narrator.name(match.turn))
    if any(not dealt and any(r.dealt) for r, dealt in zip(match.rounds, hands, strict=True)):
        narrator.say("hands_hidden")


def replay_json(record: Record, show_hands: bool) -> dict[str, object]:
    """The same facts for other programs. Pairs are by seat."""
    match = record.match
    return {
        "names": record.names,
        "target": match.target,
        "score": match.score,
        "winner": match.winner,
        "resigned": match.resigned,
        "ignored": record.ignored,
        "rounds": [
            _round_json(round_, _dealt(match, round_, show_hands)) for round_ in match.rounds
        ],
    }


def _dealt(match: Match, round_: Round, show_hands: bool) -> tuple[Cards, Cards] | None:
    """The hands as dealt, if they may be shown. After a knock, every card of them has been seen."""
    knocked = round_.outcome is not None and round_.outcome.hands is not None
    return round_.dealt if show_hands or match.is_over or knocked else None


def _print_round(narrator: Narrator, round_: Round, dealt: tuple[Cards, Cards] | None) -> None:
    console, backs = narrator.console, backs_text(round_.table.deck.hand_size)
    hands = [narrator.dealt(cards) if dealt or not cards else backs for cards in round_.dealt]
    print_rows(console, [(narrator.name(seat), hands[seat]) for seat in SEATS])
    moves = [
        (f"{number:>2}. {move}", narrator.move(before.table, move))
        for number, (before, move) in enumerate(round_.history(), 1)
    ]
    if moves:
        console.print()
        print_rows(console, moves)
    narrator.print_outcome(round_.table)


def _round_json(round_: Round, dealt: tuple[Cards, Cards] | None) -> dict[str, object]:
    outcome = round_.outcome
    return {
        "starter": round_.starter,
        "hands": dealt and [hand or None for hand in dealt],
        "moves": [str(move) for move in round_.moves],
        "pile": round_.pile,
        "limit": round_.limit,
        "winner": outcome.winner if outcome else None,
        "points": outcome.points if outcome else None,
        "reason": outcome.reason if outcome else None,
        "totals": outcome.totals if outcome else None,
    }
