"""Questions, the shipped drills and lessons, and the making of drills."""

import json
import re
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest

from elements_game import ElementsError, Match, Move, Seat, View
from elements_game.bots.guide import FIVE, RULES, by_the_guide
from elements_game.cli.main import run
from elements_game.coach import coach as coach_module
from elements_game.coach.course.drills import daily_set, right_answers, shipped_drills
from elements_game.coach.course.figures import shipped_figures
from elements_game.coach.course.lessons import PLANS, build, shipped_lessons
from elements_game.coach.course.making import confirmed
from elements_game.coach.course.questions import DrillKind, Question, read_question
from elements_game.coach.course.turns import turns
from elements_game.coach.grading import Grade
from elements_game.locales import LANGUAGES, catalogue
from elements_game.rules.moves import PLAYS

# Total 15 at a limit of 18, with 1, 3, 5 and 6 in the hand.
POSITION = "123566-6624"


def graded(advice, *fine, loss=1.0):
    """The advice, rewritten so that just these moves are fine."""
    choices = (
        replace(choice, grade=Grade.BEST, points_lost=0)
        if choice.move in fine
        else replace(choice, grade=Grade.BLUNDER, points_lost=loss)
        for choice in advice.choices
    )
    return replace(advice, choices=tuple(choices))


@pytest.mark.parametrize(
    "name", [f"card-{POSITION}", "read-123566-6X5D2-3-2-6", "card-123566--0-0-1"]
)
def test_an_id_is_the_whole_question(name):
    assert read_question(name).id == read_question(f" {name.swapcase()}").id == name


@pytest.mark.parametrize(
    "name",
    ["", "card-12356", "guess-123566-6", "card-111566-6", "card-123566-D", "card-123566-6-6-0-6"],
)
def test_an_id_that_is_no_question_is_refused(name):
    with pytest.raises(ElementsError) as refusal:
        read_question(name)
    assert refusal.value.key == "learn.no_drill"


def test_each_kind_has_its_answers():
    assert read_question(f"decide-{POSITION}").answers == ("on", "K", "F")
    assert read_question(f"card-{POSITION}").answers == ("P1", "P3", "P5", "P6", "D", "X", "K", "F")
    reading = read_question(f"read-{POSITION}")
    totals = [total for band in reading.bands for total in range(band.least, band.most + 1)]
    assert totals == list(reading.view.opponent_totals())
    assert all(0.2 < band.counted < 0.45 for band in reading.bands)


@pytest.mark.parametrize("kind", [DrillKind.DECIDE, DrillKind.CARD])
def test_every_move_in_the_mix_is_right(coach, kind):
    shipped = next(d.question for d in shipped_drills().values() if d.question.kind is kind)
    for question in shipped, read_question(f"{kind}-123566-"):
        advice, mix = coach.advise(question.view), coach.policy(question.view)
        assert set(map(question.answer_of, mix)) <= set(right_answers(question, advice))


def test_a_shipped_drill_keeps_its_answers_whatever_the_search_says(coach):
    drill = next(d for d in shipped_drills().values() if d.question.kind is DrillKind.CARD)
    advice = graded(coach.advise(drill.question.view), "F")
    assert set(drill.right) < set(right_answers(drill.question, advice))


def test_hidden_cards_change_no_answer(new_coach):
    seen = []
    for hidden in (2, 4, 5, 6, 6, 6), (1, 2, 3, 4, 4, 6):
        match = Match().deal_hands((1, 2, 3, 5, 6, 6), hidden)
        for move in Move.P6, Move.P6, Move.P2, Move.P4:
            match = match.play(move)
        view = match.view(Seat.A)
        advice, questions = new_coach().advise(view), [Question(kind, view) for kind in DrillKind]
        seen.append([(one.id, one.answers, right_answers(one, advice)) for one in questions])
    assert seen[0] == seen[1]
    assert [name for name, _, _ in seen[0]] == [f"{kind}-{POSITION}" for kind in DrillKind]


def test_a_drill_needs_both_searches_to_agree_and_a_choice_that_matters(coach):
    card, decide = read_question(f"card-{POSITION}"), read_question(f"decide-{POSITION}")
    advice = coach.advise(card.view)
    draw, two = graded(advice, "D"), graded(advice, "D", "P1")
    assert set(confirmed(card, two, two).right) == {"D", "P1"}
    assert confirmed(decide, draw, two).right == ("on",)
    assert confirmed(card, draw, two) is None
    assert confirmed(card, draw, graded(advice, "D", loss=0.2)) is None
    for question, fine in (card, ("D", "X", "P1", "P3")), (card, ("K",)), (decide, ("K", "D")):
        assert confirmed(question, graded(advice, *fine), graded(advice, *fine)) is None


