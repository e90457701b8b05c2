"""What the review page says about a record that it passes over in part, or refuses."""

from pathlib import Path

import pytest

ROUND = "Hand Mia: 123666\nHand Tom: 245566\nmoves: 6 6 F"
IMAGES = Path(__file__).parents[2] / "docs" / "images"


def test_a_refusal_offers_the_board_and_a_title_is_named(site, visit, expect):
    visitor = visit(f"{site.url}review", phone=True)
    page, visitor.expects_failed_requests = visitor.page, True
    board = page.locator("#by-tapping a")
    expect(board).to_be_hidden()
    page.locator("textarea").fill(f"Tom led\n{ROUND}")
    visitor.button("Review this text").click()
    visitor.sees(".refusal", "who started")
    board.click()
    page.wait_for_url("**/analysis*")
    page.go_back()
    expect(page.locator("textarea")).to_have_value(f"Tom led\n{ROUND}")
    page.locator("textarea").fill(f"Friday\nAt the pub\n{ROUND}")
    visitor.button("Review this text").click()
    visitor.sees("#ignored", "Lines 1, 2 were passed over.")


@pytest.mark.parametrize(("pattern", "kind"), [("*.png", "image/png"), ("*.jpg", "text/plain")])
def test_a_picture_leaves_the_typed_text_alone(site, visit, expect, pattern, kind):
    visitor = visit(f"{site.url}review")
    area = visitor.page.locator("textarea")
    area.fill(ROUND)
    file = {"name": "sheet", "mimeType": kind, "buffer": min(IMAGES.glob(pattern)).read_bytes()}
    visitor.page.locator("[type=file]").set_input_files(file)
    visitor.sees(".refusal", "not text")
    expect(area).to_have_value(ROUND)


def test_a_slot_that_gets_nothing_fails_a_browser_test(site, visit):
    visitor = visit(f"{site.url}review")
    script = """async () => {
        const page = document.querySelector("script[src*='js/pages/']").src;
        const { t } = await import(new URL("../../lib/texts.js", page));
        return t("record.ignored", { count: 1 });
    }"""
    with visitor.page.context.expect_console_message():
        assert visitor.page.evaluate(script) == "Line ? was passed over."
    assert "The text record.ignored got nothing for {lines}" in visitor.problems.pop()
