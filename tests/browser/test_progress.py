"""A player's progress: the profile, their mistakes as drills, and marks on a second device."""

import json

from elements_game.coach.puzzles import shipped_puzzles

# The first puzzle, which seat 0 wins by force. Here they fold it.
PUZZLE = shipped_puzzles()[0].view
HEADERS = {"Elements-Page": "1"}


def fold_a_won_round(site):
    theirs = PUZZLE.table.shed[1] + PUZZLE.unseen[: PUZZLE.table.hand_size(PUZZLE.seat.other)]
    site.dealer.hands = "".join(map(str, PUZZLE.dealt + theirs))
    moves = " ".join(map(str, PUZZLE.moves))
    match = site.match(f"{moves} F", starter=int(PUZZLE.table.starter))
    match.post(1, "resign")
    return match


def test_the_profile_charts_matches_and_their_mistakes_come_back(serve, visit, expect):
    site = serve(review_backlog=10, sweep_seconds=0.05)
    matches = fold_a_won_round(site), fold_a_won_round(site)
    you = visit(phone=True).keeps(0, *matches).open(f"{site.url}me")
    you.sees("#progress .trend", "Over your last 2 matches.")
    you.sees(".weakest p", "such mistakes cost you")
    progress = you.page.request.get(f"{site.url}api/me/progress", headers=HEADERS).json()
    latest = progress["matches"][-1]
    rate = round(100 * latest["points_lost"] / latest["moves"])
    expect(you.page.locator("#progress .figure")).to_have_text(f"{rate}")
    you.sees(".chosen", f"{rate} points per 100 moves")
    you.check_access()
    assert you.page.evaluate("document.documentElement.scrollWidth") <= 360
    you.page.locator(".losses :checked").press("ArrowLeft")
    expect(you.page.locator(".chosen a")).to_have_attribute(
        "href", f"{site.url}review#match={matches[0].id}"
    )
    you.page.get_by_role("link", name="Go to the lesson").tap()
    you.sees(".table")
    you.page.go_back()

    *others, fold = sorted(
        you.page.request.get(f"{site.url}api/me/mistakes", headers=HEADERS).json(),
        key=lambda mistake: len(mistake["id"].split("-")[2]),
    )
    for other in others:
        body = {"id": other["id"], "right": True}
        you.page.request.post(f"{site.url}api/me/mistakes", headers=HEADERS, data=body)
    you.page.locator(".weakest .mistakes").tap()
    for key, result in (("f", "0 of 1 put right"), ("p", "1 of 1 put right")):
        you.page.locator(f"main[data-drill={fold['id']}]").wait_for()
        you.press(key)
        if key == "f":
            # Once the solution has been seen, a reload gives no second first answer.
            you.sees("#words", "Not this")
            you.page.reload()
            you.press("p")
        you.page.locator(".table[aria-busy=false] .next").tap()
        you.sees("#done h2", result)
        if key == "f":
            you.button("Keep going").tap()
    you.page.reload()
    you.sees("#done h2", "No open mistakes")


def test_solved_marks_follow_their_player_and_no_other(site, visit, expect):
    old = json.dumps({"version": 1, "solved": [shipped_puzzles()[0].id, 7]})
    first, second = visit(f"{site.url}rules"), visit(f"{site.url}rules")
    first.page.evaluate("old => { localStorage['elements.puzzles'] = old }", old)
    second.page.evaluate("""localStorage['elements.lessons'] = '{"solved":["race"]}'""")
    first.open(f"{site.url}me").page.locator("#show-link").click()
    first.sees("#carry .link-box.ready")
    second.open(first.page.locator("#carry input").input_value()).button("That is me").click()
    second.sees("#start")
    for visitor in (second, first):
        visitor.open(f"{site.url}learn").sees("#puzzles b")
        visitor.sees(".lessons .done", "Win the race")
    second.sees("#puzzles b", "1 solved")

    other = site.post("players", name="Bo")["token"]
    second.open(f"{site.url}me#player={other}").page.locator(".switch-player").click()
    second.sees("#start")
    second.open(f"{site.url}learn").sees("#daily .dots")
    expect(second.page.locator(".lessons .done")).to_have_count(0)
