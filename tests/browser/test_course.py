"""Lessons, drills and the daily set."""

import json
from datetime import date

import pytest

from elements_game.coach.course.drills import daily_set, shipped_drills
from elements_game.coach.course.lessons import shipped_lessons
from elements_game.coach.course.questions import BANDS, DrillKind
from elements_game.locales import translate

# A shipped drill's answers are right however little the coach thinks.


def answer(visitor, drill, given=None):
    """Answer by the keys, once the drill is on the table."""
    given = given or drill.right[0]
    visitor.page.locator(f"main[data-drill={drill.question.id}]").wait_for()
    key = BANDS.index(given) + 1 if given in BANDS else "p" if given == "on" else given[-1]
    visitor.press(str(key))


def go_on(visitor, label):
    visitor.page.locator(".table[aria-busy=false]").get_by_role("button", name=label).click()


def fits_the_screen(visitor):
    return visitor.page.evaluate(
        "document.querySelector('.table').getBoundingClientRect().bottom <= innerHeight + 1"
    )


@pytest.mark.both_back_ends
def test_a_lesson_in_german_on_a_phone_from_the_home_page(site, visit, expect):
    visitor = visit(site.url, phone=True, locale="de")
    page, lesson = visitor.page, shipped_lessons()["count"]
    page.get_by_role("link", name="Lernen", exact=True).click()
    page.locator(".lessons a.next").click()
    for part in "idea", "rule":
        visitor.sees("#words", translate("de", f"learn.{part}.count"))
        assert fits_the_screen(visitor)
        go_on(visitor, "Weiter")
    visitor.sees("#words", "Nichts schlägt dich. Klopf.")
    page.locator(".answers .lit").tap()
    go_on(visitor, "Jetzt du")

    # Its knock wins against every hand, so no estimate decides that a fold is wrong.
    answer(visitor, lesson.tries[0], "F")
    visitor.sees("#words", "So nicht: Folden")
    go_on(visitor, translate("de", "study.try_again"))
    for drill in lesson.tries:
        answer(visitor, drill)
        visitor.sees("#words", "Richtig")
        go_on(visitor, "Weiter")
        if drill is lesson.tries[0]:
            page.locator(f"main[data-drill={lesson.tries[1].question.id}]").wait_for()
            page.reload()
    visitor.sees("#done", "von 100 Fällen")
    page.get_by_role("link", name="Zurück zu Lernen").click()
    expect(page.locator(".lessons a.done")).to_contain_text("Karten zählen")
    expect(page.locator(".lessons a.next")).to_contain_text("Rechtzeitig klopfen")
    visitor.check_access()


@pytest.mark.both_back_ends
def test_drills_are_chosen_played_at_the_table_and_remembered(site, visit, expect):
    hard = [
        d
        for d in shipped_drills().values()
        if (d.question.kind, d.difficulty) == (DrillKind.CARD, 3)
    ]
    visitor = visit(f"{site.url}drills#kind=card")
    page = visitor.page
    page.get_by_label("Difficulty").select_option("3")
    visitor.sees("#solved", f"Solved: 0 of {len(hard)}")
    page.locator("#question").click()
    answer(visitor, hard[0])
    visitor.sees("#words .comment", "Right")
    visitor.sees("#explanation .advice")
    visitor.sees("#solved", f"Solved: 1 of {len(hard)}")
    visitor.sees(".table[data-turn=far]")
    visitor.check_access()
    go_on(visitor, "Next drill")
    page.locator(f"main[data-drill={hard[1].question.id}]").wait_for()
    stored = json.loads(page.evaluate("localStorage['elements.drills']"))
    assert stored == {"version": 1, "solved": [hard[0].question.id]}

    # A position of one's own: a knock that cannot lose, at 4:5.
    visitor.open(f"{site.url}drills#ids=decide-112246-66-4-5-6")
    visitor.sees("#question", "Knock, fold or play on?")
    expect(page.locator(".far .markers .won")).to_have_count(5)
    visitor.press("k")
    go_on(visitor, "Go on")
    visitor.sees("#done", "All solved")

    visitor.expects_failed_requests = True
    visitor.open(f"{site.url}drills#id=card-1235").sees("#failure", "is not a drill")


@pytest.mark.both_back_ends
def test_the_daily_set_counts_first_answers_and_is_new_the_next_day(site, visit):
    visitor = visit(phone=True, timezone_id="Pacific/Auckland")
    page, drills = visitor.page, daily_set(date(2027, 3, 2))
    page.clock.set_fixed_time("2027-03-01T20:00:00Z")
    visitor.open(f"{site.url}learn").page.get_by_role("link", name="Start").click()
    for drill in drills:
        if drill.question.kind is DrillKind.READ:
            answer(visitor, drill, min(set(BANDS) - set(drill.right)))
            visitor.sees("#words", "Not this")
            visitor.sees(".reading")
            page.reload()
        answer(visitor, drill)
        go_on(visitor, "Go on" if drill is drills[-1] else "Next drill")
    visitor.sees("#done", "4 of 5 today")
    page.get_by_role("link", name="Back to Learn").click()
    visitor.sees("#daily", "Your result")

    page.clock.set_fixed_time("2027-03-02T20:00:00Z")
    visitor.open(f"{site.url}drills#daily&id={drills[0].question.id}")
    page.locator(f"main[data-drill={daily_set(date(2027, 3, 3))[0].question.id}]").wait_for()


def test_the_strategy_guide_prints_on_one_sheet(site, visit):
    visitor = visit(f"{site.url}strategy", locale="de")
    visitor.check_access()
    assert visitor.page.locator("#thumbs li").count() == 12
    assert visitor.page.pdf(format="A4").count(b"/Type /Page\n") == 1
