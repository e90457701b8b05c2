"""The study pages with real cards, typed records, slips and a poor connection."""

from pathlib import Path

import pytest

from elements_game import read_record

UNKNOWN = "player b: Ben\nhand a: ?\nhand b: 445666\nmoves: 1, 6, draw, 5, fold"
UNKNOWN += "\nhand a: ?\nhand b: 123666\nmoves: 6 2"
TYPED = "my evening\nhand a: 123666\nhand b: 245566\nmoves: 6, 6 ablegen, 6, 5, draw, fold"


def review(visitor, text):
    visitor.page.locator("textarea").fill(text)
    visitor.button("Review this text").click()
    visitor.sees(".review")
    visitor.page.locator(".graph progress").wait_for(state="hidden")


def saved_by(visitor, name):
    with visitor.page.expect_download() as download:
        visitor.button(name).click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def deal(visitor, hand, moves):
    visitor.page.locator("[name=hand]").fill(hand)
    visitor.page.get_by_label("Moves so far").fill(moves)
    visitor.button("Set up the table").click()


def test_a_hand_that_was_never_shown_stays_face_down_and_ungraded(site, visit, expect):
    visitor = visit(f"{site.url}review", phone=True)
    page = visitor.page
    review(visitor, UNKNOWN)
    visitor.sees(".near .name", "Ben")
    visitor.sees(".far .name", "Player a")
    visitor.sees("#ungraded", "Rounds graded for Player a: 0 of 2.")
    expect(page.get_by_role("radio", name="Player a")).to_be_disabled()
    visitor.button("Show both hands").click()
    visitor.check_access()
    for stop in range(1, 9):
        visitor.button("One move forward").click()
        page.locator(".table[aria-busy=false]").wait_for()
        assert set(visitor.cards(".far .hand")) == {"?"}
        if stop in (1, 3, 5, 8):
            visitor.sees("#comment", "hand in this round was never shown")
        elif stop != 6:
            visitor.sees("#comment .mark")


def test_a_seat_is_reviewed_in_the_rounds_in_which_its_hand_is_known(site, visit):
    visitor = visit(f"{site.url}review")
    review(visitor, f"player a: Kim\nplayer b: Kim\n{TYPED[11:]}\nhand a: 123666\nmoves: 6 4")
    visitor.page.get_by_role("radio", name="Kim (b)").check()
    visitor.sees("#ungraded", "Rounds graded for Kim (b): 1 of 2.")
    visitor.page.get_by_role("slider").press("End")
    visitor.sees("#comment", "never shown")
    assert (visitor.cards(".near .hand"), visitor.cards(".pile")) == ("?????", "64")


@pytest.mark.both_back_ends
def test_a_typed_record_is_kept_edited_and_saved(site, visit, expect):
    visitor = visit(f"{site.url}review")
    page, area = visitor.page, visitor.page.locator("textarea")
    visitor.sees(".format", "A hand that was never shown")
    visitor.check_access()
    area.fill(TYPED)
    page.reload()
    expect(area).to_have_value(TYPED)
    assert saved_by(visitor, "Save the text") == TYPED
    visitor.button("Review this text").click()
    visitor.sees(".near .name", "Player a")
    page.go_back()
    expect(area).to_have_value(TYPED)
    page.go_forward()
    visitor.sees(".near .name", "Player a")
    assert read_record(saved_by(visitor, "Save the record")) == read_record(TYPED)

    visitor.button("Edit the record").click()
    expect(area).to_have_value(TYPED)
    visitor.button("Fill in an example").click()
    expect(area).not_to_have_value(TYPED)
    page.go_back()
    expect(area).to_have_value(TYPED)
    area.fill(f"player a: {'N' * 90_000}\n{TYPED[11:]}")
    visitor.button("Review this text").click()
    expect(page.locator(".near .name")).to_have_text(f"{'N' * 24}…")


@pytest.mark.parametrize("locale", ["en", "de"])
def test_the_forms_example_is_a_record(site, visit, locale):
    visitor = visit(f"{site.url}review", locale=locale, phone=True)
    assert read_record(visitor.page.locator("textarea").get_attribute("placeholder")).match.rounds
    visitor.page.locator("#example").click()
    visitor.page.locator(".writing .primary").click()
    visitor.sees("#ungraded", "1")


