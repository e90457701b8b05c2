"""Tables for positions that nobody plays here."""

from functools import cache

from elements_game.coach import tutorial
from elements_game.records.record import Record
from elements_game.rules.match import Match
from elements_game.rules.round import Round
from elements_game.rules.seat import Seat
from elements_game.study.schemas import Table, TutorialStep
from elements_game.table.history import finished_rounds
from elements_game.table.layout import empty_handed, face_up, no_options, own_side
from elements_game.table.limits import FRIEND
from elements_game.table.schemas import FinishedRound

Score = tuple[int, int]


def table_of(match: Match, seat: Seat = Seat.A, *, closed: bool = False) -> Table:
    """What the seat sees. At a `closed` table nobody moves, and no round's hands are secret."""
    over, round_ = closed or match.is_over, match.round
    known = round_.knows(seat)
    own = own_side(round_.view(seat), over) if known else empty_handed("error.match_over")
    return {
        "id": "study",
        "version": 0,
        "opponent": FRIEND,
        "can_remove": over and seat is Seat.A,
        "seat": seat,
        "status": "over" if over else "playing",
        "names": (None, None),
        "target": match.target,
        "score": match.score,
        "turn": None if over else match.turn,
        "winner": match.winner,
        "ending": "points" if match.is_over and not closed else None,
        **face_up(round_.table),
        "round": len(match.rounds),
        "dealt": round_.dealt[seat],
        "hand": own["hand"] or (),
        "options": own["options"],
        "counter": own["counter"] or {"unseen": (), "totals": ()},
        "rounds": tuple(finished_rounds(match, seat, all_hands=over)),
    }


def round_table(round_: Round, target: int) -> Table:
    """Seat 0's table of one round alone."""
    return table_of(Match(target, (round_,)))


def placed_table(round_: Round, number: int, before: Score, target: int) -> Table:
    """The same, put in its place in a match that stood at `before`."""
    table, score = round_table(round_, target), score_after(round_, before)
    finished: list[FinishedRound] = [
        {**each, "number": number, "score": score} for each in table["rounds"]
    ]
    table.update({"round": number, "score": score, "rounds": tuple(finished)})
    if round_.outcome and max(score) >= target:
        winner = int(round_.outcome.winner)
        table.update({"status": "over", "turn": None, "winner": winner, "ending": "points"})
    return table


def score_after(round_: Round, before: Score) -> Score:
    score = list(before)
    if outcome := round_.outcome:
        score[outcome.winner] += outcome.points
    return score[0], score[1]


def record_table(record: Record, seat: Seat) -> Table:
    """The hands that a record holds are shown, even if its match is unfinished."""
    names = record.names[0] or None, record.names[1] or None
    return {**table_of(record.match, seat, closed=True), "names": names}


@cache
def tutorial_steps() -> tuple[TutorialStep, ...]:
    return tuple(map(_tutorial_step, tutorial.steps()))


def _tutorial_step(step: tutorial.Step) -> TutorialStep:
    table, wanted = table_of(step.match), str(step.move) if step.move else None
    held_back = no_options("tutorial.not_now" if wanted else "tutorial.read_on")
    table["options"] = tuple(
        instead if option["legal"] and option["move"] != wanted else option
        for option, instead in zip(table["options"], held_back, strict=True)
    )
    return TutorialStep(name=step.name, move=wanted, table=table)
