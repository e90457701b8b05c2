"""Payloads for one seat or a watcher. Every card that is sent passes through here."""

from functools import cache, lru_cache
from math import ceil
from typing import Any

from elements_game.rules.errors import ElementsError
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.seat import SEATS, Seat
from elements_game.rules.table import Table, advance
from elements_game.rules.view import View
from elements_game.server import payloads
from elements_game.server.hosted import HostedMatch
from elements_game.server.settings import Settings

# In an open round, the unseen cards alone decide the chances. There are under 1,701 such sets.
_HAND_SUMS: dict[payloads.Cards, list[tuple[int, float]]] = {}


def reason(error: ElementsError) -> payloads.Reason:
    """An error as a key that the page can translate."""
    params = {
        name: value if isinstance(value, int) else str(value)
        for name, value in error.params.items()
    }
    return payloads.Reason(key=error.key, params=params)


def summary(hosted: HostedMatch, seat: Seat | None) -> payloads.DatedSummary:
    """How the match stands, without any card."""
    return payloads.DatedSummary(
        **_standing(hosted, seat),
        created_at=int(hosted.created_at),
        updated_at=int(hosted.updated_at),
    )


def match_view(
    hosted: HostedMatch, seat: Seat | None, settings: Settings, now: float, bot_preparing: bool
) -> payloads.MatchView:
    """All that the seat may know."""
    match = hosted.match
    view = None if seat is None else match.view(seat)
    options = _options(hosted, view) if view else ()
    expires_at = hosted.expires_at(settings.invite_seconds)
    claim_at = hosted.claim_at(seat, settings.claim_seconds)
    rematch = None
    if hosted.rematch_id is not None and hosted.rematch_by is not None:
        rematch = payloads.Rematch(id=hosted.rematch_id, by=hosted.rematch_by)
    return payloads.MatchView(
        **_standing(hosted, seat),
        **_face_up(match.round.table),
        round=len(match.rounds),
        dealt=view.dealt if view else None,
        hand=view.hand if view else None,
        total=view.total if view else None,
        legal=tuple(option.move for option in options if option.legal),
        options=options,
        counter=_counter(view) if view else None,
        rounds=_finished_rounds(hosted, seat),
        waiting_for=hosted.waiting_for,
        seat_open=hosted.seat_open,
        expires_at=None if expires_at is None else int(expires_at),
        bot_preparing=bot_preparing,
        stand_in=hosted.stand_in,
        rematch=rematch,
        claim_at=None if claim_at is None else ceil(claim_at),
        can_claim=claim_at is not None and now >= claim_at,
    )


def _standing(hosted: HostedMatch, seat: Seat | None) -> dict[str, Any]:
    match, winner = hosted.match, hosted.match.winner
    status: payloads.Status = "playing" if hosted.waiting_for is None else "waiting"
    ending: payloads.Ending | None = None
    if winner is not None:
        status, ending = "over", "points"
    if match.resigned is not None:
        ending = "claimed" if hosted.claimed else "resigned"
    return {
        "id": hosted.id,
        "version": hosted.version,
        "seat": seat,
        "status": status,
        "opponent": hosted.opponent,
        "names": tuple(player.name for player in hosted.players),
        "target": match.target,
        "score": match.score,
        "turn": hosted.turn,
        "winner": winner,
        "ending": ending,
        "can_remove": hosted.why_not_removable(seat) is None,
    }


@lru_cache(maxsize=256)
def _face_up(table: Table) -> dict[str, Any]:
    steps = []
    before = Table(table.deck, table.starter, table.single)
    for move in table.moves:
        after = advance(before, move)
        card = before.pile[-1] if move is Move.DRAW else move.card
        steps.append(_step(move, before.turn, card, after.limit))
        before = after
    return {
        "starter": table.starter,
        "moves": tuple(steps),
        "pile": table.pile,
        "limit": table.limit,
        "drawn": table.drawn,
        "discards": tuple(map(table.discards, SEATS)),
        "hand_sizes": tuple(map(table.hand_size, SEATS)),
    }


@lru_cache(maxsize=2048)
def _step(move: Move, seat: Seat, card: int | None, limit: int) -> payloads.Step:
    return payloads.Step(move=str(move), seat=seat, card=card, limit=limit)


def _why_no_move(hosted: HostedMatch, seat: Seat) -> str | None:
    if hosted.turn is None:
        return "error.match_over" if hosted.match.is_over else "server.waiting"
    return None if hosted.turn is seat else "error.not_your_turn"


@cache
def _no_options(key: str) -> tuple[payloads.Option, ...]:
    why = payloads.Reason(key=key, params={})
    return tuple(payloads.Option(move=str(move), legal=False, why=why) for move in Move)


def _options(hosted: HostedMatch, view: View) -> tuple[payloads.Option, ...]:
    if key := _why_no_move(hosted, view.seat):
        return _no_options(key)
    return _movers_options(view)


@lru_cache(maxsize=256)
def _movers_options(view: View) -> tuple[payloads.Option, ...]:
    options = []
    for move in Move:
        if error := view.why_illegal(move):
            options.append(payloads.Option(move=str(move), legal=False, why=reason(error)))
        else:
            after = view if move is Move.KNOCK else view.after(move)
            options.append(
                payloads.Option(move=str(move), legal=True, total=after.total, limit=after.limit)
            )
    return tuple(options)


def _counter(view: View) -> payloads.Counter:
    opponent, unseen = view.seat.other, view.unseen
    drawn = sum(view.table.drawn[opponent])
    if not view.outcome and unseen not in _HAND_SUMS:
        _HAND_SUMS[unseen] = _hand_sums(view, drawn)
    chances = _hand_sums(view, drawn) if view.outcome else _HAND_SUMS[unseen]
    totals = tuple(_total_chance(hand_sum + drawn, chance) for hand_sum, chance in chances)
    return payloads.Counter(unseen=unseen, totals=totals)


def _hand_sums(view: View, drawn: int) -> list[tuple[int, float]]:
    totals = view.opponent_totals().items()
    return [(total - drawn, round(float(chance), 5)) for total, chance in totals]


@lru_cache(maxsize=8192)
def _total_chance(total: int, chance: float) -> payloads.TotalChance:
    return payloads.TotalChance(total=total, chance=chance)


def _finished_rounds(hosted: HostedMatch, seat: Seat | None) -> tuple[payloads.FinishedRound, ...]:
    finished, score, over = [], [0, 0], hosted.match.is_over
    for number, round_ in enumerate(hosted.match.rounds, start=1):
        if outcome := round_.outcome:
            score[outcome.winner] += outcome.points
            finished.append(_finished_round(round_, number, (score[0], score[1]), seat, over))
    return tuple(finished)


@lru_cache(maxsize=16_384)
def _finished_round(
    round_: Round, number: int, score: tuple[int, int], viewer: Seat | None, match_over: bool
) -> payloads.FinishedRound:
    outcome = round_.outcome
    assert outcome is not None
    shown = [match_over or outcome.reason != "fold" or seat is viewer for seat in SEATS]
    hands = [round_.hand(seat) if shown[seat] else None for seat in SEATS]
    totals = [round_.total(seat) if shown[seat] else None for seat in SEATS]
    return payloads.FinishedRound(
        **_face_up(round_.table),
        number=number,
        winner=outcome.winner,
        points=outcome.points,
        reason=outcome.reason,
        ended_by=outcome.ended_by,
        dealt=None if viewer is None else round_.dealt[viewer],
        hands=(hands[0], hands[1]),
        totals=(totals[0], totals[1]),
        score=score,
    )