def test_a_line_keeps_the_hands_that_would_have_played_it():
    def highest_card(view):
        return {Move(view.hand[-1] - 1): 1.0} if len(view.moves) < 2 else {Move.FOLD: 1.0}

    first, _, third = turns(highest_card, Random(1))
    assert sum(first.values()) == pytest.approx(1, abs=0.06)
    assert all(view.dealt[-1] == view.pile[0] and view.turn is view.seat for view in third)


def test_the_command_makes_new_drills(monkeypatch, capsys):
    efforts, real = [], coach_module.Coach

    def quick(effort=1):
        efforts.append(effort)
        return real(0.02 * effort)

    monkeypatch.setattr(coach_module, "Coach", quick)
    assert run(["drills", "--count", "4", "--depth", "2", "--seed", "1"]) == 0
    lines = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert (efforts, len({line["id"] for line in lines})) == ([1, 2], 4)
    assert all(set(line["right"]) < set(read_question(line["id"]).answers) for line in lines)


def test_the_shipped_drills_are_many_and_of_every_sort():
    drills = shipped_drills().values()
    assert len(drills) >= 500
    assert list(shipped_drills()) == [drill.question.id for drill in drills]
    sorts = Counter((drill.question.kind, drill.difficulty) for drill in drills)
    assert len(sorts) == 9
    assert all(drill.right and set(drill.right) < set(drill.question.answers) for drill in drills)


def test_each_day_has_five_drills_that_the_next_week_does_not_repeat():
    days = [daily_set(date(2027, 2, 25) + timedelta(n)) for n in range(8)]
    assert len({drill for day in days for drill in day}) == 40
    assert {drill.question.kind for drill in days[0]} == set(DrillKind)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_lesson_is_built_and_no_drill_is_used_twice(language):
    lessons = shipped_lessons(language)
    assert list(lessons) == list(PLANS)
    assert len({drill for one in lessons.values() for drill in (one.example, *one.tries)}) == 40
    view = lessons["race"].example.question.view.after(lessons["race"].move)
    assert re.findall(r"\d+", lessons["race"].worked) == [str(view.total), str(view.limit)]


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("build", {}, "lacks 'learn.teaser.build'"),
        ("race", {"example": "card-123566-6"}, "lacks 'card-123566-6'"),
        ("race", {"theme": "luck"}, "luck"),
        ("climb", {}, "does not show its rule"),
        ("race", {"tries": [next(d for d in shipped_drills() if "read" in d)]}, "No rule answers"),
    ],
)
def test_a_lesson_that_cannot_be_built_is_an_error(name, change, said):
    with pytest.raises(ValueError, match=said):
        build(name, PLANS["race"] | change)


@pytest.mark.slow
def test_the_coach_approves_every_move_that_a_lesson_teaches():
    coach, doubted = coach_module.Coach(), []
    for lesson in shipped_lessons().values():
        for drill in lesson.example, *lesson.tries:
            view = drill.question.view
            if by_the_guide(view)[1] not in coach.policy(view):
                doubted.append(drill.question.id)
    assert doubted == []


@pytest.mark.slow
def test_the_guides_openings_are_the_coachs():
    coach = coach_module.Coach()
    for opening in shipped_figures()["openings"]:
        advice = coach.advise(View.from_moves(opening["hand"], target=6))
        moves = zip((*PLAYS, Move.DISCARD), opening["shares"], strict=True)
        assert all(advice.choice(move).grade.is_fine for move, share in moves if share)


def test_the_guide_has_figures_and_words_for_every_rule():
    assert list(shipped_figures()["rules"]) == list(RULES)
    keys = {f"learn.{part}.{rule}" for rule in RULES for part in ("lesson", "rule")}
    keys |= {f"learn.five.{rule}" for rule in FIVE}
    assert all(keys <= catalogue(language).keys() for language in LANGUAGES)


def test_an_opening_has_only_the_moves_of_its_own_hand():
    for opening in shipped_figures()["openings"]:
        moves = zip((*PLAYS, Move.DISCARD), opening["shares"], strict=True)
        shares = {move: share for move, share in moves if share is not None}
        assert {*shares, Move.FOLD} == set(View.from_moves(opening["hand"]).legal_moves())
        assert sum(shares.values()) == pytest.approx(1, abs=0.03)
