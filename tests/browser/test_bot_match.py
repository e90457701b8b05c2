import json
import re

import pytest

from elements_game.bots import BOT_NAMES


def play_out(visitor):
    """Knock when that is allowed, and else shed the highest card. Gives the verdicts."""
    page, verdicts = visitor.page, []
    ready = page.locator(".table[aria-busy=false] :is(.next, [data-move=F][aria-disabled=false])")
    while True:
        ready.filter(visible=True).wait_for()
        if page.locator(".next").is_visible():
            verdicts.append(page.locator(".verdict p").inner_text())
            last = "result" in page.locator(".next").inner_text()
            page.locator(".next").click()
            if last:
                return verdicts
        elif visitor.button("Knock").is_enabled():
            visitor.button("Knock").click()
        elif visitor.cards(".near .hand"):
            page.locator(".near .hand .card").last.click()
        else:
            visitor.button("Fold").click()
            page.locator("#confirm [value=yes]").click()
            page.locator(".next").wait_for()


@pytest.mark.both_back_ends
def test_a_whole_match_against_a_bot(site, visit, expect, elements):
    site.dealer.hands = None
    you = visit(site.url)
    levels = you.page.locator("#levels label")
    expect(levels).to_have_text([f"{n} {name.title()}" for n, name in enumerate(BOT_NAMES, 1)])
    you.button("Play the bot").click()
    verdicts = play_out(you)
    sentence = r"\s*(\w+ knocked\.\s+)?(You score|Novice scores) (1 point|2 points)\s+because .+\."
    assert all(re.fullmatch(sentence, verdict) for verdict in verdicts)

    with you.page.expect_download() as download:
        you.page.get_by_role("link", name="Download the record").click()
    record = json.loads(elements("replay", download.value.path(), "--json").out)
    won = record["winner"] == 0
    assert len(record["rounds"]) == len(verdicts) and max(record["score"]) >= 6
    you.sees("#ending h2", "You win" if won else "Novice wins")
    scores = you.page.locator(".score-sheet td:last-child")
    expect(scores).to_have_text([str(points) for points in record["score"]])

    first = you.page.url
    you.button("Rematch").click()
    you.page.wait_for_url(lambda url: url != first)
    you.sees(".log", "Round 1")
    second = you.page.url

    you.open(f"{site.url}me")
    you.sees("#tally", re.compile(f"Novice [0-9]+ {int(won)} won, {int(not won)} lost"))
    you.open(site.url).page.locator("#unfinished a").click()
    expect(you.page).to_have_url(second)


@pytest.mark.both_back_ends
def test_wins_played_at_the_table_lead_to_the_next_level(site, visit):
    site.dealer.hands = "112233 566666"
    you = visit(site.url, settings={"level": "random"})
    you.button("Play the bot").click()
    for _ in range(2):
        play_out(you)
        you.button("Rematch").click()
    play_out(you)
    you.sees("#ending .ready", "You won your last 3 against Random.")
    you.button("Try Beginner").click()
    you.sees(".side.far", "Beginner")


@pytest.mark.both_back_ends
def test_the_coach_warns_before_a_won_hand_is_folded(site, visit):
    site.dealer.hands = "112233 566666"
    you = visit(site.url, settings={"warn": True})
    you.button("Play the bot").click()
    # A move waits only briefly for the coach, so the hint shows that its answer is there.
    you.press("h")
    question = you.button("Show the hint")
    question.or_(you.page.locator("#said .comment")).wait_for()
    if question.is_visible():
        question.click()
    you.sees("#said .comment")
    you.press("f")
    you.page.locator("#confirm [value=yes]").click()
    you.sees("#confirm", "That looks like a blunder")
    you.button("Do it anyway").click()
    you.sees(".verdict", "Novice scores 1 point")


def test_resigning_asks_once_and_an_own_match_can_be_removed(site, visit, expect):
    you = visit(site.url)
    you.page.get_by_label("Random").check()
    you.button("Play the bot").click()
    you.button("Resign").click()
    you.button("Cancel").click()
    you.button("Resign").click()
    you.page.locator("#confirm [value=yes]").click()
    you.sees("#ending", "Random wins")
    you.sees("#ending .how", "You resigned")
    address = you.page.url.replace("/m/", "/api/matches/")

    you.open(site.url)
    expect(you.page.get_by_label("Random")).to_be_checked()
    you.button("Remove").click()
    you.page.locator("#confirm [value=yes]").click()
    expect(you.page.locator("#past")).to_be_hidden()
    assert site.http.get(address).status_code == 404


def test_the_table_says_that_the_bot_is_getting_ready(site, visit):
    match = site.match("P6")
    preparing = {"opponent": "master", "names": [None, None], "bot_preparing": True}
    you = visit()
    you.context.route("**/events", lambda route: route.fulfill(body=""))
    you.context.route(
        f"**/api/matches/{match.id}",
        lambda route: route.fulfill(json=route.fetch().json() | preparing),
    )
    you.open(match.link(0)).sees(".say", "The bot is getting ready")
    you.context.unroute_all(behavior="wait")
    match.play("P5")
    you.sees(".say", "Your turn")


def test_a_first_hint_shows_how_far_the_coach_has_compiled(site, visit):
    seat = site.post("matches", opponent="novice", starter=0)
    you, engine, hints = visit(), {"compiled": 0.25}, []
    you.context.route("**/api/engine", lambda route: route.fulfill(json=engine))
    you.context.route("**/hint", lambda route: hints.append(route))
    you.open(f"{site.url}m/{seat['id']}#seat={seat['token']}").press("h")
    you.sees(".thinking", "getting ready. The first time takes up to a minute. 25%")
    engine["compiled"] = 0.75
    you.sees(".thinking", "75%")
    hints[0].continue_()
    you.page.locator(".thinking").wait_for(state="hidden")


def test_a_refusal_is_one_clear_sentence(serve, visit):
    site = serve(matches_per_hour=1)
    site.match()
    you = visit(site.url, locale="de-DE")
    you.expects_failed_requests = True
    you.button("Gegen den Bot spielen").click()
    you.sees("#toast", re.compile(r"Partien.* \d+ s"))
