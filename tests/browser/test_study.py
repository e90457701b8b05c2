"""The tutorial, the coach, the review, the puzzles and the analysis board."""

import json
import re

import pytest

from elements_game.coach.puzzles import shipped_puzzles
from elements_game.coach.tutorial import steps
from elements_game.locales import translate

# North folds a round that Play 6 is proved to win, so no estimate decides that it is a blunder.
THROWN_AWAY = "P5 D P2 P1 P3 D"
RECORD = (
    f"player a: <i>North</i>\ntarget: 2\nhand a: 234556\nhand b: 123666\nmoves: {THROWN_AWAY} F"
)


def key_of(move):
    return str(move)[-1].lower()


def test_the_tutorial_is_offered_once_and_can_be_skipped(site, visit, expect):
    visitor = visit(site.url, phone=True)
    visitor.check_access()
    visitor.page.locator("#offer a").click()
    visitor.sees(".lesson", "Your cards add up to your total")
    visitor.page.get_by_role("link", name="Skip").click()
    visitor.sees(".learn")
    expect(visitor.page.locator("#offer")).to_be_hidden()


@pytest.mark.both_back_ends
def test_the_tutorial_in_german_on_a_phone_leads_to_a_match(site, visit):
    visitor = visit(f"{site.url}tutorial", phone=True, locale="de")
    page = visitor.page
    for step in steps():
        page.locator(f"main[data-step={step.name}]").wait_for()
        visitor.sees(".lesson", translate("de", f"tutorial.{step.name}"))
        assert page.locator(".lesson p").evaluate("p => p.scrollHeight <= p.clientHeight + 1")
        assert page.evaluate("document.documentElement.scrollHeight") <= 640
        if step.name == "play":
            page.locator(".table[aria-busy=false]").wait_for()
            page.keyboard.press("1")
            visitor.sees(".say", "probier den leuchtenden Zug")
            visitor.check_access()
        if step.move:
            page.locator(f".table[aria-busy=false][data-suggest={step.move}]").wait_for()
            page.keyboard.press(key_of(step.move))
        else:
            page.locator(".next").click()
        if step.name == "fold":
            page.locator("#confirm [value=yes]").click()
    page.locator("#done button").click()
    page.wait_for_url(re.compile(r"[/?]m/\w+$"))


@pytest.mark.both_back_ends
def test_a_puzzle_is_failed_solved_and_remembered(site, visit, expect):
    puzzle = shipped_puzzles()[0]
    wrong = next(move for move in puzzle.view.legal_moves() if move not in puzzle.wins)
    visitor = visit(f"{site.url}puzzles", phone=True)
    visitor.page.locator("#clues .chip").first.wait_for()
    visitor.sees(".task", "Win in 2 whatever they hold")
    visitor.check_access()
    visitor.press(key_of(wrong))
    visitor.sees("#status", "Not that one")
    visitor.button("Try again").click()
    visitor.button("Hint").click()
    expect(visitor.page.locator(".table")).to_have_attribute("data-suggest", str(puzzle.wins[0]))
    visitor.press(key_of(puzzle.wins[0]))
    visitor.sees("#status", "Right. One move to go.")
    visitor.press("k")
    visitor.sees("#status", "Solved!")
    stored = json.loads(visitor.page.evaluate("localStorage['elements.puzzles']"))
    assert stored == {"version": 1, "solved": [puzzle.id]}

    visitor.open(f"{site.url}puzzles")
    expect(visitor.page.locator("#levels [aria-current]")).to_have_text("2")
    visitor.sees("#solved", "Solved: 1 of")


@pytest.mark.both_back_ends
def test_the_analysis_board_explains_advises_and_keeps_its_position_in_the_link(site, visit):
    visitor = visit(f"{site.url}analysis")
    page, visitor.expects_failed_requests = visitor.page, True
    for card in "234556":
        visitor.button(f"Add a {card}").click()
    page.get_by_label("Match to").fill("1")
    page.get_by_label("Moves so far").fill("play 5, 5")
    visitor.button("Set up the table").click()
    visitor.sees(".refusal", "Move 2 (P5, the opponent's) is not possible")
    visitor.check_access()

    page.get_by_label("Moves so far").fill("5 d 2 1 3")
    visitor.button("Set up the table").click()
    visitor.button("They draw").click()
    visitor.page.locator("#comment .comment").first.wait_for()
    visitor.sees("#comment", "This wins the round within 4 moves, whatever they hold. proved")
    visitor.check_access()
    link = page.url

    page.keyboard.press("ArrowLeft")
    visitor.sees("#replies")
    page.keyboard.press("x")
    visitor.sees("#others", THROWN_AWAY)
    visitor.wait_for_turn()
    assert visitor.cards(".pile") == "213"
    page.go_back()
    visitor.sees("#replies")

    other = visit(link, phone=True)
    other.sees("#comment", "Play 6")
    assert (other.cards(".pile"), other.cards(".near .hand")) == ("21", "456")


