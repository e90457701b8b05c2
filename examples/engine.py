"""An engine that needs nothing of this package, to be copied into any language.

Try: elements arena cmd:examples/engine.py random
"""

import json
import sys


def choose(hand, moves):
    """Knock as soon as the rules allow. Until then play the highest card, or else fold."""
    pile, drawn = [], 0
    for index, move in enumerate(moves):
        mine = (len(moves) - index) % 2 == 0
        if move == "D":
            card = pile.pop()
            drawn += card if mine else 0
            continue
        card = 6 if move == "X" else int(move[1])
        if move != "X":
            pile.append(card)
        if mine:
            hand.remove(card)
    if sum(hand) + drawn <= sum(pile):
        return "K"
    if hand:
        return f"P{max(hand)}"
    return "F"


for line in sys.stdin:
    request = json.loads(line)
    # Without the flush the answer would stay in a buffer, and the engine would seem to hang.
    print(json.dumps({"move": choose(request["hand"], request["moves"])}), flush=True)