def test_a_refused_file_can_be_mended_in_the_form(site, visit):
    visitor = visit(f"{site.url}review", phone=True)
    page, visitor.expects_failed_requests = visitor.page, True

    def choose(content):
        file = {"name": "match.txt", "mimeType": "text/plain", "buffer": content}
        page.locator("[type=file]").set_input_files(file)

    choose("player b: Jörg\r\nhand a: 123666\r\nhand b: 245566\r\nmoves: 6 1\r\n".encode("cp1252"))
    visitor.sees(".refusal", "P1 by Jörg")
    selected = "area => area.value.slice(area.selectionStart, area.selectionEnd)"
    assert page.locator("textarea").evaluate(selected) == "moves: 6 1"
    choose(b"#" * 1_000_001)
    visitor.sees(".refusal", "over 1 MB")
    assert page.locator("textarea").input_value().startswith("player b: Jörg")
    choose(TYPED.encode().ljust(1_000_000))
    visitor.sees(".review")


def test_the_chart_of_a_reviewed_move_says_which_moment_it_shows(site, visit):
    visitor = visit(f"{site.url}review")
    review(visitor, TYPED)
    visitor.button("Player a draws the 5.").click()
    visitor.sees(".limit b", "12")
    visitor.sees("#details", "Their likely totals before this move")
    visitor.sees(".totals >> nth=0", "it was within the limit of 17")


def test_the_board_follows_a_match_to_its_record_and_its_review(site, visit, expect):
    visitor = visit(f"{site.url}analysis", phone=True)
    page, visitor.expects_failed_requests = visitor.page, True
    page.get_by_label("Match to").fill("4")
    deal(visitor, "123666", "6 x 6 5")
    visitor.press("k")
    visitor.sees(".say", "You knock. Enter the opponent")
    page.reload()
    for card in "2455":
        visitor.button(f"They show a {card}").click(force=True)
    expect(page.locator("#picked .chip")).to_have_count(3)
    assert visitor.cards(".far .hand") == "????"
    visitor.check_access()
    visitor.button("They show a 6").click()
    visitor.button("Compare").click()
    visitor.sees("#result", "The score is 0 : 2")
    visitor.sees(".verdict", "Opponent scores 2 points")
    visitor.check_access()

    visitor.button("Next round").click()
    page.reload()
    visitor.sees("#setup", "The score is 0 : 2. They scored, so they start.")
    visitor.check_access()
    deal(visitor, "445666", "6 d")
    visitor.button("They fold").click()
    visitor.sees("#result", "The score is 1 : 2")
    assert visitor.cards(".far .hand") == "?????"
    visitor.button("Next round").click()
    deal(visitor, "445666", "")
    visitor.press("f")
    page.locator("#confirm [value=yes]").click()
    visitor.sees("#result", "The score is 1 : 3")
    visitor.button("Next round").click()

    deal(visitor, "445666", "6 6 6 6")
    visitor.button("They knock").click()
    visitor.sees("#reveal")
    page.keyboard.type("3356")
    page.keyboard.press("Backspace")
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    visitor.sees("#result", "The score is 3 : 3")
    visitor.button("Change their cards").click()
    visitor.sees("#reveal")
    page.keyboard.type("3356\n")
    visitor.sees(".verdict", "19 beats 17")
    visitor.button("Next round").click()
    deal(visitor, "123666", "6 fold")
    visitor.sees("#result", "You win the match 4 : 3")
    assert page.locator("#result").bounding_box()["y"] < 560

    match = read_record(saved_by(visitor, "Save")).match
    assert (match.score, match.winner) == ((4, 3), 0)
    assert [round_.knows(1) for round_ in match.rounds] == [True, False, False, True, False]
    page.get_by_role("link", name="Round 2 1 : 2").click()
    visitor.sees("#result", "The score is 1 : 2")
    page.get_by_role("link", name="Round 5 4 : 3").click()
    visitor.sees("#result", "4 : 3")
    visitor.button("Review").click()
    visitor.sees("#ungraded", "Rounds graded for Opponent: 2 of 5.")
    visitor.sees(".near .name", "You")
    page.go_back()
    visitor.page.locator(".next").click()
    expect(page.locator("[name=hand]")).to_have_value("")


def test_opening_or_correcting_an_earlier_round_keeps_the_later_ones(site, visit):
    rounds = "hand=445666&starter=0&moves=P6+D+P5+F&earlier=123566.0.P6+P6+P2+P4+K.1234"
    visitor = visit(f"{site.url}analysis#{rounds}&score=0:0&target=6")
    page, visitor.expects_failed_requests = visitor.page, True

    def correct_first_round(moves):
        page.get_by_role("link", name="Round 1 ").first.click()
        visitor.sees("#played [aria-current]", "Round 1")
        visitor.button("Change the position").click()
        deal(visitor, "123566", moves)

    correct_first_round("5 f")
    visitor.sees("#played", "Round 1 1 : 0Round 2 2 : 0")
    page.reload()
    assert len(read_record(saved_by(visitor, "Save")).match.rounds) == 2
    visitor.button("Next round").click()
    visitor.sees("#result", "The score is 2 : 0")

    # Now they start the second round, and its moves change sides.
    correct_first_round("f")
    visitor.sees("#played", "Round 1 0 : 1Round 2 0 : 2")


