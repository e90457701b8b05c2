"""Lessons, drills and the daily set."""

import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest

from elements_game.bots.guide import FIVE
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
        if drill is lesson.tries[0]:
            page.reload()
        else:
            go_on(visitor, "Weiter")
    visitor.sees("#done", "von 100 Fällen")
    page.get_by_role("link", name="Zur Übersicht").click()
    expect(page.locator(".lessons a.done")).to_contain_text("Karten zählen")
    expect(page.locator(".lessons a.next")).to_contain_text("Rechtzeitig klopfen")
    visitor.check_access()


def test_drills_are_chosen_played_at_the_table_and_remembered(site, visit, expect):
    hard = [
        d
        for d in shipped_drills().values()
        if (d.question.kind, d.difficulty) == (DrillKind.CARD, 3)
    ]
    visitor = visit(f"{site.url}drills#kind=card")
    page = visitor.page
    visitor.button("Filter").click()
    page.get_by_label("Difficulty").select_option("3")
    visitor.button("Done").click()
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

    for position, key, why in (
        ("123566-66", "k", "Your total 17 is over the limit 12"),
        ("113566-5X65-0-0-1", "f", "In a single round"),
    ):
        visitor.open(f"{site.url}drills#id=decide-{position}")
        page.locator(f"main[data-drill=decide-{position}]").wait_for()
        visitor.press(key)
        visitor.sees("#toast", why)

    visitor.expects_failed_requests = True
    visitor.open(f"{site.url}drills#id=card-1235").sees("#failure", "is not a drill")


@pytest.mark.both_back_ends
def test_the_daily_set_counts_first_answers_and_is_new_the_next_day(site, visit, expect):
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
    visitor.button("Share your result").tap()
    text = r"^Elements, Mar 2, 2027: 4 of 5\n✅✅❌✅✅\n1 day in a row\nhttp\S+drills#daily$"
    expect(page.locator("#shared")).to_have_value(re.compile(text))
    visitor.check_access()
    page.get_by_role("link", name="Back to Learn").click()
    visitor.sees("#daily", "Your result")
    visitor.sees("#daily", "1 day in a row")

    page.clock.set_fixed_time("2027-03-02T20:00:00Z")
    visitor.open(f"{site.url}drills#daily&id={drills[0].question.id}")
    page.locator(f"main[data-drill={daily_set(date(2027, 3, 3))[0].question.id}]").wait_for()


def test_a_tab_left_open_past_midnight_moves_on_and_erases_nothing(site, visit, expect):
    old, new = (daily_set(date(2027, 3, day)) for day in (1, 2))
    visitor = visit(timezone_id="UTC")
    page = visitor.page
    page.clock.set_fixed_time("2027-03-01T23:59:00Z")
    visitor.open(f"{site.url}drills#daily").wait_for_turn()
    page.clock.set_fixed_time("2027-03-02T08:00:00Z")
    in_another_tab = {"day": "2027-03-02", "results": {new[0].question.id: False}}
    page.evaluate("kept => { localStorage['elements.daily'] = kept }", json.dumps(in_another_tab))
    answer(visitor, old[0])
    go_on(visitor, "Next drill")
    page.locator(f"main[data-drill={new[1].question.id}]").wait_for()
    expect(page.locator("#dots .wrong")).to_have_count(1)

    page.clock.set_fixed_time("2027-03-03T08:00:00Z")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.locator(f"main[data-drill={daily_set(date(2027, 3, 3))[0].question.id}]").wait_for()


def test_the_streak_is_on_the_home_page_and_follows_the_player(site, visit, expect):
    today, player = datetime.now(UTC).date(), site.post("players", name="Ada")["token"]
    marks = [f"{today - timedelta(ago)}_11011_0" for ago in range(3)]
    first, second = (visit(phone=True, timezone_id="UTC") for _ in range(2))
    for visitor in first, second:
        visitor.page.clock.set_fixed_time(f"{today}T12:00:00Z")
        visitor.open(f"{site.url}me#player={player}").button("That is me").click()
        visitor.page.locator("#offer button").click()
        if visitor is first:
            stored = json.dumps({"solved": marks})
            first.page.evaluate("kept => { localStorage['elements.daily'] = kept }", stored)
            first.page.reload()
        visitor.sees("#daily", "3 days in a row")
    expect(second.page.locator("#daily .right")).to_have_count(4)
    expect(second.page.locator("nav.learn")).to_be_in_viewport(ratio=1)
    second.check_access()
    second.page.locator("#daily").tap()
    second.sees("#done", "4 of 5 today")


def test_the_tutorial_ends_with_a_tick_and_leads_on(site, visit, expect):
    visitor = visit(f"{site.url}tutorial#tie&match=abc")
    visitor.page.locator(".table[aria-busy=false] .next").wait_for()
    visitor.page.reload()
    visitor.page.locator(".table[aria-busy=false] .next").click()
    expect(visitor.page.locator("#back-to-match:visible")).to_have_attribute(
        "href", f"{site.url}m/abc"
    )
    visitor.page.get_by_role("link", name="First lesson").click()
    visitor.sees("#question", "Count their cards")
    visitor.open(f"{site.url}learn").sees("#tutorial .tick")


def test_the_strategy_guide_shows_five_rules_and_prints_twelve_on_one_sheet(site, visit, expect):
    visitor = visit(f"{site.url}strategy", locale="de")
    page = visitor.page
    expect(page.locator("main li:visible")).to_have_text(
        [translate("de", f"learn.five.{rule}") for rule in FIVE]
    )
    page.emulate_media(media="print")
    expect(page.locator("#thumbs li:visible")).to_have_count(12)
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
    page.emulate_media(media="screen")
    page.locator("#unfold summary").click()
    expect(page.locator("#thumbs li:visible")).to_have_count(12)
    visitor.check_access()
