from random import Random

from elements_game import STANDARD_DECK, Match
from elements_game.adapters.tensor import Layout


def slices(layout, view):
    vector = layout.encode(view)
    assert vector.shape == (layout.size,)
    return {
        name: vector[layout.places([name])].reshape(layout.shapes[name]) for name in layout.shapes
    }


def cards(bits):
    return tuple(card for card, bit in zip(STANDARD_DECK.cards, bits, strict=True) if bit)


def test_each_slice_says_what_the_view_says():
    rng, layout, match = Random(1), Layout(STANDARD_DECK, 12), Match(12)
    while not match.is_over:
        match = match.deal(rng) if match.needs_deal else match
        match = match.play(rng.choice(match.legal_moves()[:-1] or match.legal_moves()))
        view = match.view(rng.choice((0, 1)))
        found, rows, table = slices(layout, view), (view.seat, view.seat.other), view.table
        shown = (view.outcome and view.outcome.hands) or ((), ())
        assert (cards(found["dealt"]), cards(found["hand"])) == (view.dealt, view.hand)
        assert (found["total"].argmax(), found["limit"].argmax()) == (view.total, view.limit)
        assert (found["seat"].argmax(), rows[found["starter"].argmax()]) == (
            view.seat,
            table.starter,
        )
        assert tuple(found["moves"].nonzero()[1]) == view.moves
        assert tuple(found["pile"].nonzero()[1] + 1) == view.pile
        assert list(found["score"].argmax(axis=1)) == [view.score[seat] for seat in rows]
        for name, by_seat in ("drawn", table.drawn), ("shed", table.shed), ("shown", shown):
            assert list(map(cards, found[name])) == [tuple(sorted(by_seat[seat])) for seat in rows]


def test_the_longest_round_fits():
    match = Match().deal_hands([1, 1, 2, 2, 3, 3], [6] * 6)
    for move in ("1 6 1 6 2 6 2 6 3 6 3 6" + " D" * 12 + " F").split():
        match = match.play(move)
    assert slices(Layout(STANDARD_DECK, 6), match.view(0))["moves"].sum() == 25
