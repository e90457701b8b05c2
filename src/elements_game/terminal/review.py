"""A reviewed record, for people or as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial

from rich.console import Console
from rich.text import Text

from elements_game.coach.grading import Grade
from elements_game.coach.review import GradedMove, RoundReview, seat_view, sum_up
from elements_game.locales import translate
from elements_game.records.record import Record
from elements_game.rules.errors import ElementsError
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.seat import SEATS, Seat
from elements_game.terminal.advice import grade_text, percent, ready_coach, reason_text
from elements_game.terminal.console import print_heading, print_rows
from elements_game.terminal.narrator import Narrator

# None stands for a seat whose hand was never shown.
BySeat = Sequence[RoundReview | None]


def review_rounds(match: Match, language: str) -> Iterator[BySeat]:
    """Each round's reviews, as soon as they are made. It waits for the engine first.

    Raises ElementsError if no hand is known.
    """
    if match.rounds and not any(any(round_.dealt) for round_ in match.rounds):
        raise ElementsError("terminal.nothing_to_review")
    coach = ready_coach(language)

    def review(number: int, seat: Seat) -> RoundReview | None:
        if not match.rounds[number - 1].knows(seat):
            return None
        return coach.review(seat_view(match, number, seat), number, language)

    return ([review(number, seat) for seat in SEATS] for number in range(1, len(match.rounds) + 1))


def review_json(record: Record, rounds: Sequence[BySeat], language: str) -> dict[str, object]:
    """Pairs are by seat, and a round's moves are in the order of play."""
    known = [_of_seat(rounds, seat) for seat in SEATS]
    return {
        "names": record.names,
        "target": record.match.target,
        "score": record.match.score,
        "winner": record.match.winner,
        "summary": [asdict(sum_up(own, language)) if own or not rounds else None for own in known],
        "rounds": [
            {
                "luck": [review and review.luck for review in pair],
                "chances": [review and review.chances for review in pair],
                "moves": [{"seat": seat, **asdict(move)} for seat, move in _in_order(pair)],
            }
            for pair in rounds
        ],
    }


def print_review(console: Console, record: Record, rounds: Iterable[BySeat], language: str) -> None:
    """Print each round as it comes, and then both players' figures."""
    match, narrator = record.match, Narrator(console, language, record.names)
    name_a, name_b = map(narrator.name, SEATS)
    console.print(narrator.text("versus", first=name_a, second=name_b), style="bold")
    console.print(translate(language, "coach.review_about"))
    reviewed: list[BySeat] = []
    for index, pair in enumerate(rounds):
        score = Match(match.target, match.rounds[:index]).score
        narrator.print_round_heading(index + 1, score, match.target)
        _print_round(narrator, match.rounds[index], pair)
        reviewed.append(pair)
    for seat in SEATS:
        _print_summary(narrator, seat, _of_seat(reviewed, seat), len(reviewed))


def _of_seat(rounds: Iterable[BySeat], seat: Seat) -> list[RoundReview]:
    return [review for pair in rounds if (review := pair[seat])]


def _in_order(pair: BySeat) -> list[tuple[Seat, GradedMove]]:
    moves = [(Seat(review.seat), move) for review in pair if review for move in review.moves]
    return sorted(moves, key=lambda made: made[1].index)


def _print_round(narrator: Narrator, round_: Round, pair: BySeat) -> None:
    console, language = narrator.console, narrator.language
    text = partial(translate, language)
    rows: list[tuple[str, str | Text]] = []
    for seat in SEATS:
        hand = narrator.dealt(round_.dealt[seat])
        if review := pair[seat]:
            hand.append("  " + text("coach.deal_luck", luck=percent(language, review.luck, "+")))
        rows.append((narrator.name(seat), hand))
    print_rows(console, rows)
    console.print()
    rows = []
    graded = {move.index: move for _, move in _in_order(pair)}
    for index, (before, made) in enumerate(round_.history()):
        seat, move = before.turn, graded.get(index)
        if move is None:
            rows.append((narrator.name(seat), _move_name(before, made, language)))
            continue
        choice = move.choice
        line = Text(f"{choice.name:<10} {percent(language, choice.chance):>5}  ")
        rows.append((narrator.name(seat), line + grade_text(language, move.grade)))
        if not move.grade.is_fine:
            rows.append(("", reason_text(language, choice)))
    if rows:
        print_rows(console, rows)
    if outcome := round_.outcome:
        console.print(narrator.about(outcome.winner, "scores", count=outcome.points), style="bold")


def _move_name(before: Round, move: Move, language: str) -> str:
    card = before.pile[-1] if move is Move.DRAW else move.card
    return translate(language, f"coach.move.{str(move)[0]}", card=card)


def _print_summary(
    narrator: Narrator, seat: Seat, rounds: Sequence[RoundReview], all_rounds: int
) -> None:
    language, summary = narrator.language, sum_up(rounds, narrator.language)
    text = partial(translate, language)
    print_heading(narrator.console, narrator.name(seat))
    if all_rounds and not rounds:
        narrator.say("not_reviewed")
        return
    if len(rounds) < all_rounds:
        narrator.say("partly_reviewed", count=len(rounds), all=all_rounds)
    if summary.story:
        narrator.console.print(summary.story)
    accuracy = "-" if summary.accuracy is None else percent(language, summary.accuracy)
    rows = [
        (text("coach.accuracy"), accuracy),
        (text("coach.luck"), percent(language, summary.luck, "+")),
        (text("coach.loss"), percent(language, -summary.loss)),
        *((text(f"coach.count.{grade}"), str(summary.grades[grade])) for grade in Grade),
    ]
    print_rows(narrator.console, rows)
    if point := summary.turning_point:
        narrator.console.print(f"{text('coach.turning_point')}: {point.text}")
