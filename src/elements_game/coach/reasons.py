"""A move's reason in words: what sets it apart from a better or a worse move."""

from dataclasses import dataclass

from elements_game.coach.contrasts import Claim, Contrasts
from elements_game.coach.grading import Grade
from elements_game.locales import translate
from elements_game.rules.moves import Move
from elements_game.rules.view import View

# Claims that hold whatever the opponent has, and that settle which of two moves is better.
_DECISIVE = {"knock_sure", "knock_lost", "fold_match", "forced_win"}
_CERTAIN = _DECISIVE | {"exposed_sure", "fold", "fold_early", "lets_fold", "lets_go", "waits"}


@dataclass(frozen=True)
class Comparison:
    """The other move that a reason names, and the claim about it."""

    move: str
    kind: str
    facts: dict[str, int]


@dataclass(frozen=True)
class Reason:
    """A text, with the claim that it makes of the move. `tenths` is a share of the likely hands.

    `versus` is the better move for an inaccuracy or worse, and else a worse move, or None.
    """

    kind: str
    facts: dict[str, int]
    text: str
    proved: bool
    versus: Comparison | None


def move_name(view: View, move: Move, language: str) -> str:
    """A move in words, such as "Draw 4"."""
    return _name(view, move, language, "move")


def reason_for(view: View, contrasts: Contrasts, move: Move, language: str) -> Reason:
    found, grade = contrasts.of(move), contrasts.grades[move]
    this = translate(language, "coach.this")
    if not found or (grade is Grade.GOOD and not found[1].theme):
        claim = _without_rival(contrasts, move)
        best = _name(view, contrasts.best, language, "to_move")
        return Reason(*claim, _say(claim, this, language, best), claim.kind in _CERTAIN, None)

    other, (_, merit, fault) = found
    if grade.is_fine and merit.kind in _DECISIVE and fault.kind not in _CERTAIN:
        # An estimate would only water a proof down.
        return Reason(*merit, _say(merit, this, language), True, None)
    if grade.is_fine:
        others = contrasts.grades.keys() - {Move.DRAW, Move.FOLD}
        if merit.kind == "closer" and other is Move.DRAW and contrasts.are_alike(others):
            merit = Claim("any_card", {})
        own, theirs = merit, fault
        rival = _say(fault, _name(view, other, language, "making"), language)
        parts = [_say(merit, this, language), rival]
    else:
        own, theirs = fault, merit
        better = translate(language, "coach.better", move=_name(view, other, language, "to_move"))
        why = _say(merit, translate(language, "coach.that"), language)
        parts = [_say(fault, this, language), better, why]
    kinds = {merit.kind, fault.kind}
    proved = kinds <= _CERTAIN and bool(kinds & _DECISIVE)
    return Reason(*own, " ".join(parts), proved, Comparison(str(other), *theirs))


def _without_rival(contrasts: Contrasts, move: Move) -> Claim:
    claim, legal = contrasts.alone(move), contrasts.grades.keys()
    if claim.kind in _DECISIVE or contrasts.looks_lost(move):
        return claim
    if contrasts.are_alike(legal):
        return Claim("alike", {})
    if move is not Move.FOLD and contrasts.are_alike(legal - {Move.FOLD}):
        return Claim("alike_but_fold", {})
    return claim if contrasts.grades[move] is Grade.BEST else Claim("close", {})


def _say(claim: Claim, subject: str, language: str, best: str = "") -> str:
    words = {"subject": subject, "best": best}
    if (tenths := claim.facts.get("tenths")) is not None:
        share = {0: "none", 10: "all"}.get(tenths, "some")
        words["often"] = translate(language, f"coach.share.{share}", count=tenths)
    return translate(language, f"coach.why.{claim.kind}", **claim.facts, **words)


def _name(view: View, move: Move, language: str, form: str) -> str:
    card = view.pile[-1] if move is Move.DRAW else move.card
    return translate(language, f"coach.{form}.{str(move)[0]}", card=card)