def test_a_match_joined_midway_keeps_the_score_and_says_why_it_has_no_record(site, visit, expect):
    visitor = visit(f"{site.url}analysis#hand=123566&starter=0&moves=P6+F&score=2:1&target=6")
    visitor.sees("#result", "The score is 3 : 1")
    visitor.sees("#result .fine-print", "Only a match entered from 0 : 0")
    expect(visitor.button("Save")).to_have_attribute("aria-disabled", "true")
    visitor.button("Next round").click()
    visitor.button("Back to the table").click()
    visitor.sees("#result", "The score is 3 : 1")


def test_lines_outlast_a_reload_and_the_board_a_lost_connection(site, visit, expect):
    link = f"{site.url}analysis#hand=123566&starter=0&moves=P6+P6+P2+P4&score=0:0&target=6"
    visitor = visit(f"{link}&at=2")
    page, visitor.expects_failed_requests = visitor.page, True
    visitor.sees("#comment .comment")
    assert visitor.cards(".pile") == "66"
    visitor.press("1")
    visitor.sees("#others", "P6 P6 P2 P4")
    page.reload()
    visitor.sees("#others", "P6 P6 P2 P4")

    visitor.context.set_offline(True)
    visitor.button("One move back").click()
    visitor.sees("#comment", "Ask the coach again")
    assert visitor.cards(".pile") == "66"
    page.locator("#others a").click()
    visitor.sees("#toast")
    expect(page).to_have_url(link.replace("P2+P4", "P1") + "&at=2")
    expect(page.locator("#setup")).to_be_hidden()
    visitor.context.set_offline(False)
    visitor.button("Ask the coach again").click()
    visitor.sees("#comment .comment")

    visitor.open(page.url.replace("starter=0", "starter=1"))
    expect(page.locator("#line .spoken")).to_have_text(
        ["Opponent plays a 6.", "You play a 6.", "Opponent plays a 1."]
    )
    expect(page.locator("#others")).to_be_hidden()


def test_a_knock_over_the_limit_is_refused(site, visit):
    visitor = visit(f"{site.url}analysis")
    visitor.expects_failed_requests = True
    visitor.page.get_by_label("They start").check()
    deal(visitor, "123566", "6, knock")
    visitor.sees(".refusal", "Your total 23 is over the limit 6")


def test_a_win_by_leaving_no_move_is_named_and_explained(site, visit, expect):
    visitor = visit(f"{site.url}puzzles#112556-X1D26DXD4D3", phone=True)
    visitor.sees(".task", "Win in 2")
    visitor.sees("#theme", "No move left")
    visitor.sees("#status", "Leave them no move within 2 of yours")
    visitor.check_access()
    visitor.press("h")
    expect(visitor.page.locator(".table")).to_have_attribute("data-suggest", "D")
    visitor.press("d")
    visitor.sees("#status", "One move to go")
    visitor.press("d")
    visitor.sees("#status", "Solved! They have no card to play and none to draw")


def test_a_cut_off_puzzle_link_leaves_no_puzzle_behind(site, visit, expect):
    visitor = visit(f"{site.url}puzzles#125666-X6D145D")
    page, visitor.expects_failed_requests = visitor.page, True
    for cut in ("1256", "125666-X6"):
        visitor.sees("#clues")
        visitor.open(f"{site.url}puzzles#{cut}")
        visitor.sees("#failure", "was the link copied in full?")
        expect(page.locator(".table, #clues, #theme").locator("visible=true")).to_have_count(0)
        expect(page.locator(".task h2")).to_have_text("Puzzles")
        visitor.check_access()
        visitor.button("Solve another puzzle").click()
    visitor.sees(".table")


def test_the_puzzles_can_be_asked_for_again(site, visit):
    visitor = visit()
    visitor.expects_failed_requests = True
    visitor.page.route("**/api/study/puzzles", lambda route: route.abort(), times=1)
    visitor.open(f"{site.url}puzzles")
    visitor.page.locator("#reload").click()
    visitor.sees("#status", "Your knock is the last of the 2 moves.")


def test_the_player_is_told_when_the_coach_is_too_slow_to_warn(site, visit, expect):
    visitor = visit(site.url, settings={"warn": True})
    waiting = []
    visitor.page.route("**/hint", lambda route: waiting.append(route))
    visitor.button("Play the bot").click()
    visitor.press("1")
    visitor.sees("#toast", "this move was not checked for a blunder")
    expect(visitor.page.locator(".near .hand .card")).to_have_count(5)
    visitor.page.unroute_all(behavior="ignoreErrors")