@pytest.mark.both_back_ends
def test_a_record_is_reviewed_and_its_mistake_tried_again(site, visit, expect):
    visitor = visit(f"{site.url}review", phone=True)
    page, visitor.expects_failed_requests = visitor.page, True
    page.get_by_label("Type or paste its record").fill(RECORD.replace("P2", "P6 P6 P6"))
    visitor.button("Review this text").click()
    visitor.sees(".refusal", "Line 5: You have no 6 in your hand")
    visitor.check_access()

    file = {"name": "match.txt", "mimeType": "text/plain", "buffer": RECORD.encode("utf-16")}
    page.locator("[type=file]").set_input_files(file)
    visitor.sees(".near .name", "<i>North</i>")
    page.locator(".graph progress").wait_for(state="hidden")
    visitor.sees("#comment", "Luck of the deal")
    assert visitor.cards(".far .hand") == "??????"
    visitor.button("Show both hands").click()
    expect(page.locator(".far .hand [data-card='6']")).to_have_count(3)
    page.keyboard.press("ArrowRight")
    visitor.sees("#comment", "Play 5")
    page.get_by_role("slider").press("End")
    page.reload()
    visitor.sees("#comment [data-grade=blunder]")
    visitor.check_access()

    visitor.button("Try again").click()
    visitor.sees("#comment", "The move here was “Fold”")
    visitor.press("f")
    page.locator("#confirm [value=yes]").click()
    visitor.sees("#comment", "Not yet: Fold")
    page.locator(".next").click()
    visitor.press("6")
    visitor.sees("#comment", "Yes: Play 6")
    visitor.check_access()
    visitor.button("Back to the review").click()
    visitor.sees(".graph")


def test_the_coach_hints_warns_and_reviews_against_a_bot(site, visit, expect):
    visitor = visit(site.url, settings={"warn": True})
    page = visitor.page
    # The warning takes the first hint, so the key has no rating left to ask about.
    with page.expect_response("**/hint"):
        visitor.button("Play the bot").click()
    visitor.press("h")
    visitor.page.locator("#panel .comment").first.wait_for()
    expect(page.locator("#advice .option")).to_have_count(7)
    visitor.sees("#advice", "Their likely totals")
    visitor.check_access()

    def call_the_1_a_blunder(route):
        hint = route.fetch().json()
        for choice in hint["advice"]["choices"]:
            choice["grade"] = "blunder" if choice["move"] == "P1" else "good"
        route.fulfill(json=hint)

    page.route("**/hint", call_the_1_a_blunder)
    page.set_viewport_size({"width": 360, "height": 640})
    page.reload()
    visitor.wait_for_turn()
    visitor.button("Hint").click()
    visitor.sees("#said .comment")
    page.locator("#close-hint").click()
    expect(page.locator("#advice")).to_be_hidden()
    visitor.press("1")
    visitor.sees("#confirm", "That looks like a blunder")
    visitor.button("Cancel").click()
    assert visitor.cards(".pile") == ""
    visitor.press("1")
    visitor.button("Do it anyway").click()
    expect(page.locator(".near .hand .card")).to_have_count(5)

    page.set_viewport_size({"width": 1440, "height": 900})
    visitor.button("Resign").click()
    page.locator("#confirm [value=yes]").click()
    page.get_by_role("link", name="Review").click()
    visitor.sees("#summary", "Novice")
    visitor.button("One move forward").click()
    visitor.sees("#comment strong", re.compile("Play 1 .*You"))
    page.unroute_all(behavior="ignoreErrors")


def test_two_people_get_no_coach(site, visit, expect):
    visitor = visit(site.match().link(0), settings={"warn": True}, recorded=True)
    visitor.press("h")
    expect(visitor.page.locator("#hint-button")).to_be_hidden()
    visitor.press("1")
    expect(visitor.page.locator(".pile .card")).to_have_count(1)
    assert not any("/hint" in url and "/api/" in url for url in visitor.requests)
